"""Changing what an open round is about."""

from bot.errors import Refusal
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.parsing.text import check_length
from bot.services.rounds import options
from bot.services.rounds.shapes import PROCEDURES
from bot.services.titles import choices
from bot.services.titles.choices import Choice
from bot.store.rounds import Option, Round
from bot.store.titles.items import delete_unused
from config import limits


async def add(app: App, actor: Actor, round_id: int, typed: str | Choice) -> list[Option]:
    """Add the options of a typed list, or one that needs no reading."""
    if isinstance(typed, Choice):
        meant = [typed]
    else:
        async with app.read(actor.server_id) as work:
            round_ = await rights.open_round(work, round_id)
        entries = await choices.split(app, actor, round_.kind, typed, "option", one_a_line=True)
        if not entries:
            raise Refusal("Type the option's title.")
        options.check_count(len(entries))
        meant = await choices.read(app, actor, round_.kind, entries)
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_with_options(work, round_id)
        member = await work.member(actor)
        offers = await options.offers(work, round_.kind, meant, actor.audience)
        added = await options.add_to(work, round_, offers, actor.id)
        if not added:
            raise Refusal("That is already one of the options.")
        for option in added:
            option.suggested_by = None if member.secret else actor.id
        for each in round_.participants:
            if each.member_id != actor.id:
                each.pinged_for = each.pinged_for or added[0].item_id
        await work.changed(round_)
        return added


async def edit_topic(app: App, actor: Actor, round_id: int, typed: str) -> Round:
    async with app.write(actor.server_id) as work:
        round_ = await _steered(work, actor, round_id)
        if round_.voting_rule:
            raise Refusal("A motion is changed by amending it, under More on its card.")
        if not (topic := check_length(typed, limits.TITLE_LENGTH, "A topic")):
            raise Refusal("Type the topic.")
        if topic != round_.topic and _has_answers(round_):
            _require_no_votes(round_)
            round_.edited_from = round_.edited_from or round_.topic
        round_.topic = topic
        await work.changed(round_)
        return round_


async def edit_option(
    app: App, actor: Actor, round_id: int, item_id: int, typed: str | Choice
) -> Option:
    """Correct an option. All that was said of it stays, even if it is now another item."""
    async with app.read(actor.server_id) as work:
        round_ = await _steered(work, actor, round_id)
    meant = await _correction(app, actor, round_, options.require(round_, item_id), typed)
    async with app.write(actor.server_id) as work:
        round_ = await _steered(work, actor, round_id)
        old = options.require(round_, item_id)
        before = old.label, old.description, old.link
        [offer] = await options.offers(work, round_.kind, [meant], actor.audience)
        option = old if offer.item.id == item_id else await _swap(work, round_, old, offer)
        option.label, option.description, option.link = meant.label, meant.description, meant.link
        if (option.label, option.description, option.link) != before and _has_answers(round_):
            _require_no_votes(round_)
            option.edited_from = old.edited_from or before[0]
        await work.changed(round_)
        return option


async def _correction(
    app: App, actor: Actor, round_: Round, old: Option, typed: str | Choice
) -> Choice:
    if isinstance(typed, Choice):
        return typed
    if not typed.strip():
        raise Refusal("Type the option's title.")
    [meant] = await choices.read(app, actor, round_.kind, [typed], instead_of=old.label)
    return Choice(meant.title, link=meant.link or old.link)


async def _swap(work: Work, round_: Round, old: Option, offer: options.Offer) -> Option:
    if round_.option(offer.item.id):
        raise Refusal(f"“{offer.label}” is already an option. Remove this one instead.")
    round_.options.remove(old)
    [new] = await options.add_to(work, round_, [offer], old.added_by)
    new.position, new.edited_from = old.position, old.edited_from
    new.suggested_by, new.topped_up = old.suggested_by, old.topped_up
    for each in round_.everyone:
        each.replace_item(old.item_id, new.item_id)
    for case in round_.cases:
        case.item_id = new.item_id if case.item_id == old.item_id else case.item_id
    await work.session.flush()
    await delete_unused(work.session, old.holder_id, [old.item_id])  # A slip is not to be offered.
    return new


async def _steered(work: Work, actor: Actor, round_id: int) -> Round:
    round_ = await rights.open_round(work, round_id)
    rights.require_steering(work, actor, round_)
    return round_


def _require_no_votes(round_: Round) -> None:
    """A vote goes on record, and must not be put down to words that the voter never read."""
    if PROCEDURES[round_.shape].by_vote and any(each.answered for each in round_.everyone):
        raise Refusal(
            "Members have voted on the present wording. Add yours as another option, "
            "or cancel this round and start afresh."
        )


def _has_answers(round_: Round) -> bool:
    """About any option, since the card must not show which ones were answered about in secret."""
    return bool(round_.cases or any(each.answered for each in round_.everyone))
