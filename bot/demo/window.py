"""The visitor's browser window. Every use of simcord's private names is here, and it is pinned."""

import asyncio
from collections.abc import Mapping
from typing import Any

import simcord

_REDRAW_SECONDS = 0.8
"""A page asks for news twice a second."""


class Window:
    """Every page that is open on the preview."""

    def __init__(self, preview: simcord.Preview) -> None:
        self.turn = asyncio.Lock()
        """The simulator does one thing at a time, and a page that it refuses never recovers."""
        self._preview = preview
        self._has_acted = asyncio.Event()
        self._act = preview._action
        preview._action = self._act_in_turn  # type: ignore[method-assign]

    async def wait_for_visitor(self) -> None:
        await self._has_acted.wait()
        self._has_acted.clear()

    async def show(self, *message_ids: int) -> None:
        """Redraw, and scroll to each message in turn.

        A page scrolls no further than it must. So going to the foot and then to a message puts
        that message in view with as much as fits of what follows it.
        """
        for place, message_id in enumerate(message_ids or [0]):
            await asyncio.sleep(_REDRAW_SECONDS if place else 0)
            async with self.turn:
                for page in self._preview._pages.values() if message_id else ():
                    page.target_id, page.window_end_id = message_id, None
                await self._preview.refresh()

    async def _act_in_turn(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """As in Discord, a press counts even if the channel has moved on since it was drawn."""
        async with self.turn:
            current = {"published_revision": self._preview._get_page(context_id).revision}
            result = await self._act(context_id, {**body, **current})
        self._has_acted.set()
        return result
