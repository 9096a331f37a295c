import ast
from pathlib import Path
from random import Random

import pytest

import lanfox.ui
from lanfox import cells
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Sheet


def test_a_part_clips_and_never_shows_half_a_wide_character():
    sheet = Sheet(8, 2)
    sheet.canvas.part(1, 0, 5, 1).art(0, 0, ["山田太郎", "below"])
    assert sheet.lines() == [" 山田   ", " " * 8]


def test_every_line_keeps_its_width_whatever_is_drawn_over_what():
    random, sheet = Random(1), Sheet(11, 1)
    for _ in range(2000):
        text = "".join(random.choices(["a", "山", "e\u0301", "\u0301", "🦊", "❤\ufe0f", " "], k=3))
        sheet.canvas.part(random.randrange(11), 0, random.randrange(9)).put(random.randrange(-3, 6), 0, text)
        assert cells.width(sheet.lines()[0]) == 11


def test_escapes_and_direction_overrides_are_not_drawn():
    sheet = Sheet(12, 1)
    sheet.canvas.put(0, 0, "a\x1b[2Jb\u202ec\x9b\n")
    assert sheet.lines()[0].rstrip() == "a[2Jbc"


def test_every_character_that_a_screen_draws_has_an_ascii_twin():
    sources = Path(lanfox.ui.__file__).parent.rglob("*.py")
    nodes = [node for source in sources for node in ast.walk(ast.parse(source.read_text("utf-8")))]
    drawn = {c for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str) for c in n.value}
    assert "╭" in drawn
    assert {c for c in drawn if cells.width(c) and not c.translate(theme.TO_ASCII).isascii()} == set()


@pytest.mark.parametrize("room", range(2, 30))
def test_wrapping_fits_and_loses_nothing(room):
    text = "A 山田太郎と鈴木花子 and /a/very/long/path/with/no/spaces, too"
    lines = cells.wrap(text, room)
    assert max(map(cells.width, lines)) <= room
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_a_shortened_name_keeps_the_end_that_tells_it_apart():
    assert cells.fit_name("Alexandra the Great 2", 10) == "Alexand… 2"
    assert cells.fit_name("山田太郎と鈴木花子 2", 10) == "山田太… 2"


@pytest.mark.parametrize(
    ("text", "drawn", "width"),
    [
        ("👨\u200d👩\u200d👧", "👨👩👧", 6),
        ("❤\ufe0f\u200d🔥", "❤🔥", 3),
        ("👍🏽", "👍", 2),
        ("🇯🇵", "JP", 2),
        ("1\ufe0f\u20e3", "1", 1),
        ("राहुल", "राहुल", 4),
        ("می\u200cرود", "می\u200cرود", 5),
        ("क्\u200dष", "क्\u200dष", 2),
    ],
)
def test_compound_emoji_are_drawn_as_their_parts_and_scripts_keep_their_joiners(text, drawn, width):
    sheet = Sheet(10, 1)
    assert sheet.canvas.put(0, 0, text) == cells.width(text) == width
    assert sheet.lines()[0].rstrip() == drawn


def test_a_long_path_breaks_after_a_slash():
    assert cells.wrap("See /games/transcripts/one.transcript", 30) == [
        "See /games/transcripts/",
        "one.transcript",
    ]
