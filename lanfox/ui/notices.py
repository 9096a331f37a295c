"""Tables and their lobbies, in words."""

from datetime import datetime

from lanfox.games import GAMES
from lanfox.table.events import Lobby, Member
from lanfox.table.ports import Listing, StoredGame
from lanfox.text import listed
from lanfox.ui.looks import title_of

NO_TABLES = "No tables nearby yet. If a friend is hosting one, `lanfox doctor` finds out what is in the way."
FIREWALL = "If your system asks whether Python may use the network, allow it: that is how friends reach you."
WHO_ELSE = "Who else plays at this laptop? Put commas between the names."


def describe_listing(listing: Listing) -> str:
    return listing.closed or f"{title_of(listing.game)}, {listing.seated} of {listing.capacity} seats taken"


def describe_stored(game: StoredGame) -> str:
    when = datetime.fromtimestamp(game.when)
    return f"{title_of(game.game)}, {when.day} {when:%b %H:%M}, {len(game.seats)} players"


def standing(member: Member) -> str:
    if member.run_by:
        return f"{member.run_by}'s bot" if member.bot else f"with {member.run_by}"
    marks = {"you": member.you, "host": member.host, "bot": member.bot}
    return ", ".join(mark for mark, applies in marks.items() if applies)


def settings_of(lobby: Lobby) -> list[tuple[str, str]]:
    """In the game's own order, as the host sees them."""
    order = [setting.name for setting in GAMES[lobby.game].settings] if lobby.game in GAMES else []
    return [(name, lobby.settings[name]) for name in order or lobby.settings if name in lobby.settings]


def describe_lobby(lobby: Lobby) -> list[str]:
    lines = [f"{len(lobby.members)} at the table, each with the words made from their laptop's key:"]
    for member in lobby.members:
        notes = f" ({standing(member)})" if standing(member) else ""
        lines.append(f"  {member.name}{notes}: {member.words}")
    if lobby.settings:
        lines.append(f"Settings: {'; '.join(f'{name} {value}' for name, value in settings_of(lobby))}.")
    return lines + [f"Friends can type: lanfox join {address}" for address in lobby.addresses]


def lobby_state(lobby: Lobby) -> str:
    if lobby.players and len(lobby.members) < lobby.players:
        return f"The game starts when {lobby.players} seats are taken: {len(lobby.members)} so far."
    game = GAMES.get(lobby.game)
    if game and (missing := game.players[0] - len(lobby.members)) > 0:
        wanted = f"Waiting for {missing} more {'player' if missing == 1 else 'players'}."
        return f"{wanted} Bots can fill the seats." if lobby.hosting else wanted
    if lobby.not_ready:
        return lobby.not_ready
    host = next((member.name for member in lobby.members if member.host), "the host")
    return "Start when everyone is here." if lobby.hosting else f"Waiting for {host} to start the game."


def lobby_news(before: Lobby, after: Lobby) -> list[str]:
    were, are = [m.name for m in before.members], [m.name for m in after.members]
    came, went = [name for name in are if name not in were], [name for name in were if name not in are]
    news = [f"{listed(names)} {did}." for names, did in ((came, "sat down"), (went, "left")) if names]
    changed = {name: value for name, value in after.settings.items() if before.settings.get(name) != value}
    return news + [f"The host set {name} to {value}." for name, value in changed.items()]
