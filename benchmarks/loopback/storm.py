"""Rounds played through kills, outages and lost replies, and then checked."""

import asyncio
import random
import signal
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import select

from benchmarks.loopback import audit, child
from benchmarks.loopback.crowd import Crowd
from benchmarks.loopback.payloads import TOKEN
from benchmarks.loopback.process import Process, Rig, until
from benchmarks.loopback.rest import Call
from benchmarks.loopback.server import Fault
from benchmarks.loopback.world import Place
from bot.services.nights.night import reminder_time
from bot.store.rounds import LIVE
from bot.store.servers import Server

LEASE_SECONDS = 4
_FAULT_RATE = 0.08
_PAUSE_SECONDS = 0.02
_PATIENCE_SECONDS = 240
_DAY = 86400
_LONGEST_RETRY_SECONDS = 300
# How long the bot stays down: within a lease, past it, past a nonce's life, or until feedback.
_DOWN_SECONDS = (0, 15, 15, 15, 15, 200, 200, 200, 400, 400, 400, _DAY)
_LONGER_THAN_A_LOCK_IS_AWAITED = 5.5


@dataclass(frozen=True)
class Outcome:
    """What was done, and what it broke."""

    injected: Counter[str]
    rounds: int
    answers: int
    breaches: list[audit.Breach]


class Storm:
    """The last server's channel fails every request until all other rounds have finished."""

    def __init__(self, rig: Rig, seed: int, program: Callable[[], None] = child.palaver) -> None:
        self._rig = rig
        self._program = program
        self._chance = random.Random(seed)
        self._database = rig.store
        self._failing = rig.world.places[-1]
        self._rate = 0.0
        self._fuse: int | None = None
        self._injected: Counter[str] = Counter()
        self.crowd = Crowd(rig.world, seed)
        self.crowd.nights, self.crowd.dates, self.crowd.motions = 0.5, 0.25, 0.3
        rig.discord.fault = self._fate

    async def rage(self, kills: int, outages: int) -> Outcome:
        """Kill the bot so often, with so many outages of each kind among the kills."""
        kinds = [self._cut_gateway, self._fill_disk, self._lock_database]
        plan = [*kinds * outages, *[None] * kills][:kills]
        self._chance.shuffle(plan)
        for outage in plan:
            bot = await self._start()
            playing = asyncio.create_task(self.crowd.play(pause=_PAUSE_SECONDS))
            if outage:
                await asyncio.sleep(0.3)
                await outage(bot)
            await self._kill(bot)
            playing.cancel()
            self._rig.world.jump(self._chance.choice(_DOWN_SECONDS))
        # A start looks at every live round, which would hide work that was lost in the last life.
        bot = await self._start()
        playing = asyncio.create_task(self.crowd.play(pause=_PAUSE_SECONDS))
        for outage in kinds if outages else ():
            await outage(bot)
        playing.cancel()
        return await self.calm()

    async def calm(self) -> Outcome:
        """Let every round finish with no further start, and check them all."""
        self._rate, self.crowd.noes = 0, 0
        self._rig.world.jump(_LONGEST_RETRY_SECONDS)
        calm_from = self._rig.world.now()
        await self._finish(self._rig.world.places[:-1])
        held_up = [
            (audit.HELD_UP, f"round {round_.id}")
            for round_ in (await audit.read_records(self._database)).rounds
            if round_.state in LIVE and round_.server_id != self._failing.server_id
        ]
        self._rig.discord.fault = lambda _route, _call: None
        await self._finish(self._rig.world.places)
        records = await audit.read_records(self._database)
        logged = [
            (audit.LOGGED, process.log)
            for process in self._rig.processes
            if any(sign in process.log for sign in ('  File "', TOKEN, "reply-token"))
        ]
        breaches = [*audit.audit(self._rig.world, self.crowd, records), *held_up, *logged]
        breaches += audit.nights(self._rig.world, self.crowd, records, calm_from)
        answers = sum(answer.acknowledged for answer in self.crowd.answers)
        return Outcome(self._injected, len(records.rounds), answers, breaches)

    async def _start(self) -> Process:
        self._rate = 0
        self._bot = self._rig.start(
            program=self._program, lease_seconds=LEASE_SECONDS, edit_seconds=0.1
        )
        await self._bot.ready()
        self._rate = _FAULT_RATE
        return self._bot

    async def _kill(self, bot: Process) -> None:
        """At a random moment, or just as a request takes effect, which is the worst one."""
        if self._chance.random() < 0.5:
            self._fuse = self._chance.randint(1, 15)
        with suppress(TimeoutError):
            await until(lambda: not bot.alive, 2 if self._fuse else self._chance.uniform(0.1, 2))
        self._fuse = None
        if await bot.end(signal.SIGKILL) != -signal.SIGKILL:
            raise RuntimeError(f"The bot stopped by itself:\n{bot.log}")
        self._injected["SIGKILL"] += 1

    def _fate(self, route: str, call: Call) -> Fault | None:
        if call.number("channel") == self._failing.channel_id:
            return self._chance.choice([Fault.DOWN, Fault.HANGS])
        if self._fuse and route.startswith(("POST /channels", "POST /guilds", "PATCH")):
            self._fuse -= 1
            if not self._fuse:
                self._bot.send(signal.SIGKILL)
                return Fault.DONE_BUT_DROPPED
        if self._chance.random() >= self._rate:
            return None
        fault = self._chance.choice(list(Fault))
        self._injected[fault.value] += 1
        return fault

    async def _cut_gateway(self, _bot: Process) -> None:
        self._injected["gateway cut"] += 1
        await self._rig.discord.gateway.cut(may_resume=self._chance.random() < 0.5)
        await asyncio.sleep(0.3)

    async def _fill_disk(self, bot: Process) -> None:
        """On PostgreSQL, whose disk is not the bot's, end the bot's connections instead."""
        if self._database.file:
            self._injected["full disk"] += 1
            with bot.disk_full():
                await asyncio.sleep(0.5)
            return
        self._injected["database connections ended"] += 1
        async with self._database.engine.connect() as connection:
            await connection.exec_driver_sql(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )

    async def _lock_database(self, _bot: Process) -> None:
        self._injected["locked database"] += 1
        async with self._database.write() as session:
            await session.execute(select(Server).with_for_update(key_share=True))
            await asyncio.sleep(_LONGER_THAN_A_LOCK_IS_AWAITED)

    async def _finish(self, places: Sequence[Place]) -> None:
        """Move the clock on whenever the bot is idle, until nothing is left to do there."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                while await self._rig.idle(places, _PATIENCE_SECONDS):
                    self._rig.world.jump(await self._next_stop())

    async def _next_stop(self) -> float:
        """A day on, unless that would pass over the time for a reminder."""
        now, rounds = self._rig.world.now(), (await audit.read_records(self._database)).rounds
        ahead = [(at - now).total_seconds() for at in filter(None, map(reminder_time, rounds))]
        return min([_DAY, *(seconds for seconds in ahead if seconds > 0)])
