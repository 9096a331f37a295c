"""A terminal emulator's cells, as a picture."""

from html import escape
from itertools import groupby

CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 12
_NAMES = ["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"]
_NORMAL = ["#1b1d23", "#d9483b", "#3a9e4a", "#c08a14", "#2a44a0", "#a652b8", "#1f9aa8", "#c9ccd3"]
_BRIGHT = ["#6b7280", "#ff6b5e", "#7fdc8a", "#ffdf6b", "#4f8cf5", "#d98ae8", "#9fe3ee", "#ffffff"]
_COLOURS = dict(zip(_NAMES + [f"bright{name}" for name in _NAMES], _NORMAL + _BRIGHT, strict=True))
_BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 0.5)}
DARK, LIGHT = ("#e4e6eb", "#16181d"), ("#1b1d23", "#ffffff")


def _colours(cell, scheme):
    ink, paper = _COLOURS.get(cell.fg, scheme[0]), _COLOURS.get(cell.bg, scheme[1])
    return (paper, ink) if cell.reverse else (ink, paper)


def _style(cell, scheme):
    flags = {'font-weight="bold"': cell.bold, 'font-style="italic"': cell.italics, 'opacity=".6"': cell.blink}
    return " ".join([f'fill="{_colours(cell, scheme)[0]}"', *(flag for flag, on in flags.items() if on)])


def to_svg(cells, scheme=DARK):
    width, height = len(cells[0]) * CELL_WIDTH + 2 * MARGIN, len(cells) * CELL_HEIGHT + 2 * MARGIN
    papers, texts = [], []
    for row, line in enumerate(cells):
        y, placed = MARGIN + row * CELL_HEIGHT, [(MARGIN + x * CELL_WIDTH, c) for x, c in enumerate(line)]
        for paper, group in groupby(placed, key=lambda pair: _colours(pair[1], scheme)[1]):
            run = list(group)
            if paper != scheme[1]:
                size = f'width="{len(run) * CELL_WIDTH}" height="{CELL_HEIGHT}"'
                papers.append(f'<rect x="{run[0][0]}" y="{y}" {size} fill="{paper}"/>')
        for cell, group in groupby(placed, key=lambda pair: pair[1]):
            if cell.data in _BLOCKS:  # a font leaves gaps between them
                (x, _), *rest = group
                top, rows = (round(share * CELL_HEIGHT) for share in _BLOCKS[cell.data])
                size = (
                    f'width="{(1 + len(rest)) * CELL_WIDTH}" height="{rows}"' + ' opacity=".5"' * cell.blink
                )
                papers.append(f'<rect x="{x}" y="{y + top}" {size} fill="{_colours(cell, scheme)[0]}"/>')
        inked = [(x, cell) for x, cell in placed if cell.data.strip() and cell.data not in _BLOCKS]
        for style, group in groupby(inked, key=lambda pair: _style(pair[1], scheme)):
            # Each character has its own place, so the grid holds in whichever font the reader has.
            spans = "".join(f'<tspan x="{x}">{escape(cell.data)}</tspan>' for x, cell in group)
            texts.append(f'<text y="{y + 14}" {style}>{spans}</text>')
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-size="15" shape-rendering="crispEdges" '
            'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">',
            f'<rect width="{width}" height="{height}" rx="8" fill="{scheme[1]}"/>',
            *papers,
            *texts,
            "</svg>\n",
        ]
    )
