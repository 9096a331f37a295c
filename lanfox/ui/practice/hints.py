"""Hints in real games, until a player has made each kind of move once.

A hint depends on nothing but the prompt's kind, which is the same for every role.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from lanfox.actions import Action, Choose
from lanfox.events import Event, Prompt, Started
from lanfox.storage.hints import MovesMade
from lanfox.table.events import PromptClosed
from lanfox.table.ports import Table
from lanfox.ui.practice.advice import Advice, StopHints
from lanfox.ui.sitting import OpenTable

HINTS = {
    "chicken": {
        "meeting": Advice(
            "Your card is secret. Asked to show it, you can show any other.", typed="/bluff CARD"
        ),
        "night": Advice("Everyone picks, so nobody stands out. Only the pack hears whispers."),
        "second": Advice("Everyone picks again, so that the Den Mother doesn't stand out."),
        "day": Advice("Pointing is only talk. The vote comes when everyone is ready."),
        "vote": Advice("Nobody sees a vote until all are in. You may abstain."),
        "cub": Advice("Everyone is asked, so that the Fox Cub doesn't stand out."),
        "guess": Advice("A ghost's guess stays sealed, and is scored when the game ends."),
    },
    "forest": {
        "lead": Advice("Win 7 to 9 tricks, or 3 at most. Ten is greedy, and scores nothing."),
        "follow": Advice("The higher card of the suit wins, but a trump beats other suits."),
        "swap": Advice("A new decree changes trumps, even for this trick."),
        "bury": Advice("Bury your last card of a suit, and you can trump that suit."),
    },
    "outfoxed": {
        "goal": Advice("Clues tell what the thief wears, and suspects show who wears it."),
        "roll": Advice("All three dice must match within three throws, or the fox runs."),
        "move": Advice("Each paw is a step. Reach a clue to read it."),
        "turn_up": Advice("Turn up two suspects, and compare them with the clues."),
        "rule_out": Advice("Rule out whoever doesn't fit a clue."),
        "end_turn": Advice("Accuse only when you are sure: a wrong guess loses the game."),
        "agree": Advice("An accusation stands only if everyone agrees."),
    },
}


def hinted(sit: OpenTable, progress: MovesMade, plain: bool) -> OpenTable:
    @asynccontextmanager
    async def sit_with_hints() -> AsyncIterator[Table]:
        async with sit() as table:
            yield _Hinted(table, progress, plain)

    return sit_with_hints


class _Hinted:
    def __init__(self, table: Table, progress: MovesMade, plain: bool) -> None:
        self._table, self._progress, self._plain = table, progress, plain
        self._game = ""
        self._hinted: dict[int, str] = {}  # the kind of each open prompt that got a hint

    async def events(self) -> AsyncIterator[Event]:
        async for event in self._table.events():
            hint = self._hint_for(event)
            yield event
            if hint:
                yield hint

    def act(self, action: Action) -> None:
        if isinstance(action, StopHints):
            self._progress.note(self._game, *HINTS[self._game])
            return
        self._table.act(action)
        if isinstance(action, Choose) and action.id in self._hinted:
            self._progress.note(self._game, self._hinted[action.id])

    def _hint_for(self, event: Event) -> Event | None:
        match event:
            case Started(game=game):
                self._game = game
            case PromptClosed(id):
                self._hinted.pop(id, None)
            case Prompt(kind, id=id) if not self._progress.has_made(self._game, kind):
                if advice := HINTS.get(self._game, {}).get(kind):
                    self._hinted[id] = kind
                    return advice.told(self._plain, id)
        return None
