"""The terminal: it draws a page and the dialogs over it, and hands them keys and clicks."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from lanfox.tasks import first_of
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas, Sheet
from lanfox.ui.kit.widgets import Hint, draw_hints
from lanfox.ui.screen.sheet_window import SheetWindow

SMALLEST = (80, 24)
_KEY_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace"}
_WHEEL = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}
# prompt_toolkit binds these for itself.
_NOT_KEYS = (Keys.CPRResponse, Keys.Vt100MouseEvent, Keys.WindowsMouseEvent, Keys.Ignore)


class Page:
    def draw(self, canvas: Canvas) -> None:
        """The canvas is the whole window but its bottom line, which shows the hints."""

    def press(self, key: str) -> None: ...

    def hints(self) -> list[Hint]:
        return []

    def redraw_in(self) -> float | None:
        """Seconds until it changes by itself. An idle page sets no timer."""
        return None


class Window:
    def __init__(self) -> None:
        self.page = Page()
        self.dialogs: list[Page] = []
        self._sheet = Sheet(0, 0)
        self._too_small = False
        self._timer: asyncio.TimerHandle | None = None
        self._app: Application[None] = Application(
            Layout(SheetWindow(self._new_sheet, self._mouse)),
            key_bindings=self._bindings(),
            full_screen=True,
            mouse_support=True,
            color_depth=theme.color_depth(),
            min_redraw_interval=0.03,
        )
        self._app.ttimeoutlen = self._app.timeoutlen = 0.05  # or Esc takes over a second

    async def run(self, story: Awaitable[None]) -> None:
        """Show the screen until `story` ends. The terminal is restored before anything is raised."""
        await first_of(self._app.run_async(set_exception_handler=False), story)

    def turn_to(self, page: Page) -> None:
        self.page, self.dialogs = page, []
        self.redraw()

    def redraw(self) -> None:
        self._app.invalidate()

    def ring(self) -> None:
        self._app.output.bell()

    def press(self, key: str) -> None:
        if key == "c-l":
            self._app.renderer.clear()
        elif key == "c-c" or not self._too_small:  # nobody should play blind
            self._front.press(key)

    @property
    def _front(self) -> Page:
        return self.dialogs[-1] if self.dialogs else self.page

    def _guarded(self, work: Callable[[], object]) -> None:
        # prompt_toolkit would print the traceback over the screen, and carry on.
        try:
            work()
        except Exception as error:
            if self._app.is_running and not self._app.is_done:
                self._app.exit(exception=error)

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()

        def pressed(event: KeyPressEvent) -> None:
            key = event.key_sequence[0].key
            if key == Keys.BracketedPaste:
                keys = list(" ".join(event.data.split()))
            elif isinstance(key, Keys):
                keys = ["c-c" if key == Keys.SIGINT else _KEY_NAMES.get(key.value, key.value)]
            else:
                keys = [key]
            for name in keys:
                self._guarded(partial(self.press, name))

        for key in Keys:
            if key not in _NOT_KEYS:
                bindings.add(key, eager=key != Keys.Any)(pressed)
        return bindings

    def _new_sheet(self, width: int, height: int) -> Sheet:
        self._sheet = Sheet(width, height, theme.wants_ascii(self._app.output.encoding()))
        self._guarded(partial(self._draw, self._sheet.canvas))
        return self._sheet

    def _draw(self, canvas: Canvas) -> None:
        self._too_small = canvas.width < SMALLEST[0] or canvas.height < SMALLEST[1]
        if self._too_small:
            size = "lanfox needs {} by {}, and this is {} by {}.".format(
                *SMALLEST, canvas.width, canvas.height
            )
            canvas.paragraph(canvas.paragraph(0, "Please make this window larger.", theme.STRONG), size)
            return
        body = canvas.part(0, 0, height=canvas.height - 1)
        self.page.draw(body)
        if self.dialogs:
            body.sheet.fade()
            self._front.draw(body)
        draw_hints(canvas.row(-1), self._front.hints(), self.press)
        if self._timer:
            self._timer.cancel()
        if seconds := self.page.redraw_in():
            self._timer = asyncio.get_running_loop().call_later(seconds, self.redraw)

    def _mouse(self, mouse_event: MouseEvent) -> object:
        if wheel := _WHEEL.get(mouse_event.event_type):
            self._guarded(partial(self.press, wheel))
            return None
        if mouse_event.event_type == MouseEventType.MOUSE_DOWN and mouse_event.button == MouseButton.LEFT:
            x, y = mouse_event.position
            self._guarded(self._sheet.clicks[y][x] or self.redraw)
            return None
        return NotImplemented  # so that merely moving the mouse draws nothing
