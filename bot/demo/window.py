"""The visitor's browser window. Every use of simcord's private names is here, and it is pinned."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import simcord

GLANCE_SECONDS = 0.1
_REDRAW_SECONDS = 0.8
"""A page asks for news twice a second."""


class Window:
    """Every page that is open on the preview."""

    def __init__(self, preview: simcord.Preview) -> None:
        self._preview = preview

    @asynccontextmanager
    async def undisturbed(self) -> AsyncIterator[None]:
        """Wait for the visitor's action to end, and admit no other until this block does."""
        env = self._preview.env
        while True:
            with suppress(simcord.SetupError):
                env._begin_operation("the simulated members' turn")
                break
            await asyncio.sleep(GLANCE_SECONDS)
        try:
            yield
        finally:
            env._end_operation()

    async def show(self, *message_ids: int) -> None:
        """Redraw, and scroll to each message in turn.

        A page scrolls no further than it must. So going to the foot and then to a message puts
        that message in view with as much as fits of what follows it.
        """
        for place, message_id in enumerate(message_ids or [0]):
            await asyncio.sleep(_REDRAW_SECONDS if place else 0)
            async with self.undisturbed():
                for page in self._preview._pages.values() if message_id else ():
                    page.target_id, page.window_end_id = message_id, None
                await self._preview.refresh()
