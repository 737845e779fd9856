"""`/decide`: starting a round."""

from collections.abc import Iterator

from discord import app_commands

from bot.chat.clubs import find
from bot.chat.delivery.cards import show_card
from bot.chat.emoji import with_emoji
from bot.chat.parts import Piece, field, radios, text_box
from bot.chat.posting import require_posting
from bot.chat.requests import completions
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.retries import form_of, zone_field
from bot.chat.requests.routing import replying
from bot.services.rounds import opening
from bot.services.rounds.opening import Arguments, NoOptions
from bot.store.base import Json
from config import limits


@app_commands.command(description="Start a round: everyone answers, and I propose what to pick")
@app_commands.describe(
    topic="What are we deciding?",
    options="The choices, such as: Heat, Alien, Up. Leave out to draw from the backlog",
    closes="When answers close: 10m, 2 days, friday 19:00",
    kind="Film, board game, book… This channel remembers it",
    club="The club whose round this is. This channel remembers it",
    when="When the event itself is",
    picks="How many to pick: 2 is a double feature",
    secret="Keep all answers secret",
)
@app_commands.autocomplete(kind=completions.kinds, club=completions.clubs)
@replying
async def decide(
    request: Request,
    topic: str = "",
    options: str = "",
    closes: str = "",
    kind: str = "",
    club: str = "",
    when: str = "",
    picks: app_commands.Range[int, 1, limits.PICKS] = 1,
    secret: bool | None = None,
) -> Reply:
    zone, picks = request.fields.get("time_zone") or "", int(request.fields.get("picks") or picks)
    one_a_line = not any(given["name"] == "options" for given in request.attempt.options)
    topic, options = await with_emoji(request, topic), await with_emoji(request, options)
    arguments = Arguments(topic, options, closes, when, kind, club, picks, secret, zone, one_a_line)
    await require_posting(request)
    if arguments.club.strip():
        await find(request, arguments.club)
    round_ = await opening.start(request.app, request.actor, arguments)
    return await show_card(request, round_)


@form_of("decide", "Start a round")
def _form(typed: Json, refusal: Exception) -> Iterator[Piece | None]:
    topic = text_box("topic", most=limits.TITLE_LENGTH, example="Friday's film")
    yield field("What are we deciding?", topic)
    example, needed = "Heat\nAlien\nAmélie", isinstance(refusal, NoOptions)
    options = text_box("options", most=4000, example=example, long=True, needed=needed)
    yield field("Options", options, "One per line. Others can add more later.")
    closes = text_box("closes", most=60, example="1 hour")
    yield field("When do answers close?", closes, "Such as 10m, 2 days or friday 19:00.")
    if typed.get("when"):
        yield field("When is it?", text_box("when", most=60))
    yield zone_field(typed, refusal)
    if int(typed.get("picks") or 1) > 1:
        numbers = {number: str(number) for number in range(1, limits.PICKS + 1)}
        yield field("How many to pick?", radios("picks", numbers, needed=True))
    if typed.get("club"):
        yield field("Club", text_box("club", most=100))
    yield kind_field()


def kind_field() -> Piece:
    hint = "Such as film, board game or restaurant. Leave it empty for this channel's usual."
    return field("Kind", text_box("kind", most=100), hint)
