"""What is said of the night itself: when it is, who is coming, and the one reminder."""

from collections.abc import Iterable
from datetime import date, datetime

from discord.utils import TimestampStyle, format_dt

from bot.chat.parts import GREY, Panel, Part, Piece, action, button
from bot.chat.text import bold, clip, count, fit, listing, mentions, plain
from bot.services.clubs.company import Company
from bot.services.dates.opening import TOPIC
from bot.services.nights.night import has_night
from bot.store.rounds import Option, Participant, Round, State
from config.kinds import Kind


def time_of(round_: Round, style: TimestampStyle = "F") -> str:
    return say_time(
        round_.event_at or round_.settled_at or round_.closes_at, round_.event_day, style
    )


def say_time(at: datetime, day: date | None, style: TimestampStyle = "F") -> str:
    """A whole day is written out, since a timestamp would be another day in another zone."""
    return f"{day:%A} {day.day} {day:%B %Y}" if day else format_dt(at, style)


def name_of(round_: Round) -> str:
    """For a calendar, where no Markdown is read."""
    picks = listing(option.label for option in round_.winners)
    if not picks:  # The question that stands in for a topic is no name.
        return clip(
            round_.topic if round_.topic != TOPIC else round_.club.name or "Get-together", 100
        )
    return clip(f"{round_.club.name}: {picks}" if round_.club.name else picks, 100)


def link_to(round_: Round) -> str:
    card = round_.post("card")
    channel = f"https://discord.com/channels/{round_.server_id}/{round_.channel_id}"
    return f"{channel}/{card.message_id}" if card and card.message_id else channel


def names(people: Iterable[Participant], most: int = 300) -> str:
    return fit(
        sorted((plain(each.member.name, 32) for each in people), key=str.casefold), most, ", "
    )


def absences(round_: Round) -> str | None:
    away = [each for each in round_.bystanders if each.away]
    return f"**Can't come:** {names(away, 200)}" if away else None


def cannot_come(round_: Round) -> Piece | None:
    return button("Can't come", action("coming", round_.id, False)) if round_.event_at else None


def announcement(round_: Round) -> list[Part]:
    """The part of a result that says when and who. It is empty for a round with no time."""
    if round_.state is State.PROPOSED and round_.event_at:
        return [f"**For** {time_of(round_)}", [cannot_come(round_)]]
    if not has_night(round_):
        return []
    coming = round_.coming
    who = f"**{len(coming)} coming:** {names(coming)}" if coming else "Nobody can come."
    missed = [each for each in round_.bystanders if each.away and each.member_id in round_.needed]
    warning = f"⚠️ Needed, and can't come now: {names(missed, 200)}" if missed else None
    return [
        "\n".join(filter(None, [f"**When** {time_of(round_)}", who, absences(round_), warning])),
        [
            button("I'm coming", action("coming", round_.id, True)),
            cannot_come(round_),
            button("Add to calendar", action("calendar", round_.id)),
        ],
    ]


def hitches(round_: Round, kind: Kind) -> dict[Option, str]:
    """Why an open round's options cannot win as things stand. Only a date fixes the turnout."""
    company, coming, found = Company.coming_to(round_), len(round_.coming), {}
    away = {each.member_id for each in round_.bystanders if each.away}
    for option in round_.options:
        owners = option.owners
        if round_.follows_id and coming and not company.suits(option.item, kind):
            found[option] = f"⚠️ not for {coming}"
        elif owners and (not company.brings(owners) if round_.follows_id else away >= set(owners)):
            found[option] = "⚠️ no owner is coming"
    return found


def bringing(round_: Round, picks: Iterable[Option], kind: Kind) -> str:
    """Who has a copy, and what a change in the turnout has done to a pick."""
    if round_.state not in (State.PROPOSED, State.SETTLED) or not round_.coming:
        return ""
    company, lines = Company.coming_to(round_), []
    for pick in picks:
        title = bold(pick.label, 40)
        owners = [each for each in round_.coming if each.member_id in pick.owners]
        if not company.suits(pick.item, kind):
            lines.append(f"⚠️ {title} isn't for {count(len(round_.coming), 'player')}.")
        elif not company.brings(pick.owners):
            lines.append(f"⚠️ Nobody who owns {title} is coming now.")
        elif owners:
            lines.append(f"{names(owners, 80)} can bring {title}.")
        if pick.topped_up:
            lines.append(f"-# I added {title} from the backlog, as too little else would do.")
    return fit(lines, 300)


def called_off(round_: Round, member_ids: Iterable[int]) -> Panel:
    said = f"{_linked(round_)} on {time_of(round_)} has been called off."
    return Panel(f"{mentions(member_ids)}\n{said}", colour=GREY)


def reminder(round_: Round, member_ids: Iterable[int]) -> Panel:
    what = _linked(round_)
    if not has_night(round_):
        return Panel(f"{what} has been called off.")
    at = round_.event_at or round_.closes_at
    # It stays in the channel, so it has no verb that the passing of time would make wrong.
    when = time_of(round_) if round_.event_day else f"{format_dt(at, 't')} ({format_dt(at, 'R')})"
    said = f"{mentions(member_ids)}\nReminder: {what}, {when}."
    return Panel(said.strip(), [cannot_come(round_)])


def _linked(round_: Round) -> str:
    return f"[{bold(name_of(round_))}](<{link_to(round_)}>)"
