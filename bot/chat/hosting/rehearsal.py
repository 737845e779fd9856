"""Doing once, with the host's token, each thing that the bot relies on Discord and others for.

It opens neither the gateway nor the database, so a bot that is running is not disturbed.
"""

import asyncio
import io
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta

import aiohttp
import discord

from bot.chat import internals, network, pictures
from bot.chat.hosting.doctor import Finding, Grade
from bot.chat.hosting.leftovers import Channel, Leftovers
from bot.chat.messages import proposal
from bot.chat.messages.feedback import FACES
from bot.chat.parts import Panel, button, menu, picture
from bot.chat.permissions import FOR_EVENTS, NEEDED, OPTIONAL
from bot.chat.text import listing
from bot.errors import SetupError
from bot.sources.lookups import LookUpError, look_up
from bot.sources.titles import Title
from config.host import HostSettings

Report = Callable[[Finding], None]

_CHANNEL = re.compile(r"<#(\d{1,19})>|(?:https://\S+/channels/\d+/)?(\d{1,19})(?:/\d*)?", re.ASCII)
_WELL_KNOWN = {
    "wikidata": Title("Heat", 1995, kind="film"),
    "tmdb": Title("Heat", 1995, kind="film"),
    "open-library": Title("Mort", 1987, kind="book"),
}
_SURPRISE = "Palaver counts on this, so please report this line to its maintainers."


class Surprise(Exception):
    """Discord took a request, and did something other than what the bot counts on."""


@dataclass(frozen=True)
class Step:
    """One thing that the bot relies on."""

    name: str
    act: Callable[[], Awaitable[str]]
    """Says what worked."""
    permissions: tuple[str, ...] = ()
    after: str = "Card"
    """The step that must have worked first."""


def channel_id(typed: str) -> int:
    if found := _CHANNEL.fullmatch(typed.strip()):
        return int(found[1] or found[2])
    raise SetupError(
        f"“{typed}” is not a channel's link or id. In Discord, right-click the channel and "
        "choose Copy Link."
    )


async def rehearse(host: HostSettings, channel_id: int, report: Report) -> None:
    """Report a line for each step as it ends, whichever of them fail."""
    try:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            internals.limit_requests(client)
            with network.explaining_failure():
                await client.login(network.token(host))
                channel = await _channel(client, channel_id)
            report(Finding(Grade.OK, f"Channel: rehearsing in #{channel.name}"))
            await Rehearsal(client, channel).run(report)
    except SetupError as error:
        report(Finding(Grade.PROBLEM, f"Channel: {error}"))
    if not host.look_ups:
        report(Finding(Grade.NOTE, "Look-ups: not tried, as PALAVER_LOOK_UPS is off."))
    for source, title in _WELL_KNOWN.items() if host.look_ups else ():
        if source != "tmdb" or host.tmdb_token:
            report(await _look_up(host, source, title))


