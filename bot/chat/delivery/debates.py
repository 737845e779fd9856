"""A proposal's debate in Discord: posting it, and rewording it when its facts change."""

import discord

from bot.chat import pictures
from bot.chat.delivery.outbox import THREAD_ARCHIVED, Outbox, digest, is_final, mark
from bot.chat.messages import proposal as messages
from bot.chat.parts import Panel
from bot.chat.permissions import Abilities
from bot.services.rounds.proposals import is_debated
from bot.services.runtime.workers import compute
from bot.store.rounds import Post, Proposal, Round
from engine import PublicView

_THREAD_EXISTS = 160004


async def show_debate(
    outbox: Outbox, round_: Round, proposal: Proposal, view: PublicView, under: Post, may: Abilities
) -> None:
    slot, shows = f"debate {proposal.number}", digest(messages.debate(view, None))
    if post := await outbox.find(slot):
        # With no digest it is not known what the message shows, and it is left as it is.
        if post.digest not in (None, shows):
            await _reword(outbox, post, await _panel(view, may))
            await outbox.note(post, digest=shows)
        return
    if outbox.was_deleted(slot) or not is_debated(round_, proposal, view):
        return
    message = outbox.message(under)
    thread_id = await _thread(round_, message) if may.thread else None
    panel, reference = await _panel(view, may), message.to_reference(fail_if_not_exists=False)
    await outbox.send(
        slot,
        lambda channel, post: channel.send(
            view=mark(panel, post),
            files=panel.files,
            nonce=post.id,
            reference=reference if may.read and not thread_id else None,  # type: ignore[arg-type]
        ),
        thread_id,
        shows,
    )


async def _panel(view: PublicView, may: Abilities) -> Panel:
    drawn = may.granted.attach_files and view.is_worth_a_map
    return messages.debate(
        view, await compute(lambda: pictures.argument_map(view)) if drawn else None
    )


async def _reword(outbox: Outbox, post: Post, panel: Panel) -> None:
    async def edit() -> None:
        await outbox.message(post).edit(
            view=mark(panel, post),
            attachments=panel.files,
            allowed_mentions=discord.AllowedMentions.none(),
        )

    try:
        await outbox.unless_deleted(post, edit())
    except discord.HTTPException as error:
        if error.code != THREAD_ARCHIVED:
            raise
        thread = await outbox.client.fetch_channel(post.channel_id)
        assert isinstance(thread, discord.Thread)
        await thread.edit(archived=False)
        for file in panel.files:
            file.reset()
        await outbox.unless_deleted(post, edit())


async def _thread(round_: Round, proposal: discord.PartialMessage) -> int | None:
    """A thread under the proposal, which has the proposal's id, if one can be had."""
    try:
        await proposal.create_thread(name=messages.thread_name(round_))
    except discord.HTTPException as error:
        if not is_final(error):
            raise
        if error.code != _THREAD_EXISTS:
            return None
    return proposal.id
