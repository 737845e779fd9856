"""Timing the bot's replies in the simulator, from the event to the request that answers it."""

import asyncio
import math
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from unittest.mock import patch

from simcord import HttpLogEntry
from simcord._settlement import _run_due_virtual_callbacks
from sqlalchemy import event

from benchmarks.tour import name_of
from bot.demo.stage import Stage

_ON_HOLD = (5, 6)
_PAUSE_SECONDS = 0.25
"""Between one reply and an impatient member's next action."""
_BEAT_SECONDS = 0.005


@dataclass
class Timing:
    """One interaction, in milliseconds."""

    name: str
    started: float
    first: float = 0
    """Until Discord had any response."""
    whole: float = 0
    """Until the member had the reply itself."""
    queries: int = 0
    done: asyncio.Event = field(default_factory=asyncio.Event)


class Stopwatch(list[HttpLogEntry]):
    """Stands in for the simulator's log of requests, to see each as it is made."""

    def __init__(self, stage: Stage) -> None:
        self._env = stage.env
        self._by_token: dict[str, Timing] = {}
        self._queries: Counter[object] = Counter()
        self._env.backend.http_requests = self
        self._env.backend.subscribers.insert(0, self._hear)
        event.listen(
            stage.bot.app.database.engine.sync_engine, "before_cursor_execute", self._count
        )

    def take(self) -> list[Timing]:
        """The timings since the last call."""
        timings, self._by_token = list(self._by_token.values()), {}
        return timings

    @property
    def latest(self) -> Timing:
        return next(reversed(self._by_token.values()))

    @contextmanager
    def impatient(self, *, waits: bool = True) -> Iterator[None]:
        """Members wait for their own reply, or for nothing, rather than for an idle bot."""

        async def settle(dispatch: str | None = None, **_: object) -> None:
            _run_due_virtual_callbacks(self._env._settlement_state(), math.inf)
            if dispatch and waits:
                await self.latest.done.wait()
            await asyncio.sleep(_PAUSE_SECONDS if dispatch else 0)

        with patch.object(self._env, "_settle_internal", settle):
            yield

    def append(self, request: HttpLogEntry) -> None:
        super().append(request)
        token = "".join(request.path.split("/")[3:4])
        if (timing := self._by_token.get(token)) and not timing.done.is_set():
            elapsed = 1000 * (time.perf_counter() - timing.started)
            timing.first = timing.first or elapsed
            if not (request.json and request.json.get("type") in _ON_HOLD):
                timing.whole, timing.queries = elapsed, self._queries[asyncio.current_task()]
                timing.done.set()

    def _hear(self, name: str, payload: Any) -> None:
        if name == "INTERACTION_CREATE":
            timing = Timing(name_of(payload["type"], payload["data"]), time.perf_counter())
            self._by_token[payload["token"]] = timing

    def _count(self, *_: object) -> None:
        self._queries[asyncio.current_task()] += 1


@dataclass
class Stall:
    """The longest that the event loop went without a turn for anyone else, in milliseconds."""

    longest: float = 0


@contextmanager
def stalls(stall: Stall) -> Iterator[None]:
    """Knock at the event loop from a thread. The simulator would wait for a task to end."""
    loop, over = asyncio.get_running_loop(), threading.Event()
    last = time.perf_counter()

    def answer() -> None:
        nonlocal last
        now = time.perf_counter()
        stall.longest, last = max(stall.longest, 1000 * (now - last)), now

    def knock() -> None:
        while not over.wait(_BEAT_SECONDS):
            loop.call_soon_threadsafe(answer)

    knocking = threading.Thread(target=knock)
    knocking.start()
    try:
        yield
    finally:
        over.set()
        knocking.join()
