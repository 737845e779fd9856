"""What every use case starts from: who is asking, and one transaction on their server."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from bot.asking import ask
from bot.errors import Refusal, UnknownName
from bot.services.knowledge.autocomplete import Autocomplete
from bot.services.knowledge.sight import Access, Sight
from bot.services.knowledge.tastes import SOURCES, Tastes
from bot.services.parsing import names
from bot.services.runtime import claims
from bot.sources.lookups.pace import Pace
from bot.store import due, members, round_queries, servers
from bot.store.database import Database
from bot.store.due import JobKind
from bot.store.members import Member
from bot.store.rounds import Round
from bot.store.servers import Server
from bot.store.watching import Watch
from config.host import HostSettings
from config.kinds import Kind, kinds_called, read_kinds
from config.server import ServerSettings

_TOUCHES_REMEMBERED = 1000


@dataclass(frozen=True)
class Actor:
    """A member at the moment of a command or a press."""

    server_id: int
    id: int
    name: str
    channel_id: int
    home_id: int
    """The channel itself or, in a public thread, its parent."""
    roles: frozenset[int] = frozenset()
    admin: bool = False
    locale: str = "en-US"
    parent_id: int | None = None
    """The channel of the thread that they are in."""
    access: Access = field(default_factory=Access)
    exists: Callable[[int], bool] = field(default=lambda _: True, compare=False)
    """Whether the server still has a role or a channel."""

    @property
    def sight(self) -> Sight:
        """For what is shown to this member alone."""
        return Sight(self.id, self.access.seen | {self.home_id}, is_member=True)

    @property
    def audience(self) -> Sight:
        """For what is shown in this channel."""
        return self.audience_of(self.home_id)

    def audience_of(self, channel_id: int) -> Sight:
        alike = self.access.alike if channel_id in self.access.alike else ()
        return Sight.of_channel(channel_id, self.access.public.union(alike))

    def sees(self, channel_id: int) -> bool:
        return channel_id in self.sight.channels


@dataclass
class Work:
    """One transaction on one server."""

    app: "App"
    session: AsyncSession
    server: Server
    now: datetime
    made_work: bool = False
    publishing: int | None = None
    """The round whose own job this is, and which goes on to bring the channel up to date."""

    @property
    def settings(self) -> ServerSettings:
        return ServerSettings.model_validate(self.server.settings)

    async def member(self, actor: Actor) -> Member:
        """The actor's row, made if this is the first thing they have told the bot."""
        return await members.enrol(self.session, self.server.id, actor.id, actor.name)

    async def round(self, round_id: int) -> Round:
        round_ = await round_queries.load(self.session, self.server.id, round_id)
        if round_ is None:
            raise Refusal("I can't find that round any more. Start a new one with /decide.")
        return round_

    async def resume(self, round_: Round) -> Round:
        """For a round's own job: the copy that it has read, unless the round has changed since."""
        self.publishing = round_.id
        if await round_queries.version(self.session, round_.id) != round_.version:
            return await self.round(round_.id)
        self.session.add(round_)
        return round_

    async def enqueue(self, task: JobKind, subject_id: int, at: datetime | None = None) -> None:
        """Have a job run now, or by a given time, if this transaction commits."""
        await due.ask(self.session, task, [(self.server.id, subject_id)], at or self.now)
        self.made_work |= at is None

    async def changed(self, round_: Round) -> None:
        """Discard any verdict still being worked out, and bring the channel up to date."""
        round_.version, round_.quiet_at = round_.version + 1, None
        if round_.id != self.publishing:
            await self.enqueue(JobKind.ROUND, round_.id)


class App:
    """The bot without Discord."""

    def __init__(self, host: HostSettings, clock: Callable[[], datetime]) -> None:
        self.host = host
        self.clock = clock
        self.kinds = read_kinds(host.kinds)
        self.database = Database(host)
        self.tastes = Tastes(self.database, host)
        self.autocomplete = Autocomplete(self.database, self.tastes)
        self.look_ups = Pace()
        self.busy: set[tuple[int, int]] = set()
        """The server and id of each member whose data is being imported, exported or erased."""
        self.touched: deque[int] = deque(maxlen=_TOUCHES_REMEMBERED)
        """The messages that were last voted on or reacted to."""
        self.on_due: Callable[[], None] = lambda: None
        self._replying: dict[object, bool] = {}
        """For each task that serves a member, whether it has asked for a job."""

    def kind(self, name: str) -> Kind:
        """The kind of a stored round or club, even if the host has since removed its file."""
        return self.kinds.get(name, self.kinds["anything"])

    def find_kind(self, typed: str) -> str:
        found = kinds_called(typed, self.kinds)
        if len(found) > 1:
            return ask(
                f"Which kind is “{typed}”?", {self.kinds[name].label: name for name in found}
            )
        labels = {kind.label: name for name, kind in self.kinds.items()}
        if name := found[0] if found else names.meant(typed, labels):
            return name
        raise UnknownName(f"I don't know the kind “{typed}”. Choose from: {', '.join(self.kinds)}.")

    @asynccontextmanager
    async def read(self, server_id: int) -> AsyncIterator[Work]:
        async with self.database.read() as session:
            yield Work(self, session, await servers.peek(session, server_id), self.clock())

    @asynccontextmanager
    async def write(self, server_id: int) -> AsyncIterator[Work]:
        async with AsyncExitStack() as commit, self.database.write(server_id) as session:
            work = Work(self, session, await servers.lock(session, server_id), self.clock())
            claims.claim(work.server)
            watch = await Watch.begin(session, SOURCES)
            yield work
            await session.flush()
            if watch.written:
                work.server.taste_version += 1
                commit.enter_context(self.tastes.views.committing(work.server, watch.items))
        if work.made_work and (task := asyncio.current_task()) in self._replying:
            self._replying[task] = True
        elif work.made_work:
            self.on_due()

    @contextmanager
    def replying(self) -> Iterator[None]:
        """Start the jobs that this task asks for when the block ends, so its reply goes first.

        If that takes over a second, the dispatcher finds them by itself.
        """
        self._replying[task := asyncio.current_task()] = False
        try:
            yield
        finally:
            if self._replying.pop(task):
                self.on_due()

    async def round(self, server_id: int, round_id: int) -> Round:
        async with self.read(server_id) as work:
            return await work.round(round_id)

    def drop_caches(self, server_id: int) -> None:
        self.tastes.drop(server_id)

    async def close(self) -> None:
        await self.autocomplete.close()
        await self.tastes.close()
        await self.database.close()
