"""The latest tip for a beginner: a hint in a real game, or a step of a lesson."""

from lanfox.app.hints import Tip
from lanfox.app.table_state import TableState


class Coach:
    def __init__(self, state: TableState) -> None:
        self.tip: Tip | None = None
        self._state = state

    @property
    def step(self) -> str:
        """Empty in a real game."""
        return self.tip.step if self.tip else ""

    @property
    def finished(self) -> bool:
        return self.tip is not None and self.tip.prompt is None

    @property
    def _showing(self) -> Tip | None:
        return self.tip if self.tip and (self.finished or self.tip.prompt in self._state.prompts) else None

    @property
    def status(self) -> str:
        """A lesson takes the status line. A hint leaves it to say whose turn it is."""
        return tip.idea if (tip := self._showing) and tip.step else ""

    @property
    def chat_line(self) -> str:
        """It gives way to whatever is typed."""
        if tip := self._showing:
            return tip.keys if tip.step else f"Hint: {tip.idea}"
        return ""
