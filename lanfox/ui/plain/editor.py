"""Lines typed at a terminal, which prompt_toolkit edits."""

import signal
from collections.abc import AsyncIterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.renderer import CPR_Support

from lanfox.text import is_safe
from lanfox.ui.kit.keys import ESCAPE_WAIT, edits, key_bindings


async def edited_lines() -> AsyncIterator[str]:
    with suppress(EOFError):
        while True:
            yield await _new_session().prompt_async(handle_sigint=False, set_exception_handler=False)


def _new_session() -> PromptSession[str]:
    """One for each line, so that no history, undo or Ctrl+Y brings back a whisper."""

    def is_left_alone(key: str) -> bool:
        return key in ("enter", "c-d") or edits(key, session.default_buffer.text)

    def insert(text: str) -> None:
        session.default_buffer.insert_text("".join(filter(is_safe, text)))

    def press(key: str) -> None:
        if key == "c-c":
            signal.raise_signal(signal.SIGINT)  # as the terminal does when it edits lines itself
        elif len(key) == 1:
            insert(key)

    session = PromptSession[str](
        key_bindings=key_bindings(is_left_alone, press, insert), color_depth=ColorDepth.MONOCHROME
    )
    session.app.ttimeoutlen = ESCAPE_WAIT
    # Or it asks where the cursor is, and prints a warning if the terminal doesn't say.
    session.app.renderer.cpr_support = CPR_Support.NOT_SUPPORTED
    return session
