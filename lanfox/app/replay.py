"""A finished game cut into moves, the moves into chapters, and a place among them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lanfox.app.guide import GameGuide
from lanfox.app.menus import Playback
from lanfox.app.narrator import Narrator, table_news
from lanfox.events import Event, SeatLeft
from lanfox.table.past import PastGame
from lanfox.text import listed


@dataclass
class Move:
    chapter: int
    events: list[Event] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)  # worded once, so that they stay as they were read


class Replay(Playback):
    def __init__(self, game: PastGame, guide: GameGuide) -> None:
        self.started, self.cuts = game.started, guide.cuts
        self._guide = guide
        self.moves = [Move(1, sentences=table_news(game.started))]
        self.place = 0
        narrator = self.new_narrator()
        for event in game.events:
            last = self.moves[-1]
            if last.events and isinstance(event, (*self.cuts.chapters, *self.cuts.moves, SeatLeft)):
                self.moves.append(last := Move(last.chapter + isinstance(event, self.cuts.chapters)))
            last.events.append(event)
            last.sentences += [*narrator.tell(event), *narrator.describe(event), *table_news(event)]

    def new_narrator(self) -> Narrator:
        return self._guide.narrator(self.started)

    @property
    def has_secrets(self) -> bool:
        return bool(self.started.you and self.cuts.secret)

    @property
    def viewpoint(self) -> str:
        return f"as {listed(self.started.you)} saw it" if self.has_secrets else "as everyone saw it"

    @property
    def position(self) -> str:
        return f"Move {self.place + 1} of {len(self.moves)}"

    @property
    def at_the_end(self) -> bool:
        return self.place == len(self.moves) - 1

    def so_far(self) -> Iterator[Event]:
        return (event for move in self.moves[: self.place + 1] for event in move.events)

    def go_to(self, place: int) -> None:
        self.place = max(0, min(place, len(self.moves) - 1))

    def skip(self, chapters: int) -> None:
        """One forwards, or one backwards: from within a chapter, that is to its own beginning."""
        wanted = (
            self.moves[self.place].chapter + 1 if chapters > 0 else self.moves[max(0, self.place - 1)].chapter
        )
        self.go_to(sum(move.chapter < wanted for move in self.moves))
