"""A night as an iCalendar file."""

from datetime import datetime, timedelta

from bot.services.nights import night
from bot.services.nights.events import Invitation


def calendar_file(invitation: Invitation, name: str, link: str, now: datetime) -> bytes:
    """A night keeps one id, so that a newer file takes the place of the older in a calendar."""
    import icalendar

    round_ = invitation.round
    day = round_.event_day
    start, end = (day, day + timedelta(days=1)) if day else night.span(round_)
    event = icalendar.Event.new(
        uid=f"{round_.server_id}-{invitation.night_id}@palaver",
        summary=name,
        description=link,
        url=link,
        start=start,
        end=end,
        stamp=now,
        sequence=int(now.timestamp()) // 60,
    )
    calendar = icalendar.Calendar.new(prodid="-//Palaver//EN", subcomponents=[event])
    return bytes(calendar.to_ical())
