import calendar
from datetime import UTC, date, datetime, time
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.services.parsing.recurrence import Recurrence, parse

days = st.sets(st.integers(0, 6), min_size=1).map(sorted).map(tuple)
clocks = st.builds(time, st.integers(4, 23), st.integers(0, 59))
rules = st.builds(Recurrence, days, clocks, st.integers(1, 12)) | st.builds(
    Recurrence, days, clocks, places=st.sampled_from([(1,), (2,), (3,), (4,), (-2,), (-1,)])
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("every Friday 19:00", "every Friday at 19:00"),
        ("FRIDAYS at 7.30 p.m.", "every Friday at 19:30"),
        ("Friday night 7:30", "every Friday at 19:30"),
        ("20h30 each thurs", "every Thursday at 20:30"),
        ("every other Tuesday 7pm", "every other Tuesday at 19:00"),
        ("fortnightly on Sat, noon", "every other Saturday at 12:00"),
        ("every three weeks on wed 12am", "every 3 weeks on Wednesday at 00:00"),
        ("Tue & Fri 18:00", "every Tuesday and Friday at 18:00"),
        ("first Monday of the month 19:30", "the first Monday of the month at 19:30"),
        ("last Sunday 3pm", "the last Sunday of the month at 15:00"),
        ("1st and 3rd Monday 9:00", "the first and third Monday of the month at 09:00"),
        ("every Saturday 12 noon", "every Saturday at 12:00"),
        ("every Friday 7-10pm", "every Friday at 19:00"),
        ("sundays 11-1pm", "every Sunday at 11:00"),
        ("second last Friday 19:00", "the second last Friday of the month at 19:00"),
        ("the second and last Friday 7pm", "the second and last Friday of the month at 19:00"),
        ("every weekday 12:30", "every weekday at 12:30"),
        ("Mon-Fri 12:00", "every weekday at 12:00"),
        ("daily 9am", "every day at 09:00"),
        ("weekends except sunday 10am", "every Saturday at 10:00"),
        ("Friday 19:00 EST", "every Friday at 19:00"),
        ("Friday midnight", "every Friday at 23:59"),
        ("15th of every month 7pm", "the 15th of the month at 19:00"),
    ],
)
def test_a_schedule_is_read_as_people_type_it(typed, meant):
    assert str(parse(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("every Friday", "time of day"),
        ("every Friday at 7", "time of day"),
        ("Friday 19:00 or 20:00", "can't read"),
        ("Friday 25:00", "no such time"),
        ("every Friday 7pm 3", "“3”"),
        ("Friday 7pm and Saturday 3pm", "“saturday 3 pm”"),
        ("every Friday and every other Saturday 7pm", "can't read"),
        ("every other day 8pm", "1 to 12"),
        ("31st of the month 7pm", "Not every month"),
        ("fifth Friday 19:00", "can't read"),
        ("every second Tuesday 19:00", "two things"),
        ("monthly on Friday 19:00", "which one"),
        ("every 0 weeks on Friday 19:00", "1 to 12"),
        ("first Monday of every other month 19:00", "1 to 12"),
        ("Friday " * 100, "too long"),
    ],
)
def test_an_unclear_schedule_is_refused_with_advice(typed, advice):
    with pytest.raises(Refusal, match=advice):
        parse(typed)


@given(rules | st.builds(Recurrence, st.just(()), clocks, places=st.tuples(st.integers(1, 28))))
def test_a_schedule_reads_back_from_its_own_words(rule):
    assert parse(str(rule)) == rule


@given(
    days, st.times(), st.sampled_from(["every {}", "every other {}", "the last {} of the month"])
)
def test_the_words_that_the_first_release_stored_are_still_read(weekdays, clock, form):
    names = " and ".join(calendar.day_name[day] for day in weekdays)
    rule = parse(f"{form.format(names)} at {clock:%H:%M}")
    assert (rule.weekdays, rule.clock) == (weekdays, time(clock.hour, clock.minute))


@given(rules, st.sampled_from(["Europe/Berlin", "America/New_York", "Australia/Lord_Howe"]))
def test_dates_keep_their_weekday_and_clock_time_all_year(rule, zone):
    start = datetime(2030, 1, 1, tzinfo=UTC)
    moments = list(islice(rule.after(start, start.date(), zone), 60))
    assert all(earlier < later for earlier, later in pairwise([start, *moments]))
    for local in (moment.astimezone(ZoneInfo(zone)) for moment in moments):
        assert (local.weekday() in rule.weekdays, local.time()) == (True, rule.clock)


def test_a_time_that_the_clocks_skip_or_repeat_comes_once():
    def first_two(day):
        start = datetime.combine(day, time(), UTC)
        moments = parse("Sunday 02:30").after(start, day, "Europe/Berlin")
        return [
            f"{each.astimezone(ZoneInfo('Europe/Berlin')):%d %H:%M}" for each in islice(moments, 2)
        ]

    assert first_two(date(2030, 3, 30)) == ["31 03:30", "07 02:30"]
    assert first_two(date(2030, 10, 26)) == ["27 02:30", "03 02:30"]
