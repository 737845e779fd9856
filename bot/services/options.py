"""Putting options on a round, and taking them off."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import Refusal
from bot.services import items, lookups, rights
from bot.services.app import Actor, App, Work
from bot.services.sight import Sight
from bot.sources.titles import parse_title, split_options
from bot.store import round_queries
from bot.store.items import KnownItem
from bot.store.rounds import Option, Round
from config import limits
from config.kinds import Kind

_RECENT_ROUNDS = 5
_LINK = re.compile(r"https?://[^\s<>]+", re.IGNORECASE)


@dataclass(frozen=True)
class Offer:
    """An item that someone wants among the options."""

    item: KnownItem
    label: str
    description: str | None = None
    link: str | None = None


def check_length(text: str, most: int, what: str) -> str:
    """The text on one line, if it is short enough."""
    text = " ".join(text.split())
    if len(text) > most:
        raise Refusal(f"{what} can be {most} characters long; “{text[:30]}…” has {len(text)}.")
    return text


async def read_offers(
    work: Work, kind_name: str, kind: Kind, lines: Sequence[str], audience: Sight
) -> list[Offer]:
    """Typed options. For a kind with pros and cons, a line is `title | description | link`."""
    _check_count(len(lines))
    parts = [_read_line(line) if kind.pros_and_cons else (line, None, None) for line in lines]
    labels = [check_length(title, limits.TITLE_LENGTH, "A title") for title, _, _ in parts]
    found = await items.resolve(work, kind_name, [parse_title(label) for label in labels], audience)
    return [
        Offer(item, label, description, link)
        for item, label, (_, description, link) in zip(found, labels, parts, strict=True)
    ]


async def put_on(
    work: Work, round_: Round, offers: Sequence[Offer], added_by: int | None = None
) -> list[Option]:
    """Add those that the round lacks, and return them."""
    won_ago = await round_queries.won_ago(work.session, round_.club_id, round_.kind, _RECENT_ROUNDS)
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
                won_ago=won_ago.get(offer.item.id),
            )
            round_.options.append(option)
    _check_count(len(round_.options))
    added = round_.options[before:]
    await lookups.want(work, [option.item for option in added])
    return added


async def add(app: App, actor: Actor, round_id: int, text: str) -> list[Option]:
    """Add options to an open round, one a line."""
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        lines = split_options(text) if "\n" in text.strip() else [text.strip()]
        if not any(lines):
            raise Refusal("Type the option's title.")
        await work.member(actor)
        offers = await read_offers(work, round_.kind, app.kind(round_.kind), lines, actor.audience)
        added = await put_on(work, round_, offers, actor.id)
        if not added:
            raise Refusal("That is already one of the options.")
        await work.changed(round_)
        return added


async def remove(app: App, actor: Actor, round_id: int, item_id: int) -> Option:
    """Take an option off, with all that was said of it."""
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        rights.require_steering(work, actor, round_)
        option = require(round_, item_id)
        if len(round_.options) == 1:
            raise Refusal("That is the last option. Add another first, or cancel the round.")
        round_.options.remove(option)
        # A rebuttal goes with the case that it answers.
        round_.cases = [case for case in round_.cases if case.item_id != item_id or case.parent_id]
        for each in round_.participants:
            each.answers = {
                key: stars for key, stars in each.answers.items() if key != str(item_id)
            }
            each.vetoes = [veto for veto in each.vetoes if veto != item_id]
            each.favourite = None if each.favourite == item_id else each.favourite
        await work.changed(round_)
        return option


def require(round_: Round, item_id: int) -> Option:
    if option := round_.option(item_id):
        return option
    raise Refusal("That option has been removed from the round. Pick another.")


def _check_count(count: int) -> None:
    if count > limits.OPTIONS:
        raise Refusal(f"A round can have {limits.OPTIONS} options, and that would make {count}.")


def _read_line(line: str) -> tuple[str, str | None, str | None]:
    title, *rest = (part.strip() for part in line.split("|"))
    if not title:
        raise Refusal(f"“{line[:30]}” needs a title before the first |.")
    link = rest.pop() if rest and _LINK.fullmatch(rest[-1]) else ""
    description = " | ".join(filter(None, rest))
    return (
        title,
        check_length(description, limits.TEXT_LENGTH, "A description") or None,
        check_length(link, limits.TEXT_LENGTH, "A link") or None,
    )
