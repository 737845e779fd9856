"""Starting, watching and ending the bot's processes. Some of this needs Linux."""

import asyncio
import multiprocessing
import os
import resource
import signal
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func, select

from benchmarks.loopback import child
from benchmarks.loopback.payloads import TOKEN
from benchmarks.loopback.server import StandIn, open_stand_in
from benchmarks.loopback.world import Place
from bot.store import schema
from bot.store.database import Database
from bot.store.due import Due, JobKind
from config.host import HostSettings

multiprocessing.set_forkserver_preload(["benchmarks.loopback.warm"])


async def until(condition: Callable[[], object], seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s in vain.")
        await asyncio.sleep(0.01)


class Process:
    """One run of a command."""

    def __init__(self, launch: child.Launch) -> None:
        self._log = b""
        self._pipe, theirs = multiprocessing.Pipe(duplex=False)
        forking = multiprocessing.get_context("forkserver")
        context = forking if launch.hurried else multiprocessing.get_context("spawn")
        self._process = context.Process(target=child.main, args=(launch, theirs))
        self._process.start()
        self._pid = self._process.pid or 0
        theirs.close()
        asyncio.get_running_loop().add_reader(self._pipe, self._read)

    @property
    def log(self) -> str:
        return self._log.decode(errors="replace")

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    @property
    def megabytes(self) -> float:
        pages = int(Path(f"/proc/{self._pid}/statm").read_text().split()[1])
        return pages * resource.getpagesize() / 1e6

    @property
    def cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self._pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    async def ready(self) -> "Process":
        await until(lambda: "Ready" in self.log or not self.alive, 120)
        if "Ready" not in self.log:
            raise RuntimeError(f"The bot did not start:\n{self.log}")
        return self

    def send(self, number: signal.Signals) -> None:
        if self.alive:
            os.kill(self._pid, number)

    async def end(self, number: signal.Signals | None = None) -> int | None:
        """Wait for the exit status, after sending a signal if one is given."""
        if number:
            self.send(number)
        await until(lambda: self._pipe.closed and not self.alive)
        return self._process.exitcode

    @contextmanager
    def disk_full(self) -> Iterator[None]:
        """No write to any file succeeds in this block."""
        _, most = usual = resource.prlimit(self._pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self._pid, resource.RLIMIT_FSIZE, (0, most))
        yield
        if self.alive:
            resource.prlimit(self._pid, resource.RLIMIT_FSIZE, usual)

    def _read(self) -> None:
        if chunk := os.read(self._pipe.fileno(), 1 << 16):
            self._log += chunk
        else:
            asyncio.get_running_loop().remove_reader(self._pipe)
            self._pipe.close()


class Rig:
    """A stand-in, a database, and the processes started on them."""

    def __init__(self, discord: StandIn, database: str, folder: Path) -> None:
        self.discord = discord
        self.world = discord.world
        self.database = database
        self.folder = folder
        self.processes: list[Process] = []
        schema()  # A query needs every table that the models refer to.
        self.store = Database(HostSettings(_env_file=None, token=None, database=database))

    def start(
        self,
        arguments: Sequence[str] = ("run",),
        *,
        program: Callable[[], None] = child.palaver,
        hurried: bool = True,
        token: str = TOKEN,
        **settings: object,
    ) -> Process:
        """Run a command with these host settings. Unless hurried, it is a new interpreter."""
        settings = {"database": self.database, "look_ups": False} | settings
        environment = {f"PALAVER_{name.upper()}": str(value) for name, value in settings.items()}
        environment |= {"DISCORD_TOKEN": token} if token else {}
        shared = self.discord.port, self.world.ahead, self.folder
        process = Process(child.Launch(*shared, environment, arguments, program, hurried))
        self.processes.append(process)
        return process

    async def idle(self, places: Sequence[Place] = (), seconds: float = 60) -> datetime | None:
        """Wait until no round or event is due, here or anywhere, and return when one will be."""
        soonest = select(func.min(Due.at)).where(Due.task.in_([JobKind.ROUND, JobKind.EVENT]))
        if places:
            soonest = soonest.where(Due.server_id.in_([place.server_id for place in places]))
        async with asyncio.timeout(seconds):
            while True:
                await asyncio.sleep(0.1)
                async with self.store.read() as session:
                    at = await session.scalar(soonest)
                if at is None or at > self.world.now():
                    return at


@asynccontextmanager
async def open_rig(database: str, servers: int = 1) -> AsyncIterator[Rig]:
    with TemporaryDirectory() as folder:
        async with open_stand_in(servers) as discord:
            rig = Rig(discord, database, Path(folder))
            try:
                yield rig
            finally:
                for process in rig.processes:
                    await process.end(signal.SIGKILL)
                await rig.store.close()
