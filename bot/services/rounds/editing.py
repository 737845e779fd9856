"""Changing what an open round is about."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.services import options, rights
from bot.services.app import Actor, App
from bot.services.options import Choice
from bot.services.parsing import choices
from bot.store.rounds import Option


async def add(app: App, actor: Actor, round_id: int, text: str) -> list[Option]:
    """Add the options of a typed list."""
    async with app.read(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
    entries = await choices.split(app, actor, round_.kind, text, "option", one_a_line=True)
    if not entries:
        raise Refusal("Type the option's title.")
    options.check_count(len(entries))
    beside = [option.label for option in round_.options]
    meant = await choices.read(app, actor, round_.kind, entries, beside)
    return await add_choices(app, actor, round_id, meant)


async def add_choices(
    app: App, actor: Actor, round_id: int, meant: Sequence[Choice]
) -> list[Option]:
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        await work.member(actor)
        offers = await options.offers(work, round_.kind, meant, actor.audience)
        added = await options.put_on(work, round_, offers, actor.id)
        if not added:
            raise Refusal("That is already one of the options.")
        for each in round_.participants:
            if each.member_id != actor.id:
                each.pinged_for = each.pinged_for or added[0].item_id
        await work.changed(round_)
        return added
