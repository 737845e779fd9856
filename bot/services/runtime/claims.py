"""Acting once on a request that reaches two processes, as it does during a rolling restart."""

import asyncio
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from bot.store.servers import Server

_REMEMBERED = 60_000 << 22  # A minute, as a difference between two of Discord's ids.


class AlreadyServed(Exception):
    """Another process has acted on this request, and replies to it."""


@dataclass(frozen=True)
class _Attempt:
    request_id: int
    task: object = field(default_factory=asyncio.current_task)
    """Background work inherits the context of the request that woke it, but is no part of it."""
    mark: str = field(default_factory=lambda: secrets.token_hex(4))


_current: ContextVar[_Attempt | None] = ContextVar("attempt", default=None)


@contextmanager
def serving(request_id: int) -> Iterator[None]:
    before = _current.set(_Attempt(request_id))
    try:
        yield
    finally:
        _current.reset(before)


def claim(server: Server) -> None:
    """Make the request being served this process's own, by a write to the locked server row."""
    attempt = _current.get()
    if attempt is None or attempt.task is not asyncio.current_task():
        return
    key, oldest = str(attempt.request_id), attempt.request_id - _REMEMBERED
    if server.served.get(key, attempt.mark) != attempt.mark:
        raise AlreadyServed
    recent = {id_: mark for id_, mark in server.served.items() if int(id_) > oldest}
    server.served = recent | {key: attempt.mark}
