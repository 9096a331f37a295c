"""The sheet, handed to prompt_toolkit cell by cell.

prompt_toolkit repaints only what has changed, moving the cursor by steps. So one character that the
terminal draws wider or narrower than expected would smear every later frame, for everyone who sees it.
"""

from collections.abc import Callable
from functools import lru_cache

from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import BufferControl, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandler, MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition

from lanfox import cells
from lanfox.ui.kit.canvas import Sheet


@lru_cache(maxsize=4096)
def _cell(text: str, style: str) -> Char:
    cell = Char(text, style)
    cell.width = cells.width(text)
    return cell


class SheetWindow(Window):
    """`focus` is never drawn. It holds the buffer that prompt_toolkit's key bindings edit."""

    def __init__(
        self, draw: Callable[[int, int], Sheet], on_mouse: MouseHandler, focus: BufferControl
    ) -> None:
        super().__init__(focus)
        self._draw, self._on_mouse = draw, on_mouse

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width, height = write_position.width, write_position.height
        sheet = self._draw(width, height)
        in_doubt = any(map(cells.in_doubt, set().union(*sheet.text)))
        for y in range(height):
            screen.data_buffer[y].update(enumerate(map(_cell, sheet.text[y], sheet.styles[y])))
            if in_doubt:  # send the cursor to each cell's own column
                screen.zero_width_escapes[y].update((x, f"\x1b[{x + 1}G") for x in range(width))
        screen.height, screen.show_cursor = height, sheet.caret is not None
        screen.set_cursor_position(self, Point(*sheet.caret or (0, 0)))
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._on_mouse)