class Rehearsal:
    """The steps in one channel."""

    def __init__(self, client: discord.Client, channel: Channel) -> None:
        self._client = client
        self._channel = channel
        self._made = Leftovers(client, channel)
        self._card: discord.Message
        self._poll: discord.Message

    async def run(self, report: Report) -> None:
        worked = {"Channel"}
        try:
            for step in self._steps():
                if step.after in worked:
                    report(finding := await _attempt(step))
                    worked |= {step.name} if finding.grade is Grade.OK else set()
                else:
                    report(
                        Finding(Grade.NOTE, f"{step.name}: not tried, as it needs {step.after}.")
                    )
        finally:
            async for finding in self._made.remove():
                report(finding)

    def _steps(self) -> list[Step]:
        in_thread = isinstance(self._channel, discord.Thread)
        sends = "send_messages_in_threads" if in_thread else "send_messages"
        threads = ("create_public_threads", "send_messages_in_threads")
        has_threads = isinstance(self._channel, discord.TextChannel)
        return [
            Step("Card", self._post_card, ("view_channel", sends), after="Channel"),
            Step("Resend", self._resend),
            Step("Edit", self._edit),
            Step("History", self._find_card, ("read_message_history",)),
            Step("Picture", self._post_picture, ("attach_files",)),
            *([Step("Thread", self._start_thread, threads, after="History")] * has_threads),
            Step("Reactions", self._react, ("add_reactions",), after="History"),
            Step("Poll", self._post_poll, ("send_polls",), after="History"),
            Step("Voters", self._read_voters, after="Poll"),
            Step("End of poll", self._end_poll, after="Poll"),
            Step("Event", self._hold_event, tuple(FOR_EVENTS), after="Channel"),
        ]

    async def _post_card(self) -> str:
        self._card = await self._send_card()
        return "posted, with a menu and a button"

    async def _resend(self) -> str:
        if (await self._send_card()).id != self._card.id:
            raise Surprise("a message that was sent twice with one nonce was posted twice")
        return "a message that is sent twice is posted once"

    async def _edit(self) -> str:
        before = repr(self._card.components)
        edited = await self._card.edit(view=self._panel("This card has been edited."))
        if repr(edited.components) == before:
            raise Surprise("the card stayed as it was")
        return "the card changed"

    async def _find_card(self) -> str:
        if self._card not in await self._made.search(self._channel):
            # Without the permission Discord lists nothing, and reports no error.
            raise PermissionError
        return "the card can be found again"

    async def _post_picture(self) -> str:
        drawn = await asyncio.to_thread(pictures.fairness_chart, [("Palaver", {"gave way": 1})])
        file = discord.File(io.BytesIO(drawn), "rehearsal.png", description="A sample chart")
        panel = self._made.marked(Panel(picture(file)))
        self._made.keep(await self._channel.send(view=panel, file=file))
        return "drawn and posted"

    async def _start_thread(self) -> str:
        self._made.thread_id = self._card.id
        thread = await self._card.create_thread(name="Palaver's rehearsal")
        self._made.keep(await thread.send(view=self._made.marked(Panel("A debate goes here."))))
        return "started, and posted in"

    async def _react(self) -> str:
        await self._card.add_reaction(next(iter(FACES)))
        reactions = (await self._card.fetch()).reactions
        if self._client.user not in [user for each in reactions async for user in each.users()]:
            raise Surprise("the bot's own reaction was not listed")
        return "added, and read back"

    async def _post_poll(self) -> str:
        asked = proposal.poll("Does this poll work?", timedelta(hours=1))
        self._poll = self._made.keep(await self._channel.send(poll=asked, reference=self._card))
        return "posted"

    async def _read_voters(self) -> str:
        poll = (await self._poll.fetch()).poll
        if not poll or not any(answer.text.startswith("Yes") for answer in poll.answers):
            raise Surprise("the poll came back without its answers")
        for answer in poll.answers:
            await internals.voters(self._client, self._poll, answer.id)
        return "listed for each answer"

    async def _end_poll(self) -> str:
        await self._poll.end_poll()
        self._made.has_ended_a_poll = True
        return "ended early"

    async def _hold_event(self) -> str:
        start = discord.utils.utcnow() + timedelta(days=1)
        self._made.may_have_an_event = True
        event = await self._channel.guild.create_scheduled_event(
            name="Palaver's rehearsal",
            description=self._made.reference,
            entity_type=discord.EntityType.external,
            privacy_level=discord.PrivacyLevel.guild_only,
            location="Nowhere",
            start_time=start,
            end_time=start + timedelta(hours=1),
        )
        self._made.events[event.id] = event
        await event.edit(location="Still nowhere", end_time=start + timedelta(hours=2))
        if event not in await self._made.search_events():
            raise Surprise("the event was not listed as the bot's")
        return "made, changed, and found again"

    async def _send_card(self) -> discord.Message:
        panel = self._panel("The host is checking the set-up. This will be gone in a moment.")
        return self._made.keep(await self._channel.send(view=panel, nonce=self._made.mark))

    def _panel(self, text: str) -> Panel:
        choices = menu("A menu", "rehearsal-menu", {1: "One", 2: "Another"}, most=2)
        panel = Panel(f"### A rehearsal\n{text}", choices, [button("A button", "rehearsal")])
        for piece in panel.walk_children():
            if isinstance(piece, discord.ui.Button | discord.ui.Select):
                piece.disabled = True  # No handler is behind them.
        return self._made.marked(panel)


async def _channel(client: discord.Client, channel_id: int) -> Channel:
    try:
        channel = await client.fetch_channel(channel_id)
    except discord.Forbidden:
        raise SetupError(
            "The bot cannot see it. Invite the bot to that server, and give it View Channel there."
        ) from None
    except discord.NotFound:
        raise SetupError(f"Discord has no channel {channel_id}. Copy its link again.") from None
    if not isinstance(channel, Channel):
        raise SetupError("That holds no messages of its own. Choose a server's text channel.")
    return channel


async def _attempt(step: Step) -> Finding:
    try:
        return Finding(Grade.OK, f"{step.name}: {await step.act()}")
    except Surprise as surprise:
        return Finding(Grade.PROBLEM, f"{step.name}: {surprise}. {_SURPRISE}")
    except network.TROUBLE as error:
        return Finding(Grade.PROBLEM, f"{step.name}: {_remedy(step, error)}")


def _remedy(step: Step, error: Exception) -> str:
    if isinstance(error, discord.Forbidden | PermissionError) and step.permissions:
        labels = [(NEEDED | OPTIONAL | FOR_EVENTS)[name] for name in step.permissions]
        where = "in the server's roles" if step.permissions[0] in FOR_EVENTS else "in this channel"
        return f"not allowed. Give the bot {listing(labels)} {where}."
    if isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429:
        said = " ".join(error.text.split())
        return f"Discord refused, with error {error.code} ({said}). {_SURPRISE}"
    return "Discord failed to answer. Check the network and discordstatus.com, and try again."


async def _look_up(host: HostSettings, source: str, title: Title) -> Finding:
    secret = host.tmdb_token if source == "tmdb" else None
    url, token = host.look_up_url(source), secret.get_secret_value() if secret else None
    try:
        async with aiohttp.ClientSession() as session:
            found = await look_up(session, source, title, url, contact=host.contact, token=token)
    except LookUpError as error:
        setting = "PALAVER_TMDB_TOKEN" if token else "PALAVER_CONTACT"
        remedy = "Check the network and try again" if error.retry_after else f"Check {setting}"
        return Finding(Grade.PROBLEM, f"Look-up: {error} {remedy}, or turn PALAVER_LOOK_UPS off.")
    if found is None:
        return Finding(Grade.PROBLEM, f"Look-up: {source} did not find {title}. {_SURPRISE}")
    return Finding(Grade.OK, f"Look-up: {source} knows {title}")
