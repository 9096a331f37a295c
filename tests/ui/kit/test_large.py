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
def test_a_word_that_the_font_lacks_keeps_its_own_spelling_beside_large_ones(name):
    top, middle, _ = written(f"{name} wins", 40, 3)
    assert f"┃ {name} ┃" in middle and "▄" in top


def test_text_that_is_too_long_even_in_ordinary_type_is_marked_as_cut():
    assert written("one two three four five", 9, 2) == [" one two", "three fo…"]


def test_ascii_has_whole_blocks_or_ordinary_type():
    assert written("Hi", 7, 3, ascii_only=True) == ["", "  Hi", ""]
    assert set("".join(written("Hi", 21, 9, ascii_only=True))) == {"#", " "}
