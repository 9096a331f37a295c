"""Tables and their lobbies, in words."""

from collections.abc import Mapping
from datetime import datetime

from lanfox.games import GAMES
from lanfox.table.events import Lobby, Member, Score
from lanfox.table.ports import Listing, StoredGame
from lanfox.text import listed
from lanfox.ui.kit import cells
from lanfox.ui.looks import title_of

NO_TABLES = "No tables nearby yet. If a friend is hosting one, `lanfox doctor` finds out what is in the way."
FIREWALL = "If your system asks whether Python may use the network, allow it: that is how friends reach you."
WHO_ELSE = "Who else plays at this laptop? Put commas between the names."


def describe_listing(listing: Listing) -> str:
    if listing.started and not listing.closed:
        return f"{title_of(listing.game)}, in play: watch, and join the next game"
    return listing.closed or f"{title_of(listing.game)}, {listing.seated} of {listing.capacity} seats taken"


def describe_stored(game: StoredGame) -> str:
    when = datetime.fromtimestamp(game.when)
    return f"{title_of(game.game)}, {when.day} {when:%b %H:%M}, {len(game.seats)} players"


def standing(member: Member) -> str:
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
    return f"Wins tonight, in {score.games} {'game' if score.games == 1 else 'games'}: {wins}."


def short_score(score: Score, width: int) -> str:
    """As many of the leaders as fit."""
    entries = [f"{cells.fit_name(tally.name, 12)} {tally.won}" for tally in score.players]
    lines = [
        " · ".join(entries[:count] + ["…"] * (count < len(entries))) for count in range(len(entries), -1, -1)
    ]
    return next(f"Wins: {line}" for line in lines if cells.width(f"Wins: {line}") <= width)


def describe_score(score: Score) -> list[str]:
    games = f"Tonight's score, after {score.games} {'game' if score.games == 1 else 'games'}:"
    return [games, *(f"  {tally.name} has won {tally.won} of {tally.played}" for tally in score.players)]


def settings_of(lobby: Lobby) -> list[tuple[str, str]]:
    """In the game's own order, as the host sees them."""
    order = [setting.name for setting in GAMES[lobby.game].settings] if lobby.game in GAMES else []
    return [(name, lobby.settings[name]) for name in order or lobby.settings if name in lobby.settings]


def _describe_member(member: Member) -> str:
    notes = f" ({standing(member)})" if standing(member) else ""
    return f"  {member.name}{notes}: {member.words}"


def describe_lobby(lobby: Lobby) -> list[str]:
    lines = [f"{len(lobby.members)} at the table, each with the words made from their laptop's key:"]
    lines += [_describe_member(member) for member in lobby.members]
    if lobby.bench:
        lines.append("Watching this game, and first in line for the next:")
        lines += [_describe_member(member) for member in lobby.bench]
    if lobby.settings:
        lines.append(f"Settings: {'; '.join(f'{name} {value}' for name, value in settings_of(lobby))}.")
    return lines + [f"Friends can type: lanfox join {address}" for address in lobby.addresses]


def lobby_state(lobby: Lobby) -> str:
    if lobby.players and len(lobby.members) < lobby.players:
        return f"The game starts when {lobby.players} seats are taken: {len(lobby.members)} so far."
    if lobby.hosting and (late := lobby.expected):
        who = listed(late) if len(late) <= 2 else f"{len(late)} players"
        return f"{who} {'is' if len(late) == 1 else 'are'} still looking at the last game."
    game = GAMES.get(lobby.game)
    if game and (missing := game.players[0] - len(lobby.members)) > 0:
        wanted = f"Waiting for {missing} more {'player' if missing == 1 else 'players'}."
        return f"{wanted} Bots can fill the seats." if lobby.hosting else wanted
    if lobby.not_ready:
        return lobby.not_ready
    host = next((member.name for member in lobby.members + lobby.bench if member.host), "the host")
    state = "Start when everyone is here." if lobby.hosting else f"Waiting for {host} to start the game."
    sitting_out = any(member.you for member in lobby.bench) and not any(m.you for m in lobby.members)
    return f"You watch this game. {state}" if sitting_out else state


def lobby_news(before: Lobby, after: Lobby) -> list[str]:
    if after.table != before.table:  # the others are on their way to it
        return [f"This is now {after.table}."]
    were, are = ([member.name for member in lobby.members + lobby.bench] for lobby in (before, after))
    came, went = [name for name in are if name not in were], [name for name in were if name not in are]
    news = [f"{listed(names)} {did}." for names, did in ((came, "sat down"), (went, "left")) if names]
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
