"""Long computations, kept off the event loop."""

import asyncio
import contextvars
import gc
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")

# Python runs one thread at a time, so more of them would only take turns from the event loop.
_WORKERS = ThreadPoolExecutor(2, thread_name_prefix="palaver")
_FEW_CELLS = 2000


def favour_the_event_loop() -> None:
    """Shorten the two pauses that work in a thread still causes. Call it after start-up."""
    # Each query hands over between threads several times, and waits this long at each.
    sys.setswitchinterval(0.0002)
    gc.freeze()  # A full collection would otherwise walk every imported module.
    gc.set_threshold(10_000)  # By default, loading one large round sets off dozens.


async def compute(work: Callable[[], Result]) -> Result:
    """Run a fit, a debate, a picture or an import. Quick work uses `asyncio.to_thread`."""
    return await asyncio.get_running_loop().run_in_executor(
        _WORKERS, contextvars.copy_context().run, work
    )


async def in_proportion(work: Callable[[], Result], cells: int) -> Result:
    """Run work on so many members times options: in a thread, unless it is over sooner here."""
    return work() if cells <= _FEW_CELLS else await asyncio.to_thread(work)
