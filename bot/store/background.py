"""Keeping background work to a few connections, so that a member never queues behind much of it."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

CONNECTIONS = 2


class Background:
    """Knows which tasks are doing a job or bulk work, and makes their transactions take turns."""

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(CONNECTIONS)
        # Not a context variable: a task that one of these starts may be one that members wait for.
        self._tasks: set[object] = set()

    @contextmanager
    def work(self) -> Iterator[None]:
        """Count what the current task does in this block as background work."""
        new = {asyncio.current_task()} - self._tasks
        self._tasks |= new
        try:
            yield
        finally:
            self._tasks -= new

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait for a turn, if this is background work that does not hold one already."""
        if (task := asyncio.current_task()) not in self._tasks:
            yield
            return
        self._tasks.remove(task)
        try:
            async with self._turns:
                yield
        finally:
            self._tasks.add(task)
