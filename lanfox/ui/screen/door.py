"""What a table's lobby and a tournament's both show of players who share an address."""

from collections.abc import Callable
from functools import partial

from lanfox.actions import Action, Choose
from lanfox.events import Prompt
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.widgets import MenuItem
from lanfox.ui.screen.dialogs import ChoiceDialog
from lanfox.ui.screen.window import Window

MARK = "="  # before a name, where there is no room for words
LET_IN = "Let someone in?"
SOMEONE_WAITS = f'Someone is waiting for your answer: pick "{LET_IN}"'


def draw_legend(frame: Canvas) -> None:
    """On the bottom edge of the box of names."""
    frame.row(-1).put(2, 0, f" {MARK} same address as another player ", theme.BAD)


def let_in_item(window: Window, prompt: Prompt, act: Callable[[Action], None]) -> MenuItem:
    """In the menu, since a box that opened by itself would take keys that were meant for something else."""
    items = [MenuItem(option, partial(act, Choose(prompt.id, option))) for option in prompt.options]
    start = prompt.options.index(prompt.default)
    return MenuItem(LET_IN, ChoiceDialog(window, LET_IN, items, prompt.text, start=start).open)
