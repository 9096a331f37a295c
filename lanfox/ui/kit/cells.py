"""Text measured in the terminal's cells, of which a character takes none, one or two."""

from prompt_toolkit.utils import get_cwidth


def width(text: str) -> int:
    # Character by character, because that is how prompt_toolkit places them.
    return len(text) if text.isascii() else sum(map(get_cwidth, text))


def head(text: str, cells: int) -> str:
    """The longest start of `text` that fits."""
    for index, character in enumerate(text):
        cells -= get_cwidth(character)
        if cells < 0:
            return text[:index]
    return text


def tail(text: str, cells: int) -> str:
    return head(text[::-1], cells)[::-1]


def fit(text: str, cells: int) -> str:
    return text if width(text) <= cells else head(text, cells - 1) + "…"


def fit_name(name: str, cells: int) -> str:
    """Cut from the middle, since it is the end that tells "Alexandra" from "Alexandra 2"."""
    if width(name) <= cells or cells < 6:
        return fit(name, cells)
    end = tail(name, max(2, cells // 4))
    return f"{head(name, cells - 1 - width(end))}…{end}"


def pad(text: str, cells: int) -> str:
    return text + " " * (cells - width(text))


def wrap(text: str, cells: int, indent: str = "") -> list[str]:
    """Break at spaces, or inside a word that is longer than a line. `indent` starts the later lines."""
    lines: list[str] = []
    cells = max(cells, len(indent) + 2)
    while width(text) > cells:
        line = head(text, cells)
        space = text.rfind(" ", len(indent) + 1, len(line) + 1)
        if space > len(line) // 2:
            line = text[:space]
        lines.append(line)
        text = indent + text[len(line) :].lstrip()
    return [*lines, text]
