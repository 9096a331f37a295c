"""Tables and their lobbies, in words."""

from collections.abc import Mapping
from datetime import datetime

from lanfox.games import GAMES
from lanfox.p2p.finder import Listing
from lanfox.storage.folder import StoredGame
from lanfox.table.events import Lobby, Member, Score
from lanfox.text import counted, listed

NOTHING_FOUND = "Nothing was found nearby: join by the address in the host's lobby, or try `lanfox doctor`."


def describe_listing(listing: Listing) -> str:
    if listing.tournament:
        entered = "entry has closed" if listing.started else f"{listing.seated} entered"
        return listing.closed or f"{title_of(listing.game)}, {entered}"
    if listing.started and not listing.closed:
        return f"{title_of(listing.game)}, in play: watch, and join the next game"
    return listing.closed or f"{title_of(listing.game)}, {listing.seated} of {listing.capacity} seats taken"


def describe_stored(game: StoredGame) -> str:
    when = datetime.fromtimestamp(game.when)
    title = "Tournament: " * game.tournament + title_of(game.game)
    return f"{title}, {when.day} {when:%b %H:%M}, {len(game.seats)} players"


def member_marks(member: Member) -> str:
    if member.run_by:
        return f"{member.run_by}'s bot" if member.bot else f"with {member.run_by}"
    marks = {"you": member.you, "host": member.host, "bot": member.bot}
    marks[f"same address as {member.same_address_as}"] = bool(member.same_address_as)
    return ", ".join(mark for mark, applies in marks.items() if applies)


def address_marks(lobby: Lobby) -> dict[str, str]:
    """But for those who are shown as sharing a laptop."""
    everyone = lobby.members + lobby.bench
    return {m.name: m.same_address_as for m in everyone if m.same_address_as and not m.run_by}


def address_news(marks: Mapping[str, str], known: Mapping[str, str] | None = None) -> list[str]:
    """Each mark is from a name to the first from its address."""
    groups: dict[str, list[str]] = {}
    for name, first in marks.items():
        if not known or known.get(name) != first:
            groups.setdefault(first, []).append(name)
    return [
        f"{listed(names)} {'have' if names[1:] else 'has'} the same address as {first}."
        for first, names in groups.items()
    ]


def score_line(score: Score) -> str:
    wins = ", ".join(f"{tally.name} {tally.won}" for tally in score.players)
    return f"Wins tonight, in {counted(score.games, 'game')}: {wins}."


def describe_score(score: Score) -> list[str]:
    games = f"Tonight's score, after {counted(score.games, 'game')}:"
    return [games, *(f"  {tally.name} has won {tally.won} of {tally.played}" for tally in score.players)]


def settings_of(lobby: Lobby) -> list[tuple[str, str]]:
    """In the game's own order, as the host sees them."""
    order = [setting.name for setting in GAMES[lobby.game].settings] if lobby.game in GAMES else []
    return [(name, lobby.settings[name]) for name in order or lobby.settings if name in lobby.settings]


def _describe_member(member: Member) -> str:
    notes = f" ({member_marks(member)})" if member_marks(member) else ""
    return f"  {member.name}{notes}: {member.words}"


def describe_lobby(lobby: Lobby, tournament: bool = False) -> list[str]:
    here = counted(len(lobby.members), "entrant") if tournament else f"{len(lobby.members)} at the table"
    lines = [f"{here}, each with the words made from their laptop's key:"]
    lines += [_describe_member(member) for member in lobby.members]
    if lobby.bench:
        lines.append("Watching this game, and first in line for the next:")
        lines += [_describe_member(member) for member in lobby.bench]
    if lobby.settings:
        lines.append(f"Settings: {'; '.join(f'{name} {value}' for name, value in settings_of(lobby))}.")
    return lines + [f"Friends can type: {join_command(address, tournament)}" for address in lobby.addresses]


def join_command(address: str, tournament: bool) -> str:
    return f"lanfox {'tournament ' * tournament}join {address}"


def lobby_state(lobby: Lobby, tournament: bool = False) -> str:
    what = "tournament" if tournament else "game"
    if lobby.hosting and lobby.stands_in_for:
        return f"You are the host until {lobby.stands_in_for} is back."
    if lobby.players and len(lobby.members) < lobby.players:
        return f"The {what} starts when {lobby.players} seats are taken: {len(lobby.members)} so far."
    if lobby.hosting and (late := lobby.expected):
        who = listed(late) if len(late) <= 2 else f"{len(late)} players"
        return f"{who} {'is' if len(late) == 1 else 'are'} still looking at the last game."
    game = GAMES.get(lobby.game)
    if game and (missing := game.players[0] - len(lobby.members)) > 0:
        wanted = f"Waiting for {counted(missing, 'more player')}."
        return f"{wanted} Bots can fill the seats." if lobby.hosting and not tournament else wanted
    if lobby.not_ready:
        return lobby.not_ready
    host = next((member.name for member in lobby.members + lobby.bench if member.host), "the host")
    state = "Start when everyone is here." if lobby.hosting else f"Waiting for {host} to start the {what}."
    sitting_out = any(member.you for member in lobby.bench) and not any(m.you for m in lobby.members)
    return f"You watch this game. {state}" if sitting_out else state


def lobby_news(before: Lobby, after: Lobby, tournament: bool = False) -> list[str]:
    if after.table != before.table:  # the others are on their way to it
        return [f"This is now {after.table}."]
    were, are = ([member.name for member in lobby.members + lobby.bench] for lobby in (before, after))
    came, went = [name for name in are if name not in were], [name for name in were if name not in are]
    news = [
        f"{listed(names)} {did}."
        for names, did in ((came, "entered" if tournament else "sat down"), (went, "left"))
        if names
    ]
    if after.game != before.game:
        news.insert(0, f"The host picked {title_of(after.game)}.".replace("!.", "!"))
    else:
        changed = {
            name: value for name, value in after.settings.items() if before.settings.get(name) != value
        }
        news += [f"The host set {name} to {value}." for name, value in changed.items()]
    if (bench := [member.name for member in after.bench]) != [member.name for member in before.bench]:
        news.append(f"{listed(bench)} will watch this game." if bench else "Everyone has a seat.")
    return news + address_news(address_marks(after), address_marks(before))


def title_of(game: str) -> str:
    """A table nearby may play a game that this version doesn't have."""
    return GAMES[game].title if game in GAMES else game


def rules_of(game: str) -> list[str]:
    return GAMES[game].rules.splitlines() if game in GAMES else []
