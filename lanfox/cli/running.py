"""Running a command's event loop."""

import asyncio
import logging
import signal
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


def run(command: Coroutine[Any, Any, T]) -> T:
    """Being told to stop, or losing the terminal, tidies up as Ctrl-C does."""

    async def stoppable() -> T:
        task = asyncio.ensure_future(command)
        if sys.platform != "win32":
            for stop in (signal.SIGTERM, signal.SIGHUP):
                if signal.getsignal(stop) is not signal.SIG_IGN:  # as under nohup
                    asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
        return await task

    logging.getLogger().addHandler(logging.NullHandler())  # or libraries would log over the screen
    try:
        return asyncio.run(stoppable())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None
