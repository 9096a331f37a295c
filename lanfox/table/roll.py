"""What follows from a lobby's roll, alike for the host, the guests and passers-by."""

from collections.abc import Sequence

from lanfox.errors import Refused, UsageError
from lanfox.games import GAMES
from lanfox.games.game import Game
from lanfox.net.words import key_words
from lanfox.table.events import Lobby, Member
from lanfox.table.frames import Poster, Roll
from lanfox.table.mesh import Mesh
from lanfox.text import MAX_NAME, clean, distinct_names

MAX_SHOWN_ADDRESSES = 3


def table_name(host: str) -> str:
    return f"{clean(host)}'s table"


def capacity(game: Game, players: int | None) -> int:
    return players or game.players[-1]


def poster_of(roll: Roll) -> Poster:
    charter, game = roll.charter, GAMES.get(roll.charter.game)
    return Poster(
        round=roll.round,
        game=charter.game[:MAX_NAME],
        host_name=charter.names[0],
        host=roll.host,
        seated=len(charter.chairs),
        capacity=capacity(game, roll.players) if game else len(charter.chairs),
        started=roll.stage == "started",
    )


def why_closed(poster: Poster) -> str | None:
    """Why one more laptop can't sit down."""
    name = table_name(poster.host_name)
    if poster.game not in GAMES:
        return f"{name} plays a game that your lanfox doesn't have: upgrade it."
    if poster.started:
        return f"The game at {name} has already started."
    if poster.seated >= poster.capacity:
        return f"{name} is full, with {poster.seated} players."
    return None


def why_unplayable(roll: Roll) -> str | None:
    charter = roll.charter
    try:
        GAMES[charter.game].prepare(dict(charter.settings), charter.names)
    except UsageError as error:
        return str(error)
    return None


def one_more_person(roll: Roll, names: Sequence[str], typed: str) -> str:
    """The name for someone who sits down beside `names`, at their laptop. Raises Refused."""
    game = GAMES[roll.charter.game]
    if not game.shared_laptop:
        raise Refused(f"In {game.title} each player has secrets, and needs a laptop of their own.")
    if max(len(roll.charter.chairs), len(names)) >= capacity(game, roll.players):
        raise Refused("The table is full.")
    return distinct_names([*names, typed])[-1]


def lobby_of(roll: Roll, mesh: Mesh) -> Lobby:
    charter = roll.charter
    addresses = [str(spot.address) for key in (roll.host, mesh.key) for spot in mesh.posts[key].spots[:2]]
    members = tuple(
        Member(
            name=chair.name,
            words=key_words(chair.key),
            bot=chair.bot,
            run_by=None if (first := roll.name_of(chair.key)) == chair.name else first,
            you=chair.key == mesh.key and not chair.bot,
            host=chair is charter.chairs[0],
        )
        for chair in charter.chairs
    )
    return Lobby(
        table=table_name(charter.names[0]),
        game=charter.game,
        settings=dict(charter.settings),
        members=members,
        addresses=tuple(dict.fromkeys(addresses))[:MAX_SHOWN_ADDRESSES],
        hosting=roll.host == mesh.key,
        players=roll.players,
        not_ready=why_unplayable(roll),
    )
