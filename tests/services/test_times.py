from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from discord import Locale
from hypothesis import given
from hypothesis import strategies as st

from bot.asking import Question, answered
from bot.errors import NeedsTimeZone, Refusal
from bot.services.parsing.lengths import parse_length, say_length
from bot.services.parsing.times import parse_moment, read_moment
from bot.services.parsing.zones import parse_zone, tz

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
        ("friday", "2027-01-01 22:59"),
        ("tonight", "2027-01-01 22:59"),
        ("this weekend", "2027-01-03 22:59"),
        ("the twenty-first", "2027-01-21 22:59"),
        ("sunday eod", "2027-01-03 22:59"),
        ("15 Jan 27", "2027-01-15 22:59"),
        ("19.30", "2027-01-01 18:30"),
        ("19.10 20:00", "2027-10-19 18:00"),
        ("<t:1800000000:F>", "2027-01-15 08:00"),
        ("tonight at 8", "2027-01-01 19:00"),
        ("sat @ 7:30pm", "2027-01-02 18:30"),
        ("sat 7-10pm", "2027-01-02 18:00"),
        ("saturday midnight", "2027-01-02 23:00"),
        ("saturday night 1am", "2027-01-03 00:00"),
        ("January 8th, 2027 7:00 PM", "2027-01-08 18:00"),
        ("quarter to 8 pm", "2027-01-01 18:45"),
        ("in 3 days at 19:00", "2027-01-04 18:00"),
        ("an hour and a half", "2027-01-01 10:30"),
        ("4 july 7pm EST", "2027-07-04 23:00"),
        ("7pm PT on monday", "2027-01-05 03:00"),
        ("19:00 UTC+5:30", "2027-01-01 13:30"),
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
        ("monday morning", "time of day"),
        ("friday 7pm pizza", "“pizza”"),
        ("friday 19:00 20:00", "“20:00”"),
        ("friday or saturday", "“or saturday”"),
        ("christmas 19:00", "“christmas”"),
        ("thursday 8 jan", "two days"),
        ("31 feb", "not a date"),
        ("2-3 hours", "can't read"),
        ("9000 years", "too long"),
        ("viernes 20:00", "“viernes”"),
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


@pytest.mark.parametrize(
    ("locale", "typed", "meant"),
    [
        ("es-ES", "viernes 20:00", "01 20:00"),
        ("es-419", "3 días", "04 09:00"),
        ("es-ES", "mañana a las 8 de la tarde", "02 20:00"),
        ("es-ES", "mar 20:00", "05 20:00"),
        ("de", "Freitag 19 Uhr", "01 19:00"),
        ("de", "am Samstag um 19.30 Uhr", "02 19:30"),
        ("de", "saturday 7 am", "02 07:00"),
        ("fr", "demain à 20h30", "02 20:30"),
        ("pt-BR", "sábado às 20h", "02 20:00"),
        ("ru", "через 2 часа", "01 11:00"),
        ("ja", "明日の19時30分", "02 19:30"),
        ("ko", "토요일 오후 7시", "02 19:00"),
    ],
)
def test_a_member_may_type_in_the_language_of_their_discord(locale, typed, meant):
    assert f"{parse_moment(typed, FRIDAY_MORNING, 'UTC', locale=locale):%d %R}" == meant


def test_every_language_of_discord_has_a_vocabulary():
    for locale in Locale:
        with pytest.raises(Refusal, match="can't read"):
            parse_moment("qqq", FRIDAY_MORNING, "UTC", locale=locale.value)


@pytest.mark.parametrize("typed", ["midnight", "noon"])
@pytest.mark.parametrize("day", ["2027-01-31", "2027-02-28", "2027-12-31"])
def test_on_a_months_last_evening_the_next_one_is_meant(typed, day):
    evening = datetime.fromisoformat(f"{day}T20:00Z")
    hours = 4 if typed == "midnight" else 16
    assert parse_moment(typed, evening, "UTC") == evening + timedelta(hours=hours)


