from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.asking import Question, answered
from bot.errors import NeedsTimeZone, Refusal
from bot.services.parsing.slots import read_slots

TUESDAY = datetime(2027, 1, 5, 9, tzinfo=UTC)
BERLIN = "Europe/Berlin"


def read(typed, now=TUESDAY, locale="en-US"):
    """Such as "8.1 19:00, 9.1"."""
    return ", ".join(
        f"{each.day.day}.{each.day.month}" + ("" if each.whole_day else f" {each.clock:%R}")
        for each in read_slots(typed, now, BERLIN, locale).moments
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Fri, Sat or Sun 19:00", "8.1 19:00, 9.1 19:00, 10.1 19:00"),
        ("27–30 March", "27.3, 28.3, 29.3, 30.3"),
        ("fri/sat @ 7:30pm", "8.1 19:30, 9.1 19:30"),
        ("sat 2pm or 6pm, sun 11am", "9.1 14:00, 9.1 18:00, 10.1 11:00"),
        ("7 or 8pm on friday", "8.1 19:00, 8.1 20:00"),
        ("19:00 fri, 15:00 sat", "8.1 19:00, 9.1 15:00"),
        ("friday evening at 7 or 8", "8.1 19:00, 8.1 20:00"),
        ("sat 7-10pm or sun 2-5pm", "9.1 19:00, 10.1 14:00"),
        ("Jan 8, 9, 15 at 7pm", "8.1 19:00, 9.1 19:00, 15.1 19:00"),
        ("March 30 - April 2", "30.3, 31.3, 1.4, 2.4"),
        ("Friday, January 8th, 2027 7:00 PM; Saturday, January 9th 3 PM", "8.1 19:00, 9.1 15:00"),
        ("Fri 8 - Sun 10 Jan", "8.1, 9.1, 10.1"),
        ("1/15, 1/16", "15.1, 16.1"),
        ("15.-17.1.", "15.1, 16.1, 17.1"),
        ("the 12th, 14th or 19th", "12.1, 14.1, 19.1"),
        ("1-7 january", "5.1, 6.1, 7.1"),
        ("this weekend or next", "9.1, 10.1, 16.1, 17.1"),
        ("the weekend of 17 jan", "16.1, 17.1"),
        ("the next 3 fridays", "8.1, 15.1, 22.1"),
        ("fridays in march", "5.3, 12.3, 19.3, 26.3"),
        ("next week except wed and the weekend", "11.1, 12.1, 14.1, 15.1"),
        ("next week: mon 18:00, tue 19:00", "11.1 18:00, 12.1 19:00"),
        ("mon or thu this week or next week", "7.1, 11.1, 14.1"),
        ("weekends between 15 jan and 24 jan", "16.1, 17.1, 23.1, 24.1"),
        ("5-6 feb 18:00, 12-13 feb 19:00", "5.2 18:00, 6.2 18:00, 12.2 19:00, 13.2 19:00"),
        ("1. Fri 19:00\n2. Sat 20:00", "8.1 19:00, 9.1 20:00"),
        ("sat all day or sun 3pm", "9.1, 10.1 15:00"),
        ("27 march for 3 days", "27.3, 28.3, 29.3"),
        ("tue and thu 18:00 for a week starting 1 feb", "2.2 18:00, 4.2 18:00"),
        ("fri or friday or 8 jan", "8.1"),
        ("fridays in january except this friday", "15.1, 22.1, 29.1"),
        ("fri or sat for the next 2 weeks except fri next week", "8.1, 9.1, 16.1"),
        ("fri or sat 7pm or 8pm except fri 8pm", "8.1 19:00, 9.1 19:00, 9.1 20:00"),
        ("sat or sun 10am or 7pm, not sunday morning", "9.1 10:00, 9.1 19:00, 10.1 19:00"),
        ("fri-sun other than sat", "8.1, 10.1"),
        ("weekends in feb except 13 and 14", "6.2, 7.2, 20.2, 21.2, 27.2, 28.2"),
        ("not fri, any other day next week", "11.1, 12.1, 13.1, 14.1, 16.1, 17.1"),
        ("fri-sun except sat 7pm", "8.1 19:00, 10.1 19:00"),
        ("next week without wed, sat and sun", "11.1, 12.1, 14.1, 15.1"),
        ("weekdays except wed next week", "11.1, 12.1, 14.1, 15.1"),
        ("fridays in jan except 8 jan, 11-16 jan", "22.1, 29.1"),
        ("fridays in march except the 12th", "5.3, 19.3, 26.3"),
        ("fridays in march except the last friday", "5.3, 12.3, 19.3"),
        ("first weekend of march", "6.3, 7.3"),
        ("first weekend in may or august", "1.5, 2.5, 7.8, 8.8"),
        ("last Friday of the month 7pm", "29.1 19:00"),
        ("first monday of the month", "1.2"),
        ("1st and 3rd fri of next month", "5.2, 19.2"),
        ("last friday of march, first sat or sun of april", "26.3, 3.4, 4.4"),
        ("fri 19:00 in the last week of march", "26.3 19:00"),
        ("last two weekends of may", "22.5, 23.5, 29.5, 30.5"),
        ("every other friday until 1 march", "8.1, 22.1, 5.2, 19.2"),
        ("every other day next week", "11.1, 13.1, 15.1, 17.1"),
        ("every other weekday next week", "11.1, 13.1, 15.1"),
        ("last weekday of february", "26.2"),
        (
            "weekdays every other week in february",
            "1.2, 2.2, 3.2, 4.2, 5.2, 15.2, 16.2, 17.2, 18.2, 19.2",
        ),
        ("sat or sun in two weeks", "23.1, 24.1"),
        ("fri evening at half seven", "8.1 19:30"),
    ],
)
def test_dates_are_read_as_people_mean_them(typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    ("locale", "typed", "meant"),
    [
        ("de", "Fr oder Sa 20 Uhr nächste Woche", "15.1 20:00, 16.1 20:00"),
        ("es-ES", "del 27 al 29 de marzo", "27.3, 28.3, 29.3"),
        ("fr", "vendredi ou samedi à 20h30", "8.1 20:30, 9.1 20:30"),
        ("de", "Freitag halb acht abends", "8.1 19:30"),
        ("ja", "3月27日、3月28日", "27.3, 28.3"),
    ],
)
def test_dates_are_read_in_the_members_language(locale, typed, meant):
    assert read(typed, locale=locale) == meant


