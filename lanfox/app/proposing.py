"""What an organiser chooses before opening a tournament from the home screen."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from msgspec import structs

from lanfox.app import tournament_words as words
from lanfox.app.menus import Menu, NextStep, Option, value_menu
from lanfox.durations import duration, read_duration
from lanfox.errors import UsageError
from lanfox.games.game import Setting
from lanfox.text import clean, fold
from lanfox.tournament.consensus.proposals import LEAST, MAX_SECONDS, Proposal, check_proposal
from lanfox.tournament.scoring.formats import USUAL_LEAGUE_ROUNDS, formats_of
from lanfox.tournament.scoring.results import is_duel

USUAL = "usual"
_TIMES = {  # each with its label, and the seconds to suggest
    "clock": ("Thinking time", ("300", "480", "720", "1200")),
    "reconnect": ("Wait for a lost laptop", ("60", "120", "300")),
    "no_show": ("Wait for a late player", ("120", "300", "600")),
    "pause": ("Break before each round", ("15", "60", "180")),
}


@dataclass(frozen=True)
class Term:
    """A line of the menu: one of the game's settings, or one of the tournament's own."""

    label: str
    help: str
    value: str
    suggestions: Mapping[str, str]
    apply: Callable[[str], Proposal]  # raises UsageError
    spell: Callable[[str], str] = str
    open_ended: bool = True


def terms_of(proposal: Proposal) -> Iterator[Term]:
    game, formats = proposal.game, formats_of(proposal.game.name)
    format = proposal.format or formats[0]

    def with_format(chosen: str) -> Proposal:
        return replace(proposal, format=chosen, rounds=None)

    def with_rounds(typed: str) -> Proposal:
        return replace(proposal, rounds=None if fold(typed) == USUAL else _number(typed))

    def with_size(typed: str) -> Proposal:
        return replace(proposal, table_size=_number(typed))

    def with_time(name: str, typed: str) -> Proposal:
        seconds = read_duration(typed, range(getattr(LEAST, name), MAX_SECONDS + 1))
        return replace(proposal, timing=structs.replace(proposal.timing, **{name: seconds}))

    def with_setting(setting: Setting, typed: str) -> Proposal:
        return replace(proposal, settings={**proposal.settings, setting.name: setting.tidy(typed)})

    if formats[1:]:
        help, notes = "who plays whom in each round", {each: words.FORMATS[each] for each in formats}
        yield Term(
            "Kind of tournament", help, format, notes, with_format, words.format_name, open_ended=False
        )
    if format in ("swiss", "league"):
        notes = {USUAL: "enough to find one winner" if format == "swiss" else f"{USUAL_LEAGUE_ROUNDS} rounds"}
        notes |= dict.fromkeys(("2", "3", "4", "5"), "")
        yield Term(
            "Rounds", "how many games each player plays", str(proposal.rounds or USUAL), notes, with_rounds
        )
    if format == "league":
        notes = {str(size): "" for size in (2, 3, 4, 7, 9, 12, 16, 20) if size in game.players}
        size = str(proposal.table_size or game.tournament.usual_table)
        yield Term("Most players at a table", words.TABLE_SIZE, size, notes, with_size)
    for s in game.settings:
        if not s.names_a_seat:  # since no player is at every table
            value, apply = proposal.settings.get(s.name, s.default), partial(with_setting, s)
            yield Term(s.label, s.help, value, s.suggestions, apply, s.spell, open_ended=bool(s.parse))
    for name, (label, usual) in _TIMES.items():
        if name != "clock" or is_duel(game.name):
            value, notes = str(getattr(proposal.timing, name)), dict.fromkeys(usual, "")
            yield Term(
                label, words.TIMES[name], value, notes, partial(with_time, name), lambda s: duration(int(s))
            )


def _number(typed: str) -> int:
    if (digits := fold(typed)).isdecimal() and len(digits) < 10:
        return int(digits)
    raise UsageError(f'Type a whole number, not "{clean(typed, 20)}".')


def proposal_menu(proposal: Proposal, host: Callable[[Proposal], NextStep], start: int = 0) -> Menu:
    def change(term: Term, line: int) -> Menu:
        def set_to(typed: str) -> Menu:
            check_proposal(changed := term.apply(typed))
            return proposal_menu(changed, host, line)

        menu = value_menu(
            term.label,
            term.help,
            term.value,
            term.suggestions,
            set_to,
            typed=term.open_ended,
            spell=term.spell,
        )
        return replace(menu, back=proposal_menu(proposal, host, line))

    options = [Option("Open the tournament", partial(host, proposal), "then the others can join")]
    for line, term in enumerate(terms_of(proposal), 1):
        options.append(Option(f"{term.label}: {term.spell(term.value)}", partial(change, term, line)))
    return Menu(proposal.game.title, options, start=start)
