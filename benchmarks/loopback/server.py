"""The stand-in as a web server on loopback, with the faults that a network and Discord have."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from enum import Enum
from functools import partial

from aiohttp import web

from benchmarks.loopback.gateway import Gateway
from benchmarks.loopback.payloads import TOKEN, Json
from benchmarks.loopback.rest import Call, Refused, Rest
from benchmarks.loopback.world import World

_ROOM = {"X-RateLimit-Limit": "50", "X-RateLimit-Remaining": "49", "X-RateLimit-Reset-After": "1"}


class Fault(Enum):
    """A way for a request to fail."""

    LIMITED = "429"
    LIMITED_GLOBALLY = "429, global"
    BROKEN = "500"
    DOWN = "503"
    HANGS = "time-out"
    DROPPED = "dropped connection"
    DONE_BUT_BROKEN = "502 after the request took effect"
    DONE_BUT_HANGS = "time-out after the request took effect"
    DONE_BUT_DROPPED = "dropped connection after the request took effect"

    @property
    def takes_effect(self) -> bool:
        return self.name.startswith("DONE")


_STATUSES = {Fault.BROKEN: 500, Fault.DONE_BUT_BROKEN: 502, Fault.DOWN: 503}


class StandIn:
    """Discord, as far as the bot can tell."""

    def __init__(self, servers: int) -> None:
        self.world = World(servers)
        self.rest = Rest(self.world)
        self.gateway = Gateway(self.world)
        self.port = 0
        self.requests: Counter[str] = Counter()
        self.fault: Callable[[str, Call], Fault | None] = lambda _route, _call: None
        """Decides the fate of each request. It may also raise `Refused`."""
        self.retry_after = 0.2
        self.too_soon = 0
        """Requests that came during a global rate limit. Discord bans those who make many."""
        self._limited_until = 0.0

    def application(self) -> web.Application:
        application = web.Application()
        application.router.add_get("/gateway", self.gateway.serve)
        routes = self.rest.routes() | {"GET /gateway/bot": self._gateway_address}
        for route, handler in routes.items():
            method, path = route.split()
            application.router.add_route(method, path, partial(self._serve, route, handler))
        return application

    def _gateway_address(self, _call: Call) -> Json:
        address = f"ws://127.0.0.1:{self.port}/gateway"
        return {"shards": 1, "url": address, "session_start_limit": self.gateway.sign_ins}

    async def _serve(
        self, route: str, handler: Callable[[Call], object], request: web.Request
    ) -> web.Response:
        if "{token}" not in route and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _reply({"code": 0, "message": "401: Unauthorized"}, 401)
        call = Call({**request.query, **request.match_info}, await _json(request))
        self.requests[route] += 1
        if "{token}" not in route and (left := self._limited_until - time.monotonic()) > 0:
            self.too_soon += 1
            return _reply({"retry_after": left, "global": True}, 429)
        fault, reply = None, _reply(None)
        try:
            if (fault := self.fault(route, call)) is None or fault.takes_effect:
                reply = _reply(handler(call))
        except Refused as refusal:
            status, code, text = refusal.args
            reply = _reply({"code": code, "message": text}, status)
        if fault is Fault.LIMITED_GLOBALLY:
            self._limited_until = time.monotonic() + self.retry_after
        if fault in (Fault.LIMITED, Fault.LIMITED_GLOBALLY):
            limit = {"retry_after": self.retry_after, "global": fault is Fault.LIMITED_GLOBALLY}
            return _reply(limit, 429)
        if fault in _STATUSES:
            return web.Response(status=_STATUSES[fault], text="upstream error")
        if fault in (Fault.HANGS, Fault.DONE_BUT_HANGS):
            await asyncio.Event().wait()
        if fault and request.transport:
            request.transport.abort()
        return reply


@asynccontextmanager
async def open_stand_in(servers: int = 1) -> AsyncIterator[StandIn]:
    stand_in = StandIn(servers)
    runner = web.AppRunner(stand_in.application(), handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    stand_in.port = runner.addresses[0][1]
    try:
        yield stand_in
    finally:
        await runner.cleanup()


async def _json(request: web.Request) -> Json:
    if request.content_type == "multipart/form-data":
        text = str((await request.post())["payload_json"])
    else:
        text = await request.text()
    return json.loads(text or "{}")  # type: ignore[no-any-return]


def _reply(data: object, status: int = 200) -> web.Response:
    # Without Via, discord.py takes a 429 for a ban.
    headers = _ROOM | {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)