def test_weekdays_in_their_order_fall_in_one_week():
    assert read("Fri, Sat or Sun", TUESDAY + timedelta(days=4)) == "15.1, 16.1, 17.1"
    assert read("this weekend", TUESDAY + timedelta(days=4)) == "9.1, 10.1"


@pytest.mark.parametrize(
    ("typed", "answer", "meant"),
    [
        ("Fri 19:00 or Sat", "All day", "8.1 19:00, 9.1"),
        ("8/2, 9/2, 10/2", "2 August", "2.8, 2.9, 2.10"),
        ("fri 8 or sat 9", "The day of the month", "8.1, 9.1"),
        ("next fri or sat", "Friday 15 January 2027", "15.1, 16.1"),
        ("fri or sat evening", "19:30", "8.1 19:30, 9.1 19:30"),
        ("every tuesday", "2 weeks", "12.1, 19.1"),
        ("fridays in january except next friday", "Friday 15 January 2027", "8.1, 22.1, 29.1"),
        ("fri or sat for 2 weeks except this fri and sat", "Only that once", "15.1, 16.1"),
        ("except wed, weekdays next week", "Offer it", "11.1, 12.1, 14.1, 15.1"),
        ("not fri, sat or sun next week", "Leave it out", "11.1, 12.1, 13.1, 14.1"),
        ("every other friday", "6 weeks", "8.1, 22.1, 5.2"),
        ("fridays every three weeks", "6 weeks", "8.1, 29.1"),
        ("last friday of every month", "3 months", "29.1, 26.2, 26.3"),
        ("in two weeks", "Only Tuesday 19 January", "19.1"),
        ("monday in 2 weeks", "The week of Monday 25 January", "25.1"),
        ("fri half 9", "21:30", "8.1 21:30"),
    ],
)
def test_one_question_settles_a_doubt(typed, answer, meant):
    with pytest.raises(Question) as asked:
        read(typed)
    with answered({str(asked.value): answer}):
        assert read(typed) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("fri or sat at the pub", "“pub”"),
        ("fri before 6pm", "“before”"),
        ("last friday", "which month"),
        ("fridays in march except the first", "not among its dates"),
        ("weekdays except wed; sat", "To offer it, put it before"),
        ("mon-fri 7pm except wed 8pm", "which time goes"),
        ("mon-fri 7pm except wed, sat 2pm", "which time goes"),
        ("this weekend except sunday morning", "which time goes"),
        ("fridays after 15 jan", "needs a last day"),
        ("27 march 18:00 for 3 days", "a date and a period"),
        ("19:00", "can't read"),
        ("march", "31 dates"),
        ("1, 8 january", "already passed"),
        ("30-27 march", "ends before it starts"),
        ("fri 9 jan", "another weekday"),
        ("fri 7pm EST or sat 7pm CET", "one zone"),
        ("fri, " * 300, "too long"),
    ],
)
def test_what_is_not_wholly_understood_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


