"""What an organiser chooses before opening a tournament from the home screen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from msgspec import structs

from lanfox.app import tournament_words as words
from lanfox.app.menus import Menu, NextStep, Option, value_menu
from lanfox.durations import duration
from lanfox.errors import UsageError
from lanfox.games.game import Setting
from lanfox.text import clean, fold
from lanfox.tournament.consensus.proposals import Proposal, check_proposal
from lanfox.tournament.scoring.formats import formats_of, make_plan
from lanfox.tournament.scoring.results import MAX_ENTRANTS, is_duel

USUAL = "usual"
USUAL_TIMES = {
    "clock": ("300", "480", "720", "1200"),
    "reconnect": ("60", "120", "300"),
    "no_show": ("120", "300", "600"),
    "pause": ("15", "60", "180"),
}


@dataclass(frozen=True)
class Term:
    name: str
    help: str
    value: str
    suggestions: tuple[str, ...]
    open_ended: bool
    _apply: Callable[[str], Proposal]

    @property
    def label(self) -> str:
        return f"{self.name}: {self._in_words(self.value) or self.value}"

    def note_on(self, value: str) -> str:
        return self._in_words(value) or words.FORMATS.get(value, "")

    def _in_words(self, value: str) -> str:
        return duration(int(value)) if self.name.replace("-", "_") in words.TIMES else ""

    def set_to(self, typed: str) -> Proposal:
        """Raises UsageError."""
        check_proposal(proposal := self._apply(typed))
        return proposal


def terms_of(proposal: Proposal) -> list[Term]:
    game, formats = proposal.game, formats_of(proposal.game.name)
    format = proposal.format or formats[0]

    def with_format(typed: str) -> Proposal:
        return replace(proposal, format=make_plan(game.name, MAX_ENTRANTS, typed).format, rounds=None)

    def with_rounds(typed: str) -> Proposal:
        return replace(proposal, rounds=None if fold(typed) == USUAL else _number(typed))

    def with_size(typed: str) -> Proposal:
        return replace(proposal, table_size=_number(typed))

    def with_time(name: str, typed: str) -> Proposal:
        return replace(proposal, timing=structs.replace(proposal.timing, **{name: _number(typed)}))

    def with_setting(setting: Setting, typed: str) -> Proposal:
        return replace(proposal, settings={**proposal.settings, setting.name: setting.tidy(typed)})

    terms = []
    if formats[1:]:
        terms.append(Term("format", "how the rounds are paired", format, formats, False, with_format))
    if format in ("swiss", "league"):
        rounds = str(proposal.rounds or USUAL)
        terms.append(Term("rounds", words.ROUNDS, rounds, (USUAL, "2", "3", "4", "5"), True, with_rounds))
    if format == "league":
        sizes = tuple(str(size) for size in (2, 3, 4, 7, 9, 12, 16, 20) if size in game.players)
        size = str(proposal.table_size or game.tournament.usual_table)
        terms.append(Term("table-size", words.TABLE_SIZE, size, sizes, True, with_size))
    for s in game.settings:
        value = proposal.settings.get(s.name, s.default)
        terms.append(
            Term(s.name, s.help, value, tuple(s.suggestions), bool(s.parse), partial(with_setting, s))
        )
    for name, suggestions in USUAL_TIMES.items():
        if name != "clock" or is_duel(game.name):
            label, seconds = name.replace("_", "-"), str(getattr(proposal.timing, name))
            terms.append(Term(label, words.TIMES[name], seconds, suggestions, True, partial(with_time, name)))
    return terms


def _number(typed: str) -> int:
    if (digits := fold(typed)).isdecimal() and len(digits) < 10:
        return int(digits)
    raise UsageError(f'Type a whole number, not "{clean(typed, 20)}".')


def proposal_menu(proposal: Proposal, host: Callable[[Proposal], NextStep], start: int = 0) -> Menu:
    def change(term: Term, line: int) -> Menu:
        def set_to(typed: str) -> Menu:
            return proposal_menu(term.set_to(typed), host, line)

        notes = {value: term.note_on(value) for value in term.suggestions}
        menu = value_menu(term.name, term.help, term.value, notes, set_to, typed=term.open_ended)
        return replace(menu, back=proposal_menu(proposal, host, line))

    terms = enumerate(terms_of(proposal), 1)
    options = [Option(term.label, partial(change, term, line), term.help) for line, term in terms]
    return Menu(
        proposal.game.title, [Option("Open for entries", partial(host, proposal)), *options], start=start
    )
