"""One line of text being typed. The window lets prompt_toolkit edit its buffer."""

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.clipboard import InMemoryClipboard

from lanfox import cells
from lanfox.text import is_safe
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas


class Field:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self.buffer = Buffer(multiline=False, on_text_changed=self._keep_to_limit)
        self.clipboard = InMemoryClipboard()

    @property
    def text(self) -> str:
        return self.buffer.text

    def insert(self, text: str) -> None:
        self.buffer.insert_text("".join(filter(is_safe, text)))

    def take(self) -> str:
        """Nothing is left for undo or Ctrl+Y to bring back, since the next line may be public."""
        text = self.text
        self.buffer.reset()
        self.clipboard = InMemoryClipboard()
        return text

    def draw(self, line: Canvas, placeholder: str = "", masked: bool = False) -> None:
        shown, caret = "•" * len(self.text) if masked else self.text, self.buffer.cursor_position
        x = line.put(0, 0, cells.tail(shown[:caret], line.width - 1))
        line.put(x, 0, shown[caret:])
        line.place_caret(x, 0)
        if not self.text:
            line.put(0, 0, cells.fit(placeholder, line.width), theme.FAINT)

    def _keep_to_limit(self, buffer: Buffer) -> None:
        if len(buffer.text) > self._limit:
            buffer.delete_before_cursor(len(buffer.text) - self._limit)
