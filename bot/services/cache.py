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


_SLOW_SECONDS = 1
_REST = 10
"""After a slow build, only `current` starts another until this many times as long has passed."""


@dataclass(frozen=True)
class _Built(Generic[Value]):
    version: int
    value: Value
    slow: bool
    rests_until: float


class Cache(Generic[Key, Value]):
    """The most recently used values. `build` gives one with the version of the data it read."""

    def __init__(self, build: Callable[[Key], Awaitable[tuple[int, Value]]], size: int) -> None:
        self._build = build
        self._size = size
        self._kept: OrderedDict[Key, _Built[Value]] = OrderedDict()
        self._building: dict[Key, asyncio.Task[_Built[Value]]] = {}
        self._slots = asyncio.Semaphore(2)

    def at_hand(self, key: Key, version: int = 0) -> Value | None:
        """Whatever is there this instant. If it is out of date, a new one is started."""
        kept = self._use(key)
        if kept is None or (kept.version < version and time.perf_counter() >= kept.rests_until):
            self._start(key)
        return kept.value if kept else None

    async def soon(self, key: Key, version: int, seconds: float) -> Value | None:
        """Whatever is there after a short wait for the new one."""
        self.at_hand(key, version)
        if building := self._building.get(key):
            await asyncio.wait([building], timeout=seconds)
        kept = self._use(key)
        return kept.value if kept else None

    async def recent(self, key: Key, version: int) -> Value:
        """The current value if it is quick to build, and otherwise the last one."""
        if (kept := self._use(key)) and kept.slow:
            self.at_hand(key, version)
            return kept.value
        return await self.current(key, version)

    async def current(self, key: Key, version: int = 0) -> Value:
        kept = self._use(key)
        while kept is None or kept.version < version:
            building = self._start(key)
            await asyncio.wait([building])
            kept = None if building.cancelled() else building.result()
        return kept.value

    def drop(self, which: Callable[[Key], bool]) -> None:
        """Forget these values, even if they are still being built."""
        for key in list(filter(which, self._kept)):
            del self._kept[key]
        for key in filter(which, self._building):
            self._building[key].cancel()

    async def close(self) -> None:
        await asyncio.gather(*self._building.values(), return_exceptions=True)

    def _use(self, key: Key) -> _Built[Value] | None:
        if key in self._kept:
            self._kept.move_to_end(key)
        return self._kept.get(key)

    def _start(self, key: Key) -> asyncio.Task[_Built[Value]]:
        if key not in self._building:
            self._building[key] = asyncio.create_task(self._keep(key))
            self._building[key].add_done_callback(lambda task: self._finished(key, task))
        return self._building[key]

    async def _keep(self, key: Key) -> _Built[Value]:
        async with self._slots:
            started = time.perf_counter()
            version, value = await self._build(key)
            ended = time.perf_counter()
        slow = ended - started > _SLOW_SECONDS
        self._kept[key] = kept = _Built(
            version, value, slow, ended + slow * _REST * (ended - started)
        )
        if len(self._kept) > self._size:
            self._kept.popitem(last=False)
        return kept

    def _finished(self, key: Key, task: asyncio.Task[_Built[Value]]) -> None:
        del self._building[key]
        if not task.cancelled() and (error := task.exception()):
            log.warning("Could not build %s for %s", self._build.__qualname__, key, exc_info=error)
