"""One command, press or form, and the reply to it."""

import asyncio
import logging
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, cast

import discord
from discord import ui

from bot.chat.access import access, home_id
from bot.chat.network import TROUBLE
from bot.chat.parts import Form, Panel
from bot.errors import NotAllowed, Refusal
from bot.services.app import Actor, App
from bot.services.drafts import Attempt

log = logging.getLogger(__name__)

Reply = Panel | Form | None

_BOX = discord.ComponentType.text_input.value


class Request:
    """A command, press or form: what its handler is told, and how it answers."""

    def __init__(self, interaction: discord.Interaction, app: App) -> None:
        self.interaction = interaction
        self.app = app
        data = cast("Mapping[str, Any]", interaction.data)
        controls = list(_controls(data.get("components", ())))
        self.attempt = _attempt(data, controls)
        """What is being tried: this interaction, or the earlier one that it takes up again."""
        self.typed: list[str] = [
            each.get("value") or "" for each in controls if each["type"] == _BOX
        ]
        self._replying = asyncio.Lock()
        self._announced = False
        source = interaction.message
        self._in_private_panel = source is not None and source.flags.ephemeral

    @property
    def guild(self) -> discord.Guild:
        if self.interaction.guild is None:
            raise NotAllowed("I work in servers. Try me in a channel there.")
        return self.interaction.guild

    @cached_property
    def actor(self) -> Actor:
        user, channel = self.interaction.user, self.interaction.channel
        channel_id = self.interaction.channel_id or 0
        return Actor(
            server_id=self.guild.id,
            id=user.id,
            name=user.display_name,
            channel_id=channel_id,
            home_id=home_id(self.interaction),
            parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
            access=access(self.interaction, self.guild),
            roles=frozenset(role.id for role in getattr(user, "roles", ())),
            admin=self.interaction.permissions.manage_guild,
            exists=lambda id_: bool(self.guild.get_role(id_) or self.guild.get_channel(id_)),
            locale=self.interaction.locale.value,
        )

    @property
    def choices(self) -> list[str]:
        """What was picked from a menu."""
        return self.attempt.choices

    @property
    def offered(self) -> list[str]:
        """All that the menu held. The member may have seen an older message than the stored one."""
        if (message := self.interaction.message) is None:
            return self.choices
        pieces = ui.LayoutView.from_message(message).walk_children()
        return [o.value for each in pieces if isinstance(each, ui.Select) for o in each.options]

    @property
    def fields(self) -> dict[str, Any]:
        """A submitted form, by each control's name: text, a list, or None if left blank."""
        return self.attempt.fields

    @property
    def can_open_form(self) -> bool:
        submitted = self.interaction.type is discord.InteractionType.modal_submit
        return not (submitted or self.interaction.response.is_done())

    async def hold(self) -> None:
        """Tell Discord that a private reply is on its way."""
        async with self._replying:
            if not self.interaction.response.is_done():
                await self.interaction.response.defer(
                    ephemeral=True, thinking=not self._in_private_panel
                )

    async def announce(self, panel: Panel) -> int | None:
        """Reply to the whole channel and return the message's id, unless too late or in doubt."""
        async with self._replying:
            if self.interaction.response.is_done():
                return None
            try:
                sent = await self.interaction.response.send_message(view=panel, files=panel.files)
            except TROUBLE:
                log.warning("A public reply was lost in server %d", self.guild.id, exc_info=True)
                return None
            self._announced = True
            return sent.message_id

    async def reply(self, reply: Panel | Form, *, replace: bool = True) -> None:
        """Answer privately. A private panel is replaced by the next, so that they don't pile up."""
        self._claim(reply)
        response = self.interaction.response
        async with self._replying:
            if isinstance(reply, Form):
                if response.is_done():
                    raise Refusal("I was too slow to open the form. Please try once more.")
                await response.send_modal(reply)
            elif not response.is_done():
                if replace and self._in_private_panel:
                    await response.edit_message(view=reply, attachments=reply.files)
                else:
                    await response.send_message(view=reply, files=reply.files, ephemeral=True)
            elif not self._announced and (replace or not self._in_private_panel):
                await self.interaction.edit_original_response(view=reply, attachments=reply.files)
            else:
                await self.interaction.followup.send(view=reply, files=reply.files, ephemeral=True)

    def _claim(self, reply: Panel | Form) -> None:
        """Mark private controls with their owner, so that nobody else can replay them."""
        mark = f"@{self.interaction.user.id}"
        if isinstance(reply, Form):
            reply.custom_id += mark
            return
        for piece in reply.walk_children():
            if isinstance(piece, ui.Button | ui.Select) and piece.custom_id:
                piece.custom_id += mark


def _attempt(data: Mapping[str, Any], controls: Sequence[Mapping[str, Any]]) -> Attempt:
    if "custom_id" in data:
        return Attempt(
            action=data["custom_id"].partition("@")[0],
            choices=data.get("values", []),
            fields={each["custom_id"]: each.get("values", each.get("value")) for each in controls},
        )
    names, options = [data["name"]], data.get("options", [])
    while options and "value" not in options[0]:  # A subcommand holds the arguments.
        names, options = [*names, options[0]["name"]], options[0].get("options", [])
    return Attempt(command=" ".join(names), options=options, resolved=data.get("resolved", {}))


def _controls(components: Sequence[Mapping[str, Any]]) -> Iterator[Mapping[str, Any]]:
    return (each["component"] for each in components if "component" in each)
