"""A sheet that notes what is printed over, what falls off its canvas, and what is cut short."""

import inspect

from lanfox import cells
from lanfox.ui.kit.canvas import Canvas, Sheet

OURS, SCENERY = "the stage", "lanfox.ui.games.chicken.sky"


def _author():
    """The stage, or the module of the drawing that it has borrowed from a player's screen."""
    frame, author = inspect.currentframe(), OURS
    while ".stage" not in (module := frame.f_globals["__name__"]) or module == __name__:
        author = author if module.startswith(("lanfox.ui.kit", __name__)) else module
        frame = frame.f_back
    return author


class _Pen(Canvas):
    def put(self, x, y, text, style="", click=None):
        proof = self.sheet
        proof.author = _author()
        if proof.author == OURS and text.strip():
            if not 0 <= y < self.height or x < 0 or x + cells.width(text.rstrip()) > self.width:
                proof.faults.append(f"{text!r} is clipped")
            if text.strip("█▀▄ "):
                proof.ordinary.append(text)
        if "…" in text and 0 <= y < self.height:
            proof.shortened.append(text)
        return super().put(x, y, text, style, click)


class Proof(Sheet):
    def __init__(self, width, height, ascii_only=False):
        super().__init__(width, height, ascii_only)
        self.canvas = _Pen(self, 0, 0, width, height)
        self.faults, self.shortened, self.ordinary = [], [], []
        self.author, self._authors = OURS, {}

    def set(self, x, y, character, style):
        old = self.text[y][x]
        if old != " " and (old.isalnum() or old in "█▀▄#"):
            first = self._authors[x, y]
            if first != SCENERY and (first == OURS or first != self.author):  # a drawing may have layers
                self.faults.append(f"{old!r} at {x}, {y} is printed over")
        self._authors[x, y] = self.author
        super().set(x, y, character, style)
