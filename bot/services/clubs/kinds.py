"""Which kind a command is about, when it is not about a round."""

from bot.services.app import Actor, App, Work
from bot.services.clubs import channels
from bot.store.titles import library, packs
from config.kinds import NO_KIND


async def meant(work: Work, actor: Actor, typed: str) -> str | None:
    """The kind that was typed, else the channel's. None where nobody has chosen one yet."""
    if typed:
        return work.app.find_kind(typed)
    channel = await channels.peek(work, actor)
    kind = channel.kind if channel else work.settings.kind
    return None if kind == NO_KIND and not channel else kind


async def likely(app: App, actor: Actor, typed: str) -> list[str]:
    """The kind that was chosen or, failing one, those that the member has something of.

    The likeliest is first: by this channel's titles, then by their own, then by all in sight.
    """
    async with app.read(actor.server_id) as work:
        if (kind := await meant(work, actor, typed)) and (
            typed or (kind != NO_KIND and app.kind(kind).titles)
        ):
            return [kind]
        session, found = work.session, list[str]()
        for holder_id in (actor.home_id, actor.id):
            found += await library.kinds(session, actor.server_id, [holder_id])
        elsewhere = await library.kinds(session, actor.server_id, actor.sight.channels)
        found += [name for name in elsewhere if name != NO_KIND]
        others = await library.kinds_in_use(
            session, actor.server_id, app.kinds.keys() - {*found, NO_KIND}
        )
        listed = [pack.kind for pack in await packs.every(session) if pack.ready]
    for name in sorted(others):
        if (await app.tastes.views.of(work.server, name, actor.sight)).items:
            found.append(name)
    likeliest = (name for name in dict.fromkeys([*found, *listed, NO_KIND]) if name in app.kinds)
    return [name for name in likeliest if app.kinds[name].titles]
