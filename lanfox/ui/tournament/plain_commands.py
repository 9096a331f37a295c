"""What can be typed in a tournament, besides a game's own commands."""

from collections.abc import Sequence
from functools import partial

from lanfox.actions import Choose
from lanfox.errors import Refused
from lanfox.table.actions import Start, TurnAway
from lanfox.text import listed, match
from lanfox.tournament.events import RoundPaired, TournamentLobby
from lanfox.tournament.ports import Ready, Resign
from lanfox.ui.looks import rules_of
from lanfox.ui.plain.commands import Command, Commands
from lanfox.ui.plain.console import Console
from lanfox.ui.sitting import TableState
from lanfox.ui.tournament import words
from lanfox.ui.tournament.evening import TournamentState


class EveningCommands(Commands):
    def __init__(self, console: Console, sitting: TableState, evening: TournamentState) -> None:
        super().__init__(console, sitting)
        self.for_good = False
        self._evening = evening
        self._hurried_in: RoundPaired | None = None

    def terms(self) -> list[str]:
        terms = self._evening.terms
        return words.describe_terms(terms.plan, terms.timing) if terms else []

    def time_is_short(self) -> bool:
        """True just once in a game."""
        if not self._evening.hurried() or self._hurried_in is self._evening.paired:
            return False
        self._hurried_in = self._evening.paired
        return True

    def _at_the_end(self) -> bool:
        return False

    def _commands(self, warned: bool) -> dict[str, Command]:
        evening, commands = self._evening, super()._commands(warned)
        commands["quit"] = Command("", "close for now, and keep your place", partial(self._close, warned))
        if isinstance(evening.terms, TournamentLobby):
            for prompt in evening.admissions.values():
                commands["admit"] = Command(
                    "ANSWER", "answer someone who waits", partial(self._let_in, prompt)
                )
            return commands | {
                "start": self._sending("start the tournament, if you are the host", Start()),
                "remove": Command("NAME", "turn someone away, if you are the host", self._turn_away),
                "quit": Command("", "leave", partial(self._close, warned)),
            }
        commands["standings"] = Command(
            "[NAME]", "the standings, or the working for one entrant", self._standings
        )
        commands["pairings"] = Command("", "this round's tables", self._pairings)
        commands["withdraw"] = Command("", "leave the tournament for good", self._withdraw)
        if evening.playing:
            commands["resign"] = Command("", "give up this game, and stay in the tournament", self._resign)
        if evening.seated_in():
            commands["ready"] = self._sending("sit down now", Ready())
        if evening.admissions:
            commands["admit"] = Command("ANSWER", "answer a late entrant", self._admit)
        return commands

    def _describe(self, typed: str) -> None:
        evening = self._evening
        if evening.playing:
            super()._describe(typed)
            self._say(*(f"{name} has {words.on_clock(left)} left." for name, left, _ in evening.clocks()))
        else:
            lobby = evening.terms if isinstance(evening.terms, TournamentLobby) else None
            self._say(*words.describe_entries(lobby) if lobby else (), evening.status())

    def _rules(self, _: str) -> None:
        if self._evening.terms:
            in_play = self.narrator.in_play() if self.narrator else ()
            self._say(*self.terms(), *rules_of(self._evening.terms.plan.game), *in_play)

    def _standings(self, typed: str) -> None:
        rows, terms = {row.name: row for row in self._evening.rows}, self._evening.terms
        if not rows or not terms:
            raise Refused("There are no standings yet.")
        if not typed:
            self._say(*words.as_table(self._evening.rows, self._evening.bots))
        else:
            self._say(*words.describe_standing(rows[_one_of(typed, list(rows), "standings")], terms.plan))

    def _pairings(self, _: str) -> None:
        if not self._evening.paired:
            raise Refused("No round has been paired yet.")
        self._say(f"{self._evening.stage()}.", *words.describe_pairing(self._evening.paired.pairing))

    def _turn_away(self, typed: str) -> None:
        self._sitting.act(TurnAway(_one_of(typed, [entry.name for entry in self._evening.entries], "remove")))

    def _admit(self, typed: str) -> None:
        prompt = next(iter(self._evening.admissions.values()))
        self._sitting.act(Choose(prompt.id, _one_of(typed, prompt.options, "admit")))

    def _resign(self, typed: str) -> None:
        _insist(typed, "resign", "You would lose this game.")
        self._sitting.act(Resign())

    def _withdraw(self, typed: str) -> None:
        _insist(typed, "withdraw", "You could not come back.")
        self.leaving = self.for_good = True

    def _close(self, warned: bool, _: str) -> None:
        self.leaving, self._warned = warned or not self._evening.warning(), True
        if not self.leaving:
            self._say(self._evening.warning(), "Type /quit again to leave.")


def _one_of(typed: str, options: Sequence[str], command: str) -> str:
    if found := match(typed, options):
        return found
    raise Refused(f"Type /{command}, then {listed(options, 'or')}.")


def _insist(typed: str, command: str, warning: str) -> None:
    if not match(typed, ["yes"]):
        raise Refused(f"{warning} If you are sure, type: /{command} yes")
