"""Long computations, kept off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")

# Python runs one thread at a time, so more of them would only take turns from the event loop.
_WORKERS = ThreadPoolExecutor(2, thread_name_prefix="palaver")


async def compute(work: Callable[[], Result]) -> Result:
    """Run a fit, a debate, a picture or an import. Quick work uses `asyncio.to_thread`."""
    return await asyncio.get_running_loop().run_in_executor(_WORKERS, work)
