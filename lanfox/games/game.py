"""What a game declares about itself. The lobby, the commands and the tests need nothing more."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import TypeAlias

from lanfox.actions import Player
from lanfox.dealer import Script
from lanfox.errors import UsageError
from lanfox.events import Seat
from lanfox.text import clean, listed, match

Settings: TypeAlias = Mapping[str, str]


@dataclass(frozen=True)
class Setting:
    """An option of a game: `--name` on the command line, and a line in the lobby."""

    name: str
    help: str
    default: str
    suggestions: tuple[str, ...]
    # Turns what was typed into its one spelling, or raises UsageError. Without it, only a suggestion will do.
    parse: Callable[[str], str] | None = None
    names_a_seat: bool = False  # unless it has its default

    def tidy(self, typed: str) -> str:
        if self.parse:
            return self.parse(typed)
        found = match(typed, self.suggestions)
        # "2" is not short for "21".
        if found is None or (found.isdigit() and len(found) != len(typed.strip())):
            choices = listed(self.suggestions, "or")
            raise UsageError(f'--{self.name} can be {choices}, not "{clean(typed, 40)}".')
        return found


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    blurb: str  # one line for the home screen
    rules: str  # plain text of at most 76 columns, with the credit to the game's makers
    players: range
    usual_players: int  # for `lanfox solo`
    settings: tuple[Setting, ...]
    # Given tidy settings and the seats. Raises UsageError if they don't go together.
    script: Callable[[Settings, tuple[Seat, ...]], Script]
    bot: Callable[[Seat, Settings, Random], Player]
    shared_laptop: bool = False  # no seat has secrets, so several people can play at one screen

    def tidy(self, typed: Settings) -> dict[str, str]:
        """Every setting in its one spelling, with defaults for those not given."""
        if unknown := sorted(set(typed) - {setting.name for setting in self.settings}):
            raise UsageError(f"{self.title} has no option --{clean(unknown[0], 40)}.")
        return {s.name: s.tidy(typed[s.name]) if s.name in typed else s.default for s in self.settings}

    def naming_seats(self, settings: Settings) -> dict[str, str]:
        """Those of the settings that name a seat, which a charter must spell as the seat does."""
        values = {each.name: settings.get(each.name, each.default) for each in self.settings}
        return {
            s.name: values[s.name] for s in self.settings if s.names_a_seat and values[s.name] != s.default
        }

    def prepare(self, settings: Settings, seats: tuple[Seat, ...]) -> Script:
        """The script for this table, or a UsageError that says why it can't be played."""
        if len(seats) not in self.players:
            fewest, most = self.players[0], self.players[-1]
            needed = f"{fewest}" if fewest == most else f"{fewest} to {most}"
            raise UsageError(f"{self.title} is for {needed} players, not {len(seats)}.")
        return self.script(self.tidy(settings), seats)
