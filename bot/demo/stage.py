"""The real bot in a simulated server, with members who act as people would."""

from collections.abc import AsyncIterator, Awaitable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import discord
import simcord
from sqlalchemy import func, select

from bot.chat.client import Palaver
from bot.chat.text import STAR_WORDS
from bot.demo.screen import Screen
from bot.store.due import Due
from config.host import HostSettings

_SETTLE_SECONDS = 60


@dataclass(frozen=True)
class Person:
    """A member, who finds controls by their labels."""

    actor: simcord.MemberActor
    channel: simcord.ChannelHandle

    @property
    def id(self) -> int:
        return self.actor.id

    def within(self, channel: simcord.ChannelHandle) -> "Person":
        return Person(self.actor, channel)

    async def command(self, name: str, /, **options: Any) -> Screen:
        return await self._see(self.actor.slash(self.channel, name, **options))

    async def complete(self, name: str, option: str, typed: str, /, **filled: Any) -> list[str]:
        choices = await self.actor.autocomplete(self.channel, name, option, typed, **filled)
        return [choice["name"] for choice in choices]

    async def press(self, screen: Screen, *labels: str) -> Screen:
        """Press a button, then any further ones on each reply."""
        for label in labels:
            screen = await self._see(self.actor.click(screen.shown, label=label))
        return screen

    async def choose(self, screen: Screen, *labels: str, menu: str = "") -> Screen:
        """Where a message has several menus, `menu` is the prompt of the one that is meant."""
        values, custom_id = [screen.choices[label] for label in labels], screen.menus.get(menu)
        return await self._see(self.actor.select(screen.shown, values, custom_id=custom_id))

    async def fill(self, form: Screen, answers: Mapping[str, Any]) -> Screen:
        """Submit a form, by the labels of its fields and choices. The rest stays as it opened."""
        if form.result is None or answers.keys() - form.fields.keys():
            raise LookupError(f"Expected a form with {list(answers)}, and saw {form}")
        values = {
            control["custom_id"]: value
            for label, control in form.fields.items()
            if (value := _value(control, answers.get(label))) is not None
        }
        return await self._see(self.actor.submit_modal(form.result, values))

    async def rate(self, card: Screen, stars: Mapping[str, int], *, secret: bool = False) -> Screen:
        """Open the rating form, and answer those of its questions that `stars` covers."""
        form = await self.press(card, *(["More", "Answer in secret"] if secret else []), "Rate")
        asked = stars.keys() & form.fields.keys()
        return await self.fill(form, {title: STAR_WORDS[stars[title]] for title in asked})

    async def decide_now(self, card: Screen) -> Screen:
        return await self.press(card, "More", "Decide now")

    async def right_click(self, message: Any, command: str) -> Screen:
        return Screen.of(await self.actor.context_menu(self.channel, command, message))

    async def vote(self, poll: Screen, *, yes: bool) -> None:
        await self.actor.vote(poll.shown, answer=1 if yes else 2)

    async def react(self, screen: Screen, emoji: str) -> None:
        await self.actor.react(screen.shown, emoji)

    async def _see(self, acting: Awaitable[simcord.InteractionResult]) -> Screen:
        """The reply, or the new round's card if the bot has withdrawn its reply for that."""
        result = await acting
        reply = Screen.of(result)
        if reply.message or reply.form or not result.deferred:
            return reply
        shown = (Screen(message, result) for message in reversed(self.channel.history()))
        return next((screen for screen in shown if "More" in screen.buttons), reply)


class Stage:
    """One server with one channel. More of either can be made through `env` and `guild`."""

    def __init__(
        self, env: simcord.Env, bot: Palaver, guild: simcord.GuildHandle, channel: str
    ) -> None:
        self.env = env
        self.bot = bot
        self.guild = guild
        self.channel = self.guild.create_text_channel(channel)

    def join(self, name: str, roles: Sequence[simcord.RoleHandle] = ()) -> Person:
        return Person(self.guild.add_member(self.env.create_user(name), roles=roles), self.channel)

    def join_as_admin(self, name: str) -> Person:
        manages = discord.Permissions(manage_guild=True)
        return self.join(name, [self.guild.create_role("Admins", permissions=manages)])

    def messages(self, channel: simcord.ChannelHandle | None = None) -> list[Screen]:
        """What everyone can see in a channel, oldest first."""
        screens = map(Screen, (channel or self.channel).history())
        return [screen for screen in screens if not screen.private]

    def latest(self, words: str, channel: simcord.ChannelHandle | None = None) -> Screen:
        """The last public message with these words, as it stands now."""
        messages = self.messages(channel)
        if found := [screen for screen in messages if words in screen]:
            return found[-1]
        raise LookupError(f"Nothing says {words!r} among {messages[-5:]}")

    async def wait(self, **length: float) -> None:
        """Move the clock on in one jump, and let the bot do what has fallen due."""
        await self.env.advance_time(timedelta(**length).total_seconds())
        await self.bot.dispatcher.run_due()
        await self.env.settle()

    async def wait_for_work(self, **at_least: float) -> None:
        """Move the clock on to when the bot next has something to do."""
        async with self.bot.app.database.read() as session:
            soonest = await session.scalar(select(func.min(Due.at)))
        gap = soonest - self.env.now() if soonest else timedelta()
        await self.wait(seconds=max(gap, timedelta(**at_least)).total_seconds())

    async def restart(self) -> None:
        """Stop the bot, and start a new one on the same database."""
        await self.bot.wind_down()
        self.bot = Palaver(self.bot.app.host, self.env.now)
        await self.env.restart_bot(self.bot)


@asynccontextmanager
async def open_stage(host: HostSettings, server: str, channel: str) -> AsyncIterator[Stage]:
    one_shard = host.model_copy(update={"shard_count": 1, "shard_ids": None})
    bot = Palaver(one_shard, lambda: env.now())  # noqa: PLW0108 - `env` needs the bot first
    env: simcord.Env = simcord.Env(bot, settle_timeout=_SETTLE_SECONDS)
    env.backend.bot_user.name = "Palaver"
    await env.start()
    guild = env.create_guild(server)
    await env.settle()  # With no channel yet, the bot has nowhere to say hello.
    stage = Stage(env, bot, guild, channel)
    try:
        await env.settle()
        yield stage
    finally:
        await stage.bot.wind_down()
        await env.shutdown()
    env.raise_errors()


def _value(control: Mapping[str, Any], answer: Any) -> Any:
    """What a control submits, given an answer in words or none."""
    if "options" not in control:
        return control.get("value") if answer is None else answer
    by_label = {option["label"]: option["value"] for option in control["options"]}
    if answer is None:
        ticked = [option["value"] for option in control["options"] if option.get("default")]
        return ticked if "max_values" in control else next(iter(ticked), None)
    return by_label[answer] if isinstance(answer, str) else [by_label[label] for label in answer]
