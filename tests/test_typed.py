"""Whatever is typed gets a value or a plain refusal, and never a crash."""

import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from lanfox.actions import Action
from lanfox.errors import LanfoxError
from lanfox.games import GAMES, find_game
from lanfox.net.address import Address
from lanfox.text import MAX_NAME, are_valid_names, clean, distinct_names, is_safe, is_spelling, match
from lanfox.ui.headless.json_lines import read_action

AWKWARD = ["J", "j", "\uff9e\u030c", " ", " 2", "ß", "x" * 15, "pass", "\u200b", "\x1b", "²", "٣", "-", ":"]
PIECES = [*AWKWARD, "fox", "hen", ",", "2", "9" * 30, "0", ".", "[", "]", "%", "all"]
TEXT = st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
SETTINGS = [setting for game in GAMES.values() for setting in game.settings]
KEYS = st.sampled_from(["id", "choose", "say", "point", "clock", "set", "to", "game", "stay", "add_player"])
VALUES = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | TEXT, st.lists, max_leaves=3)


@given(TEXT)
def test_clean_text_is_safe_and_stays_as_it_is(typed):
    assert is_safe(shown := clean(typed)) and clean(shown) == shown


@given(st.lists(TEXT, max_size=64))
def test_names_that_are_handed_out_are_valid_and_are_what_was_asked_for(typed):
    wanted = [clean(name, MAX_NAME) or "Player" for name in typed]
    names = distinct_names(wanted)
    assert are_valid_names(names) and all(map(is_spelling, names, wanted))
    assert [match(f" {name} ", names) for name in names] == names


@given(st.sampled_from(SETTINGS), TEXT)
def test_a_setting_is_refused_or_has_one_spelling(setting, typed):
    try:
        tidy = setting.tidy(typed)
    except LanfoxError as refusal:
        assert is_safe(str(refusal))
    else:
        assert setting.tidy(tidy) == tidy


@given(st.sampled_from(SETTINGS), st.data())
def test_case_and_spaces_change_no_setting(setting, data):
    value = data.draw(st.sampled_from(list(setting.suggestions)))
    typed = data.draw(st.sampled_from([value.upper(), value.title(), f" {value}\t", f"\ufeff{value}\xa0"]))
    assert setting.tidy(typed) == setting.tidy(value)


@given(TEXT)
def test_an_address_is_refused_or_reads_back(typed):
    with suppress(LanfoxError):
        find_game(typed)
    try:
        address = Address.parse(typed)
    except LanfoxError as refusal:
        assert is_safe(str(refusal))
    else:
        assert Address.parse(str(address)) == address


@given(TEXT | st.dictionaries(KEYS, VALUES, max_size=3).map(json.dumps))
def test_a_json_line_is_an_action_or_refused(line):
    try:
        assert isinstance(read_action(line), Action)
    except LanfoxError as refusal:
        assert is_safe(str(refusal))
