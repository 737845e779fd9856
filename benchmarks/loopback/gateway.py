"""Discord's gateway: shards, sessions that can be resumed, and events for all who hold a shard."""

import asyncio
import uuid
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from benchmarks.loopback import payloads
from benchmarks.loopback.payloads import BOT_ID, TOKEN, Json
from benchmarks.loopback.world import World

_EVENT, _HEARTBEAT, _RESUME, _INVALID_SESSION, _HELLO, _ACK = 0, 1, 6, 9, 10, 11


@dataclass
class Session:
    """One shard of one process."""

    shard: list[int]
    socket: web.WebSocketResponse
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    events: list[Json] = field(default_factory=list)
    news: asyncio.Event = field(default_factory=asyncio.Event)
    may_resume: bool = False

    def holds(self, server_id: int) -> bool:
        return (server_id >> 22) % self.shard[1] == self.shard[0]

    def add(self, name: str, data: Json) -> None:
        self.events.append({"op": _EVENT, "t": name, "s": len(self.events) + 1, "d": data})
        self.news.set()

    async def deliver(self, sent: int) -> None:
        socket = self.socket
        with suppress(ConnectionError):
            while await self.news.wait():
                self.news.clear()
                for event in self.events[sent:]:
                    await socket.send_json(event)
                    sent += 1


class Gateway:
    """Serves websockets."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.sessions: dict[str, Session] = {}
        self.sign_ins = {
            "total": 1000,
            "remaining": 1000,
            "reset_after": 86_400_000,
            "max_concurrency": 1,
        }
        world.on_event = self._emit

    async def cut(self, *, may_resume: bool, code: int = 4000) -> None:
        """Drop every connection. Events are replayed only if the session may be resumed."""
        for session in list(self.sessions.values()):
            session.may_resume = may_resume
            await session.socket.close(code=code)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(timeout=0.1)
        session, delivering = None, None
        try:
            await socket.prepare(request)
            await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                said = frame.json()
                if said["op"] == _HEARTBEAT:
                    await socket.send_json({"op": _ACK})
                elif said["d"]["token"] != TOKEN:
                    await socket.close(code=4004)
                elif session := self._open(socket, said, f"ws://{request.host}/gateway"):
                    delivering = asyncio.create_task(session.deliver(said["d"].get("seq") or 0))
                else:
                    await socket.send_json({"op": _INVALID_SESSION, "d": False})
        except ConnectionError:
            pass  # The process was killed.
        finally:
            if delivering:
                delivering.cancel()
            if session and session.socket is socket and not session.may_resume:
                del self.sessions[session.id]
        return socket

    def _open(self, socket: web.WebSocketResponse, said: Json, address: str) -> Session | None:
        if said["op"] == _RESUME:
            earlier = self.sessions.get(said["d"]["session_id"])
            if earlier is None or not earlier.may_resume:
                return None
            earlier.socket, earlier.may_resume = socket, False
            earlier.add("RESUMED", {})
            return earlier
        self.sign_ins["remaining"] -= 1
        session = Session(said["d"].get("shard", [0, 1]), socket)
        servers = [each for each in self._world.servers() if session.holds(int(each["id"]))]
        ready = {
            "user": payloads.user(BOT_ID),
            "guilds": [{"id": each["id"], "unavailable": True} for each in servers],
            "session_id": session.id,
            "resume_gateway_url": address,
            "shard": session.shard,
        }
        session.add("READY", ready)
        for server in servers:
            session.add("GUILD_CREATE", server)
        self.sessions[session.id] = session
        return session

    def _emit(self, server_id: int, name: str, data: Json) -> None:
        for session in self.sessions.values():
            if session.holds(server_id):
                session.add(name, data)