def test_times_keep_to_the_clock_when_it_changes():
    slots = read_slots(
        "weekdays 18:00 for the next two weeks", TUESDAY.replace(month=3, day=21), BERLIN
    )
    assert [each.at.hour for each in slots.moments] == [17] * 5 + [16] * 5


@pytest.mark.parametrize(
    ("typed", "zone", "hours"),
    [("28 March", BERLIN, 23), ("31 October", BERLIN, 25), ("3 April", "America/Santiago", 25)],
)
def test_a_whole_day_is_as_long_as_the_clocks_make_it(typed, zone, hours):
    [day] = read_slots(typed, TUESDAY, zone).moments
    assert day.at - day.start == timedelta(hours=hours, minutes=-1)


def test_only_dates_of_whole_days_need_no_zone():
    assert len(read_slots("27–30 March", TUESDAY, None).moments) == 4
    assert read_slots("fri or sat 7pm EST", TUESDAY, None).zone == "America/New_York"
    for typed in ("27–30 March 19:30", "27 March 19.30", "today or tomorrow"):
        with pytest.raises(NeedsTimeZone):
            read_slots(typed, TUESDAY, None)


@settings(max_examples=100)
@given(
    st.sets(st.dates(date(2027, 1, 6), date(2027, 11, 30)), min_size=1, max_size=25),
    st.sampled_from(["%d %b", "%a %d %B", "%B %d", "%A, %b %d, %Y", "%Y-%m-%d", "%d.%m."]),
    st.sampled_from([", ", " or ", "\n", "; ", " / "]),
    st.sampled_from([("", None), (" 19:30", time(19, 30)), (" at 7pm", time(19))]),
    st.booleans(),
)
def test_any_dates_written_out_are_read_back(days, form, joint, clock, on_each):
    said, at = clock
    typed = joint.join(f"{day:{form}}{said * on_each}" for day in days) + said * (not on_each)
    moments = read_slots(typed, TUESDAY, BERLIN).moments
    assert [(each.day, each.clock) for each in moments] == [(day, at) for day in sorted(days)]


WORDS = (
    "fri sat weekdays weekend next this week month march 0 8 27 31 99 8th 8/1 15.1. 2027 19:00 7pm "
    "- to or , except every day evening tomorrow for of until 9999-01-01 noon first last other in "
    "the 2 half"
)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=7))
def test_any_text_is_refused_or_gives_dates_that_can_be_offered(words):
    with suppress(Refusal):
        moments = read_slots(" ".join(words), TUESDAY, BERLIN).moments
        assert 1 <= len(set(moments)) == len(moments) <= 25
        assert all(each.at > TUESDAY for each in moments)
