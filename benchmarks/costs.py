"""What a call costs in time and memory."""

import time
import tracemalloc
from collections.abc import Callable


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The least CPU time of a few runs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def cost(work: Callable[[], object], repeats: int = 3) -> tuple[float, float]:
    """Milliseconds, and the peak of memory in MB."""
    least = seconds(work, repeats)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return least * 1e3, peak / 1e6
