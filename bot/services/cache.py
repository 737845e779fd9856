"""Things that take long to build, kept in memory and rebuilt in the background."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

log = logging.getLogger(__name__)

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Cache(Generic[Key, Value]):
    """The most recently used values. `build` gives one with the version of the data it read."""

    def __init__(self, build: Callable[[Key], Awaitable[tuple[int, Value]]], size: int) -> None:
        self._build = build
        self._size = size
        self._kept: OrderedDict[Key, tuple[int, Value]] = OrderedDict()
        self._building: dict[Key, asyncio.Task[tuple[int, Value]]] = {}
        self._slots = asyncio.Semaphore(2)

    def at_hand(self, key: Key, version: int = 0) -> Value | None:
        """Whatever is there this instant. If it is out of date, a new one is started."""
        kept = self._use(key)
        if kept is None or kept[0] < version:
            self._start(key)
        return kept[1] if kept else None

    async def soon(self, key: Key, version: int, seconds: float) -> Value | None:
        """Whatever is there after a short wait for the new one."""
        self.at_hand(key, version)
        if building := self._building.get(key):
            await asyncio.wait([building], timeout=seconds)
        kept = self._use(key)
        return kept[1] if kept else None

    async def current(self, key: Key, version: int = 0) -> Value:
        kept = self._use(key)
        while kept is None or kept[0] < version:
            building = self._start(key)
            await asyncio.wait([building])
            kept = None if building.cancelled() else building.result()
        return kept[1]

    def drop(self, which: Callable[[Key], bool]) -> None:
        """Forget these values, even if they are still being built."""
        for key in list(filter(which, self._kept)):
            del self._kept[key]
        for key in filter(which, self._building):
            self._building[key].cancel()

    async def close(self) -> None:
        await asyncio.gather(*self._building.values(), return_exceptions=True)

    def _use(self, key: Key) -> tuple[int, Value] | None:
        if key in self._kept:
            self._kept.move_to_end(key)
        return self._kept.get(key)

    def _start(self, key: Key) -> asyncio.Task[tuple[int, Value]]:
        if key not in self._building:
            self._building[key] = asyncio.create_task(self._keep(key))
            self._building[key].add_done_callback(lambda task: self._finished(key, task))
        return self._building[key]

    async def _keep(self, key: Key) -> tuple[int, Value]:
        async with self._slots:
            self._kept[key] = kept = await self._build(key)
        if len(self._kept) > self._size:
            self._kept.popitem(last=False)
        return kept

    def _finished(self, key: Key, task: asyncio.Task[tuple[int, Value]]) -> None:
        del self._building[key]
        if not task.cancelled() and (error := task.exception()):
            log.warning("Could not build %s for %s", self._build.__qualname__, key, exc_info=error)
