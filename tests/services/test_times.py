from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import NeedsTimeZone, Refusal
from bot.services.parsing.times import parse_length, parse_moment, parse_zone, say_length

FRIDAY_MORNING = datetime(2027, 1, 1, 9, tzinfo=UTC)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("10m", "2027-01-01 09:10"),
        ("1h30", "2027-01-01 10:30"),
        ("In 2 Hours", "2027-01-01 11:00"),
        ("2d", "2027-01-03 09:00"),
        ("friday 19:00", "2027-01-01 18:00"),
        ("next friday at 7pm", "2027-01-08 18:00"),
        ("friday 8 jan 19:00", "2027-01-08 18:00"),
        ("9:30", "2027-01-02 08:30"),
        ("tonight 20:00", "2027-01-01 19:00"),
        ("13/02/2027 18:00", "2027-02-13 17:00"),
        ("2027-02-01 18:00", "2027-02-01 17:00"),
        ("28 march 19:00", "2027-03-28 17:00"),
    ],
)
def test_times_are_read_as_people_mean_them(typed, meant):
    assert f"{parse_moment(typed, FRIDAY_MORNING, 'Europe/Berlin'):%F %R}" == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("banana", "can't read"),
        ("5", "can't read"),
        ("fri 0001", "can't read"),
        ("monday", "time of day"),
        ("01/02/2027 18:00", "either of two dates"),
        ("yesterday 10:00", "already passed"),
    ],
)
def test_a_time_that_is_unclear_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_moment(typed, FRIDAY_MORNING, "Europe/Berlin")


def test_only_a_clock_time_without_a_zone_of_its_own_needs_one():
    assert parse_moment("19:00 CET", FRIDAY_MORNING, None).hour == 18
    assert parse_moment("tomorrow", FRIDAY_MORNING, None).day == 2
    with pytest.raises(NeedsTimeZone):
        parse_moment("19:00", FRIDAY_MORNING, None)
    assert parse_zone(" new YORK") == parse_zone("America/New_York") == "America/New_York"


@given(st.integers(0, 100_000))
def test_a_length_that_the_bot_says_is_read_back_the_same(minutes):
    assert parse_length(say_length(timedelta(minutes=minutes))) == timedelta(minutes=minutes)


WORDS = [
    "9999",
    "0",
    "19",
    ":",
    "30",
    "/",
    "-",
    ".",
    " ",
    "years",
    "m",
    "pm",
    "fri",
    "feb",
    "+",
    "é",
]


@given(st.lists(st.sampled_from(WORDS), max_size=8).map("".join) | st.text(max_size=80))
def test_any_text_gives_a_future_time_or_a_refusal(typed):
    with suppress(Refusal):
        assert parse_moment(typed, FRIDAY_MORNING, "Pacific/Auckland") > FRIDAY_MORNING
