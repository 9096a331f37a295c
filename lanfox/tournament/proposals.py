"""Checks what an organiser proposes, and what an entrant is asked to sign."""

from msgspec.structs import asdict

from lanfox.errors import UsageError
from lanfox.games import GAMES
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.setups import roles_for
from lanfox.text import are_valid_names, clean, is_safe
from lanfox.tournament.charter import ClubCharter, Rules
from lanfox.tournament.formats import make_plan
from lanfox.tournament.ports import LEAST, MAX_SECONDS, Proposal
from lanfox.tournament.results import MAX_ENTRANTS
from lanfox.versions import KNOWN_PROTOCOLS


def check(proposal: Proposal) -> None:
    """Raises UsageError unless a tournament of this proposal could start."""
    rules_for(proposal, proposal.players or MAX_ENTRANTS)


def rules_for(proposal: Proposal, entrants: int) -> Rules:
    """Raises UsageError."""
    game, settings = proposal.game, proposal.game.tidy(proposal.settings)
    plan = make_plan(
        game.name, entrants, proposal.format, proposal.rounds, proposal.table_size, proposal.no_shows
    )
    for name, seconds in asdict(proposal.timing).items():
        if not (least := getattr(LEAST, name)) <= seconds <= MAX_SECONDS:
            flag = name.replace("_", "-")
            raise UsageError(f"--{flag} is a number of seconds from {least} to {MAX_SECONDS}.")
    if game.name == "outfoxed" and settings["first"] != game.tidy({})["first"]:
        raise UsageError("In a league the first player is drawn by lot: leave out --first.")
    if game.name == "chicken":
        # Late entry and withdrawals can leave a table of any size up to this.
        largest = min(entrants + entrants // 2, max(plan.table_size, 2 * game.players[0] - 1))
        for size in range(game.players[0], largest + 1):
            _check_roles(settings, size)
    return Rules.of(plan, settings, proposal.timing)


def _check_roles(settings: dict[str, str], size: int) -> None:
    try:
        roles = roles_for(settings["roles"], size)
    except UsageError as error:
        raise UsageError(f"A league may have a table of {size}, where those roles fail. {error}") from None
    # Only typed talk can hold the Cub to its rule, and nothing can hold the Suit to its own.
    for role in (Role.SUIT,) if settings["talk"] == "typed" else (Role.SUIT, Role.CUB):
        if role in roles:
            raise UsageError(
                f"The {role.label} rests on honour, so a league can't have it: "
                f"those roles would deal it at a table of {size}."
            )


def why_unsound(charter: ClubCharter) -> str | None:
    """Why no honest node would sign it."""
    rules, names = charter.rules, [signup.name for signup in charter.signups]
    if charter.protocol not in KNOWN_PROTOCOLS:
        return "It uses a protocol that this lanfox doesn't know: try a newer one."
    if rules.game not in GAMES:
        return f'This lanfox doesn\'t have the game "{clean(rules.game, 40)}".'
    if len(set(charter.keys)) < len(names):
        return "One key is entered twice."
    if not are_valid_names(names):
        return "Two entrants have one name, or a name has stray spaces."
    if not all(map(is_safe, sum(rules.settings, ()))):
        return "An option holds control characters."
    proposal = Proposal(
        GAMES[rules.game],
        dict(rules.settings),
        format=rules.format,
        rounds=rules.rounds or None,
        table_size=rules.table_size,
        no_shows=rules.no_shows,
        timing=rules.timing,
    )
    try:
        return None if rules_for(proposal, len(names)) == rules else "Its rules are misspelt."
    except UsageError as error:
        return str(error)
