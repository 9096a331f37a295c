"""What follows from a lobby's roll, alike for the host, the guests and passers-by."""

from collections.abc import Sequence

from lanfox.errors import Refused, UsageError
from lanfox.games import GAMES
from lanfox.games.game import Game
from lanfox.net.words import key_words
from lanfox.table.events import Lobby, Member
from lanfox.table.frames import MAX_ROOM, Person, Seating, TableInfo
from lanfox.table.mesh import Mesh
from lanfox.table.origins import grouped, linked_from, same_address
from lanfox.text import MAX_NAME, clean, distinct_names

MAX_SHOWN_ADDRESSES = 3


def table_name(host: str, tournament: bool = False) -> str:
    return f"{clean(host)}'s {'tournament' if tournament else 'table'}"


def capacity(game: Game, players: int | None) -> int:
    return players or game.players[-1]


def table_info(roll: Seating) -> TableInfo:
    charter, game = roll.charter, GAMES.get(roll.charter.game)
    return TableInfo(
        round=roll.round,
        game=charter.game[:MAX_NAME],
        host_name=roll.host_name,
        host=roll.host,
        seated=len(charter.chairs),
        capacity=capacity(game, roll.players) if game else len(charter.chairs),
        started=roll.stage == "started",
        full=len(roll.people) >= MAX_ROOM,
    )


def why_closed(info: TableInfo) -> str | None:
    """Why one more laptop can't come in."""
    name = table_name(info.host_name, info.tournament)
    if info.game not in GAMES:
        return f"{name} plays a game that your lanfox doesn't have: upgrade it."
    if info.tournament and info.started:
        return f"{name} takes no more entries."
    if info.tournament and info.seated >= info.capacity:
        return f"{name} is full, with {info.seated} players."
    if info.full:
        return f"{name} is full, with {MAX_ROOM} people."
    return None


def why_unplayable(roll: Seating) -> str | None:
    charter = roll.charter
    try:
        GAMES[charter.game].prepare(dict(charter.settings), charter.names)
    except UsageError as error:
        return str(error)
    return None


def one_more_person(roll: Seating, names: Sequence[str], typed: str) -> str:
    """The name for someone who sits down beside `names`, at their laptop. Raises Refused."""
    game = GAMES[roll.charter.game]
    if not game.shared_laptop:
        raise Refused(f"In {game.title} each player has secrets, and needs a laptop of their own.")
    if max(len(roll.everyone), len(names)) >= capacity(game, roll.players):
        raise Refused("The table is full.")
    return distinct_names([*names, typed])[-1]


def lobby_of(roll: Seating, mesh: Mesh, before: Seating | None = None) -> Lobby:
    """`before` is the last game, some of whose people may not have come to this lobby yet."""
    charter = roll.charter
    keys = (roll.host,) if mesh.watching else (roll.host, mesh.key)
    addresses = [str(endpoint.address) for key in keys for endpoint in mesh.posts[key].endpoints[:2]]
    bots = [chair.name for chair in charter.chairs if chair.bot]
    # Our own links count too, since a modified host wouldn't tell of its own made-up players.
    firsts = same_address(roll.people, mesh.posts[roll.host].arrivals.together + grouped(linked_from(mesh)))
    members = tuple(
        Member(
            name=wish.name,
            words=key_words(wish.key),
            bot=wish.name in bots,
            run_by=None if (first := roll.name_of(wish.key)) == wish.name else first,
            you=wish.key == mesh.key and wish.name not in bots,
            host=place == roll.host_place,
            same_address_as=firsts.get(wish.name),
        )
        for place, wish in enumerate(roll.everyone)
    )
    return Lobby(
        table=table_name(roll.host_name),
        game=charter.game,
        settings=dict(charter.settings),
        members=members[: len(charter.chairs)],
        addresses=tuple(dict.fromkeys(addresses))[:MAX_SHOWN_ADDRESSES],
        hosting=roll.host == mesh.key,
        players=roll.players,
        not_ready=why_unplayable(roll),
        bench=members[len(charter.chairs) :],
        expected=_expected(roll, mesh, before) if before else (),
    )


def _expected(roll: Seating, mesh: Mesh, before: Seating) -> tuple[str, ...]:
    awaited = mesh.posts.reachable().difference(roll.room)
    return tuple(
        wish.name
        for wish in before.people
        if wish.key in awaited
        and not mesh.posts[wish.key].gone
        and Person(wish.key, "") not in roll.turned_away
    )
