import pytest
from hypothesis import given
from hypothesis import strategies as st

from lanfox.durations import duration, read_duration
from lanfox.errors import UsageError

TWO_HOURS = range(7201)
SPELLINGS = {
    0: ["0", "0s", "0:00", "off", "None", "no timer"],
    30: [".5m", "0:30", "30 secs"],
    90: [
        *["90", " 90 S. ", "90 seconds", "90.0", "９０", "９０ｓ。", "٩٠", "1:30", "１：３０", "01:30 min"],
        *["1m30", "1.5m", "1,5 min", "1 minute and 30 seconds", "1 min, 30 s", "1 min. 30 sec.", "'90 s'"],
    ],
    3600: ["3600", "1h", "1 HR", "60 minutes", "60:00", "1:00:00"],
    3630: ["1h30s", "1:00:30", "1h 0m 30"],
    5400: ["1h30", "1.5 hours", "1 hour and 30 minutes", "1:30:00"],
}


@pytest.mark.parametrize(("typed", "seconds"), [(t, s) for s, each in SPELLINGS.items() for t in each])
def test_a_time_is_understood_as_people_type_it(typed, seconds):
    assert read_duration(typed, TWO_HOURS) == seconds


@pytest.mark.parametrize(
    "typed",
    [
        *["", ".", "m", "soon", "-5", "7201", "1.30", "0.5s", "1:90", "2:", "1,000", "1e2", "5ms", "1d"],
        *["1 2", "1m 1m", "30s 1m", "1:30 h", "9" * 5000],
    ],
    ids=lambda typed: typed[:9],
)
def test_what_is_no_time_says_so(typed):
    with pytest.raises(UsageError, match=r"is not a time from 1 second to 2 hours\. .* or 0 "):
        read_duration(typed, TWO_HOURS)


@pytest.mark.parametrize("typed", ["0", "off", "9s", "10m 1s"])
def test_a_refusal_gives_the_limits_and_offers_0_only_where_it_is_allowed(typed):
    with pytest.raises(UsageError, match=r"from 10 seconds to 10 minutes. Type it like 45s or 3m.$"):
        read_duration(typed, range(10, 601))


def test_times_are_written_in_words():
    assert [duration(seconds) for seconds in (1, 60, 90, 150, 3600)] == [
        *("1 second", "1 minute", "90 seconds", "2 minutes and 30 seconds", "1 hour")
    ]


@given(st.integers(0, TWO_HOURS[-1]))
def test_what_is_written_reads_back(seconds):
    assert read_duration(duration(seconds), TWO_HOURS) == seconds
