"""Mending a slip in an open round's topic, or in one of its options."""

from bot.chat.emoji import with_emoji
from bot.chat.parts import GREEN, Form, Panel, Piece, action, field, text_box
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control
from bot.chat.text import bold
from bot.services.rounds import answering, editing, options
from bot.services.titles import choices
from bot.services.titles.choices import Choice
from config import limits


@control("edit-topic")
async def topic_form(request: Request, round_id: int) -> Reply:
    round_ = (await answering.powers(request.app, request.actor, round_id, must_steer=True)).round
    topic = text_box("topic", round_.topic, most=limits.TITLE_LENGTH, needed=True)
    return Form(
        "Edit the topic", action("topic-edited", round_id), field("What are we deciding?", topic)
    )


@control("topic-edited")
async def topic_edited(request: Request, round_id: int) -> Reply:
    typed = await with_emoji(request, request.fields["topic"])
    round_ = await editing.edit_topic(request.app, request.actor, round_id, typed)
    return Panel(f"The topic is now {bold(round_.topic)}.", colour=GREEN)


@control("edit-option")
async def option_form(request: Request, round_id: int) -> Reply:
    round_ = (await answering.powers(request.app, request.actor, round_id, must_steer=True)).round
    option = options.require(round_, int(request.choices[0]))
    if request.app.kind(round_.kind).pros_and_cons:
        fields = proposal_fields(option.label, option.description or "", option.link or "")
    else:
        title = text_box("title", option.label, most=2 * limits.TITLE_LENGTH, needed=True)
        fields = [
            field("Title", title, "Answers stay with it. For a different one, add an option.")
        ]
    return Form("Edit an option", action("option-edited", round_id, option.item_id), *fields)


@control("option-edited")
async def option_edited(request: Request, round_id: int, item_id: int) -> Reply:
    typed = await typed_option(request)
    option = await editing.edit_option(request.app, request.actor, round_id, item_id, typed)
    note = " Its answers stay, and the card says that it was edited." * bool(option.edited_from)
    return Panel(f"That option is now {bold(option.label)}.{note}", colour=GREEN)


def proposal_fields(title: str = "", description: str = "", link: str = "") -> list[Piece]:
    most = limits.TEXT_LENGTH
    return [
        field("Title", text_box("title", title, most=limits.TITLE_LENGTH, needed=True)),
        field("Description", text_box("description", description, most=most, long=True)),
        field("Link", text_box("link", link, most=most, example="https://")),
    ]


async def typed_option(request: Request) -> str | Choice:
    """The text of a form for options or, if it had a box for each part, the proposal."""
    fields = request.fields
    title = await with_emoji(request, fields["title"])
    if "description" not in fields:
        return title
    return choices.proposal(title, fields["description"] or "", fields["link"] or "")
