from string import ascii_uppercase, digits

import pytest

from lanfox.ui.kit import font, large
from lanfox.ui.kit.canvas import Sheet


def written(text, width, height, ascii_only=False):
    sheet = Sheet(width, height, ascii_only)
    large.write(sheet.canvas, text)
    return [line.rstrip() for line in sheet.lines()]


def test_type_is_as_large_as_it_fits():
    assert written("Hi", 7, 3) == ["▄ ▄ ▄▄▄", "█▄█  █", "█ █ ▄█▄"]
    assert written("Hi", 14, 6)[1:4] == ["██  ██  ██████", "██  ██    ██", "██████    ██"]
    assert written("Hi", 6, 3) == ["", "  Hi", ""]


def test_no_two_letters_or_digits_look_alike():
    characters = ascii_uppercase + digits + "ÀÁÂÄÉÈÑÖÜŠ"
    assert len(set(map(font.spell, characters)) - {None}) == len(characters)


@pytest.mark.parametrize("name", ["山田", "Наташа", "محمد", "Nguyễn", "Çelik", "Ada🦊", "a_b"])
def test_a_word_that_the_font_lacks_puts_the_whole_text_in_ordinary_type(name):
    assert [line.strip() for line in written(f"{name} wins", 60, 3)] == ["", f"{name} wins", ""]


def test_a_group_has_the_scale_of_its_longest():
    canvas = Sheet(20, 6).canvas
    assert [large.scale_for(canvas, "Hi", other) for other in ("Al", "Ada", "山田")] == [2, 1, 0]


@pytest.mark.parametrize(("now", "page"), [(0, ["one two", "three ▸"]), (4, ["four", "five"])])
def test_text_that_is_too_long_even_in_ordinary_type_has_pages(now, page, monkeypatch):
    monkeypatch.setattr("lanfox.ui.kit.paging.monotonic", lambda: now)
    assert [line.strip() for line in written("one two three four five", 9, 2)] == page


def test_ascii_has_whole_blocks_or_ordinary_type():
    assert written("Hi", 7, 3, ascii_only=True) == ["", "  Hi", ""]
    assert set("".join(written("Hi", 21, 9, ascii_only=True))) == {"#", " "}
