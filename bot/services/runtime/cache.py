"""Things that take long to build, kept in memory and rebuilt in the background."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

log = logging.getLogger(__name__)

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


_REST = 10
"""After building a large value, only `current` starts another for this many times as long."""


@dataclass
class Built(Generic[Value]):
    """A value, with the version of the data that it was built from."""

    version: int
    value: Value
    large: bool = False
    """Whether it takes so long to build that the next one should not start at once."""
    rests_until: float = 0


class Cache(Generic[Key, Value]):
    """The most recently used values."""

    def __init__(self, build: Callable[[Key], Awaitable[Built[Value]]], size: int) -> None:
        self._build = build
        self._size = size
        self._kept: OrderedDict[Key, Built[Value]] = OrderedDict()
        self._building: dict[Key, asyncio.Task[None]] = {}
        self._slots = asyncio.Semaphore(2)

    def at_hand(self, key: Key, version: int = 0) -> Value | None:
        """Whatever is there this instant. If it is out of date, a new one is started."""
        kept = self._use(key)
        if kept is None or (kept.version < version and time.perf_counter() >= kept.rests_until):
            self._start(key)
        return kept.value if kept else None

    async def current(self, key: Key, version: int = 0) -> Value:
        while (kept := self._use(key)) is None or kept.version < version:
            building = self._start(key)
            await asyncio.wait([building])
            if not building.cancelled():
                building.result()
        return kept.value

    def drop(self, which: Callable[[Key], bool]) -> None:
        """Forget these values, even if they are still being built."""
        for key in list(filter(which, self._kept)):
            del self._kept[key]
        for key in filter(which, self._building):
            self._building[key].cancel()

    def held(self) -> dict[Key, Value]:
        """The least recently used first."""
        return {key: kept.value for key, kept in self._kept.items()}

    async def close(self) -> None:
        await asyncio.gather(*self._building.values(), return_exceptions=True)

    def _use(self, key: Key) -> Built[Value] | None:
        if key in self._kept:
            self._kept.move_to_end(key)
        return self._kept.get(key)

    def _start(self, key: Key) -> asyncio.Task[None]:
        if key not in self._building:
            self._building[key] = asyncio.create_task(self._keep(key))
            self._building[key].add_done_callback(lambda task: self._finished(key, task))
        return self._building[key]

    async def _keep(self, key: Key) -> None:
        """It returns nothing, so that a task that lingers cannot keep a dropped value alive."""
        async with self._slots:
            started = time.perf_counter()
            self._kept[key] = kept = await self._build(key)
        self._kept.move_to_end(key)
        if kept.large:
            kept.rests_until = started + (1 + _REST) * (time.perf_counter() - started)
        if len(self._kept) > self._size:
            self._kept.popitem(last=False)

    def _finished(self, key: Key, task: asyncio.Task[None]) -> None:
        del self._building[key]
        if not task.cancelled() and (error := task.exception()):
            log.warning("Could not build %s for %s", self._build.__qualname__, key, exc_info=error)