@pytest.mark.parametrize(
    ("typed", "label", "meant"),
    [
        ("saturday 7:30", "19:30", "01-02 19:30"),
        ("next sunday 10:00", "Sunday 10 January 2027", "01-10 10:00"),
        ("3/2 noon", "Tuesday 2 March 2027", "03-02 12:00"),
        ("20h30", "At 20:30", "01-01 20:30"),
        ("7pm IST", "Kolkata time", "01-01 13:30"),
    ],
)
def test_a_time_with_two_readings_is_asked_about(typed, label, meant):
    with pytest.raises(Question) as asked:
        parse_moment(typed, FRIDAY_MORNING, "UTC")
    with answered({str(asked.value): label}):
        assert f"{parse_moment(typed, FRIDAY_MORNING, 'UTC'):%m-%d %R}" == meant


def test_a_moment_keeps_its_parts():
    whole, timed = (read_moment(text, FRIDAY_MORNING, "Asia/Tokyo") for text in ("sun", "sun 6am"))
    assert (whole.day.day, whole.clock, whole.whole_day) == (3, None, True)
    assert (timed.day.day, timed.clock.hour, timed.whole_day) == (3, 6, False)


@pytest.mark.parametrize(
    ("typed", "hours_in_july"),
    [
        ("EST", -4),
        ("PST", -7),
        ("ET", -4),
        ("Central European Time", 2),
        ("UTC+2", 2),
        ("gmt -3:30", -3.5),
        ("Munich", 2),
        ("San Francisco", -7),
        ("Mumbai", 5.5),
        ("São Paulo", -3),
        ("Portland, Maine", -4),
        ("London, Ontario", -4),
        ("London, Ontario, Canada", -4),
        ("Perth, Scotland", 1),
        ("Japan", 9),
        ("Bath, UK", 1),
        ("München", 2),
    ],
)
def test_a_zone_is_the_one_meant(typed, hours_in_july):
    july = datetime(2027, 7, 1, tzinfo=tz(parse_zone(typed)))
    assert july.utcoffset() == timedelta(hours=hours_in_july)


def test_a_stored_abbreviation_keeps_summer_time_and_a_shared_name_is_asked_about():
    assert datetime(2027, 7, 1, tzinfo=tz("EST")).utcoffset() == timedelta(hours=-4)
    with pytest.raises(Question) as asked:
        parse_zone("Birmingham")
    assert asked.value.labels == ["London time", "Chicago time"]


@pytest.mark.parametrize(
    ("typed", "guess"), [("Paris, Ontario", "Toronto time"), ("Munich, Bavaria", "Berlin time")]
)
def test_a_place_that_is_only_half_known_is_confirmed(typed, guess):
    with pytest.raises(Question) as asked:
        parse_zone(typed)
    assert asked.value.labels[0] == guess


def test_half_seven_is_asked_about_where_it_may_be_half_past_six():
    with pytest.raises(Question) as asked:
        parse_moment("vrijdag half 7", datetime(2027, 1, 5, tzinfo=UTC), "UTC", locale="nl")
    assert asked.value.labels == ["6:30", "7:30"]


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [("2", 120), ("2.5", 150), ("2,5", 150), ("1:30", 90), ("90", 90), ("2½ hours", 150)],
)
def test_a_stay_without_a_unit_is_in_hours_unless_that_is_absurd(typed, minutes):
    assert parse_length(typed, bare_hours=True) == timedelta(minutes=minutes)


moments = st.datetimes(datetime(2027, 1, 2), datetime(2027, 12, 31)).map(  # noqa: DTZ001
    lambda moment: moment.replace(second=0, microsecond=0, tzinfo=UTC)
)
formats = st.sampled_from(
    ["%F %R", "%d %B %R", "%a, %b %d at %I:%M %p", "%d.%m.%Y %H.%M", "%I:%M%p on %d %b %Y"]
)


@given(moments, formats)
def test_a_moment_is_read_back_however_it_is_written(moment, form):
    assert parse_moment(f"{moment:{form}}", FRIDAY_MORNING, "UTC") == moment


@given(moments, formats, st.sampled_from(["pizza", "not", "45", "3pm", "or"]), st.booleans())
def test_nothing_that_is_left_over_is_ignored(moment, form, extra, first):
    typed = f"{extra} and {moment:{form}}" if first else f"{moment:{form}} and {extra}"
    with pytest.raises(Refusal):
        parse_moment(typed, FRIDAY_MORNING, "UTC")


@pytest.mark.parametrize(
    ("typed", "hours"), [("another hour", 1), ("two more days", 48), ("the day before", 24)]
)
def test_a_length_is_read_in_the_words_of_its_question(typed, hours):
    assert parse_length(typed) == timedelta(hours=hours)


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
