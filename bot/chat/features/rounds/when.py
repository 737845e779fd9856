"""`/when`: finding a date, and the controls of its round."""

import re
from collections.abc import Iterator

from discord import app_commands, ui

from bot.chat.delivery.cards import show_card
from bot.chat.emoji import with_emoji
from bot.chat.messages import dates, night
from bot.chat.parts import GREEN, Panel, Piece, field, text_box
from bot.chat.posting import require_posting
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.retries import form_of, zone_field
from bot.chat.requests.routing import control, replying
from bot.errors import Refusal
from bot.services.dates import answering, opening
from bot.services.dates.opening import Arguments
from bot.services.parsing.slots import LONGEST_TEXT
from bot.store.base import Json
from bot.store.rounds import Availability
from config import limits

_MENTION = re.compile(r"<@!?(\d{1,19})>")
_ME = re.compile(r"\b(?:me|myself)\b", re.IGNORECASE)


@app_commands.command(description="Find a date: everyone ticks when they can come")
@app_commands.describe(
    dates="Such as: Fri, Sat or Sun 19:00 · weekdays 18:00 for the next two weeks · 27-30 March",
    topic="What is it for?",
    needed="@Mention those without whom it can't happen",
    closes="When answers close: 12 hours, 3 days, friday 19:00",
)
@replying
async def when(
    request: Request, dates: str = "", topic: str = "", needed: str = "", closes: str = ""
) -> Reply:
    if "members" not in request.fields:
        _take_mentions(request, needed)
    ids, zone = list(map(int, request.fields["members"] or ())), request.fields.get("time_zone")
    arguments = Arguments(dates, await with_emoji(request, topic), ids, closes, zone or "")
    await require_posting(request)
    return await show_card(request, await opening.start(request.app, request.actor, arguments))


@form_of("when", "Find a date")
def _form(typed: Json, refusal: Exception) -> Iterator[Piece | None]:
    example = "Fri, Sat or Sun 19:00"
    listed = text_box("dates", most=LONGEST_TEXT, example=example, long=True, needed=True)
    yield field("Which dates?", listed, f"Up to {limits.SLOTS}. With no time, they are whole days.")
    topic = text_box("topic", most=limits.TITLE_LENGTH, example="Games night")
    yield field("What is it for?", topic)
    members: Piece = ui.UserSelect(
        custom_id="members", min_values=0, max_values=limits.NEEDED, required=False
    )
    yield field("Who is needed?", members, "Only a date that they can make will do.")
    closes = text_box("closes", most=60, example="2 days")
    yield field("When do answers close?", closes, "Such as 12 hours, 3 days or friday 19:00.")
    yield zone_field(typed, refusal)


@control("dates")
async def tick(request: Request, round_id: int, yes: int) -> Reply:
    how, numbers = Availability.YES if yes else Availability.IF_NEED_BE, map(int, request.choices)
    answer = await answering.tick(request.app, request.actor, round_id, how, set(numbers))
    return dates.receipt(answer)


@control("all-dates")
async def answer_all(request: Request, round_id: int, can: int) -> Reply:
    answer = await answering.answer_all(request.app, request.actor, round_id, can=bool(can))
    return dates.receipt(answer)


@control("date-chosen")
async def choose(request: Request, round_id: int) -> Reply:
    round_ = await answering.choose(request.app, request.actor, round_id, int(request.choices[0]))
    return Panel(f"Settled: {night.time_of(round_)}.", colour=GREEN)


@control("who-when")
async def who_can_come(request: Request, round_id: int) -> Reply:
    round_ = await answering.closed(request.app, request.actor, round_id)
    return dates.who_can_come(round_, next(map(int, request.choices), None))


def _take_mentions(request: Request, typed: str) -> None:
    """Put them in the form's menu. With no list of members, a role or a name cannot be read."""
    mentioned = [*_MENTION.findall(typed), *[str(request.actor.id)] * bool(_ME.search(typed))]
    ids = list(dict.fromkeys(mentioned))
    request.fields["members"] = ids[: limits.NEEDED]
    if len(ids) > limits.NEEDED:
        raise Refusal(f"Up to {limits.NEEDED} members can be needed, and that is {len(ids)}.")
    if re.search(r"\w", re.sub(r"\band\b", "", _ME.sub("", _MENTION.sub("", typed)))):
        raise Refusal(
            "I can't tell who is needed from a role or a typed name. "
            "@Mention each member, or choose them in the form."
        )
