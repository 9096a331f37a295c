"""The `lanfox` command. Whatever goes wrong, it ends with one sentence and a status of 0, 1 or 2.

Each command imports what it needs as it runs, so that none waits for another's libraries.
"""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from lanfox import __version__
from lanfox.cli import console
from lanfox.errors import LanfoxError, UsageError

# Objects made between two looks for garbage. With the usual 700, 7% of a start goes on looking.
COLLECT_EVERY = 20_000


def main(typed: Sequence[str] | None = None) -> int:
    typed = sys.argv[1:] if typed is None else typed
    gc.set_threshold(COLLECT_EVERY)
    try:
        console.prepare()
        status = _run(typed)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # whoever was reading has gone, so there is nobody to tell
        status = 1
    except KeyboardInterrupt:
        status = _fail("Interrupted.", 1, typed)
    except LanfoxError as error:
        status = _fail(str(error), 2 if isinstance(error, UsageError) else 1, typed)
    except Exception as error:
        status = _fail(_report_crash(error), 1, typed)
    try:
        sys.stdout.flush()
    except OSError:  # or Python would complain of it again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return status


def _run(typed: Sequence[str]) -> int:
    from lanfox.cli.arguments import parse

    arguments = parse(typed)
    return arguments.run(arguments) or 0


def _fail(sentence: str, status: int, typed: Sequence[str]) -> int:
    with suppress(OSError):
        print(sentence, file=sys.stderr)
        if "--json" in typed:
            from lanfox.events import Error
            from lanfox.ui.json_lines import write

            write(Error(sentence))
    return status


def _report_crash(error: Exception) -> str:
    import traceback

    from lanfox.storage.folder import data_folder

    if isinstance(error, OSError) and error.strerror:
        where = f" ({error.filename})" if error.filename else ""
        return f"lanfox had to stop: {error.strerror.lower()}{where}."
    sentence = f"lanfox hit a bug ({type(error).__name__})"
    with suppress(OSError, LanfoxError):
        report = data_folder() / "crash.txt"
        report.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        heading = f"lanfox {__version__}, Python {sys.version} on {sys.platform}\n"
        report.write_text(heading + "".join(traceback.format_exception(error)), "utf-8", "backslashreplace")
        sentence += f", and wrote the details to {report}"
    return f"{sentence}."
