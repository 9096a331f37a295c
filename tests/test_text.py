import pytest

from lanfox.text import MAX_NAME, clean, distinct_names, is_safe, listed, match


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  two \t words\r\n", "two words"),
        ("\x1b[2Jhi\x9b", "[2Jhi"),
        ("a\u202eb\u2066c\u200fd\ufeff", "abcd"),
        ("e\u0301", "é"),
        ("x" + "\u0336" * 50, "x" + "\u0336" * 4),
        ("می\u200cخواهم 狐 हिन्दी", "می\u200cخواهم 狐 हिन्दी"),
        ("half \ud83d pair", "half pair"),
    ],
)
def test_cleaning(typed, shown):
    assert clean(typed) == shown
    assert is_safe(shown) and clean(shown) == shown


def test_names_are_told_apart():
    wanted = ["Ada", "ada ", "Ａｄａ", "Ada 2", "", "Nobody", "x" * 40, "x" * 40]
    names = distinct_names(wanted)
    assert names[:6] == ["Ada", "ada 2", "Ａｄａ 3", "Ada 2 2", "Player", "Nobody 2"]
    assert names[6:] == ["x" * MAX_NAME, "x" * (MAX_NAME - 3) + " 2"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [(" ADA", "Ada"), ("ada 2", "Ada 2"), ("b", "Ben"), ("a", None), ("", None), ("Cy", None)],
)
def test_matching(typed, found):
    assert match(typed, ["Ada", "Ada 2", "Ben"]) == found


@pytest.mark.parametrize(
    ("typed", "options", "found"),
    [
        ("jose", "José Ben", "José"),
        ("jose", "José Jose", "Jose"),
        ("JOSÉ", "José Jose", "José"),
        ("jose", "José Joseph", "José"),
        ("jose", "José Josè", None),
        ("em", "Émile Ben", "Émile"),
        ("ém", "Émile Emma", "Émile"),
        ("nuñez", "Núñez Ben", "Núñez"),
        ("soren", "Søren Ben", "Søren"),
        ("lukasz", "Łukasz Ben", "Łukasz"),
        ("isik", "Işık Ben", "Işık"),
        ("duc", "Đức Ben", "Đức"),
        ("o'neil", "O’Neil Ben", "O’Neil"),
        ("かき", "がき Ben", None),
        ("하", "한 Ben", None),
        ("\u0301", "Ben", None),
    ],
)
def test_accents_are_forgiven_when_just_one_fits(typed, options, found):
    assert match(typed, options.split()) == found


def test_lists():
    assert [listed("abc"[:size]) for size in range(4)] == ["", "a", "a and b", "a, b and c"]
