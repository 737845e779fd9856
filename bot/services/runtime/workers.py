"""Long computations, kept off the event loop."""

import asyncio
import contextvars
import gc
import math
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")

# Python runs one thread at a time, so more of them would only take turns from the event loop.
_WORKERS = ThreadPoolExecutor(2, thread_name_prefix="palaver")
_FEW_CELLS = 2000
_LONG_PAUSE_SECONDS, _SET_ASIDE_SECONDS = 0.025, 300


class _SetAside:
    """Keeps the garbage collector from walking large caches again and again.

    A full collection stops every thread, for a second on a large server. So what survives a long
    one is frozen. It is thawed after some minutes of work, which will have left garbage in it.
    """

    def __init__(self) -> None:
        self._started, self._thaws_at = 0.0, math.inf

    def __call__(self, phase: str, collection: dict[str, int]) -> None:
        if collection["generation"] < 2:
            return
        if phase == "start":
            self._started = time.thread_time()
            if time.process_time() >= self._thaws_at:
                gc.unfreeze()
                self._thaws_at = math.inf
        elif time.thread_time() - self._started > _LONG_PAUSE_SECONDS:
            gc.freeze()
            self._thaws_at = min(self._thaws_at, time.process_time() + _SET_ASIDE_SECONDS)


_SET_ASIDE = _SetAside()


def favour_the_event_loop() -> None:
    """Shorten the two pauses that work in a thread still causes. Call it after start-up."""
    # Each query hands over between threads several times, and waits this long at each.
    sys.setswitchinterval(0.0002)
    gc.freeze()  # A full collection would otherwise walk every imported module.
    # By default, loading one large round sets off dozens, and each older one has far more to walk.
    gc.set_threshold(10_000, 2, 2)
    if _SET_ASIDE not in gc.callbacks:
        gc.callbacks.append(_SET_ASIDE)


async def compute(work: Callable[[], Result]) -> Result:
    """Run a fit, a debate, a picture or an import. Quick work uses `asyncio.to_thread`."""
    return await asyncio.get_running_loop().run_in_executor(
        _WORKERS, contextvars.copy_context().run, work
    )


async def in_proportion(work: Callable[[], Result], cells: int) -> Result:
    """Run work on so many members times options: in a thread, unless it is over sooner here."""
    return work() if cells <= _FEW_CELLS else await asyncio.to_thread(work)
