"""The standard streams: making them safe to use, and telling what they can show."""

import io
import os
import sys


def prepare() -> None:
    # A stream that was closed would otherwise share its number with the next file or socket that we open.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", line_buffering=True)  # names take any script


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
