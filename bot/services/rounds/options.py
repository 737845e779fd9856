"""Putting options on a round, and taking them off."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import Refusal
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.knowledge.sight import Sight
from bot.services.rounds import removals
from bot.services.titles import items, lookups
from bot.services.titles.choices import Choice
from bot.store import owners, round_queries
from bot.store.rounds import Option, Round
from bot.store.titles.items import KnownItem
from config import limits

_RECENT_ROUNDS = 5


@dataclass(frozen=True)
class Offer:
    """An item that someone wants among the options."""

    item: KnownItem
    label: str
    description: str | None = None
    link: str | None = None
    suggested_by: int | None = None


async def offers(work: Work, kind: str, choices: Sequence[Choice], audience: Sight) -> list[Offer]:
    found = await items.resolve(work, kind, [choice.title for choice in choices], audience)
    return [
        Offer(item, choice.label, choice.description, choice.link)
        for item, choice in zip(found, choices, strict=True)
    ]


async def add_to(
    work: Work, round_: Round, offers: Sequence[Offer], added_by: int | None = None
) -> list[Option]:
    """Add those that the round lacks, and return them."""
    won_ago = await round_queries.won_ago(work.session, round_.club_id, round_.kind, _RECENT_ROUNDS)
    owned = await owners.by_item(work.session, round_.club_id, [each.item.id for each in offers])
    before = len(round_.options)
    for offer in offers:
        if round_.option(offer.item.id) is None:
            option = Option(
                item=offer.item,
                item_id=offer.item.id,
                holder_id=offer.item.holder_id,
                position=round_.options[-1].position + 1 if round_.options else 0,
                label=offer.label,
                description=offer.description,
                link=offer.link,
                added_by=added_by,
                suggested_by=offer.suggested_by,
                topped_up=False,
                owners=owned.get(offer.item.id, []),
                won_ago=won_ago.get(offer.item.id),
            )
            round_.options.append(option)
    check_count(len(round_.options))
    added = round_.options[before:]
    await lookups.want(work, [option.item for option in added])
    return added


async def remove(app: App, actor: Actor, round_id: int, item_id: int) -> Option:
    """Take an option off, with all that was said of it."""
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        rights.require_steering(work, actor, round_)
        option = require(round_, item_id)
        if len(round_.options) == 1:
            raise Refusal("That is the last option. Add another first, or cancel the round.")
        if len(round_.options) <= round_.picks:
            raise Refusal(
                f"This round picks {round_.picks}, and that would leave too few. Add another first."
            )
        round_.options.remove(option)
        authors = (case.member_id for case in round_.cases if case.item_id == item_id)
        removals.note(work, round_, actor, removals.Loss.OPTION, authors)
        # A rebuttal goes with the case that it answers.
        round_.cases = [case for case in round_.cases if case.item_id != item_id or case.parent_id]
        for each in round_.everyone:
            each.replace_item(item_id, None)
        await work.changed(round_)
        return option


def require(round_: Round, item_id: int) -> Option:
    if option := round_.option(item_id):
        return option
    raise Refusal("That option has been removed from the round. Pick another.")


def check_count(count: int) -> None:
    if count > limits.OPTIONS:
        raise Refusal(f"A round can have {limits.OPTIONS} options, and that would make {count}.")
