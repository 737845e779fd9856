"""Work that hangs, is given up on or is long overdue holds nothing else up."""

import asyncio
from contextlib import suppress
from datetime import timedelta

import discord
import pytest
from discord.http import Route

from benchmarks.loopback.payloads import TOKEN
from benchmarks.loopback.server import Fault
from bot.chat.internals import limit_requests
from bot.services import startup
from bot.services.app import App
from bot.services.jobs.dispatch import Dispatcher
from bot.store.due import JobKind, Shards


@pytest.mark.parametrize("steps", range(4))
async def test_a_channel_is_open_again_after_a_request_was_cancelled_as_it_failed(
    rig, place, monkeypatch, steps
):
    monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{rig.discord.port}")

    async def cancel_soon(task):
        for _ in range(steps):
            await asyncio.sleep(0)
        task.cancel()

    async def on_reply(_session, _context, end):
        if end.response.status == 503:
            cancelling.append(asyncio.create_task(cancel_soon(asyncio.current_task())))

    cancelling = []
    async with discord.Client(intents=discord.Intents.none()) as client:
        limit_requests(client)
        client.http.http_trace.on_request_end.append(on_reply)
        await client.http.static_login(TOKEN)
        channel = client.get_partial_messageable(place.channel_id)
        rig.discord.fault = lambda *_: Fault.DOWN
        with suppress(asyncio.CancelledError, discord.HTTPException):
            await asyncio.create_task(channel.send("Lost"))
        rig.discord.fault = lambda *_: None
        assert (await asyncio.wait_for(channel.send("Next"), 10)).id


async def test_one_server_whose_jobs_hang_cannot_take_every_worker(host):
    hanging, healthy, reached = 1, 2, asyncio.Event()

    async def handle(server_id, _round_id):
        if server_id == healthy:
            reached.set()
        await reached.wait()

    app = App(host, discord.utils.utcnow)
    await startup.prepare(app)
    for server_id, round_ids in {hanging: range(50), healthy: [50]}.items():
        async with app.write(server_id) as work:
            for round_id in round_ids:
                await work.enqueue(JobKind.ROUND, round_id)
    dispatcher = Dispatcher(app, {JobKind.ROUND: handle})
    try:
        dispatcher.add(Shards())
        assert await asyncio.wait_for(reached.wait(), 10)
    finally:
        await dispatcher.stop()
        await app.close()


async def test_a_servers_upkeep_runs_once_after_days_offline(host):
    now, runs = discord.utils.utcnow(), []

    async def handle(server_id, _subject_id):
        runs.append(server_id)
        return now + timedelta(days=1)

    app = App(host, lambda: now)
    await startup.prepare(app)
    async with app.write(1) as work:
        await work.enqueue(JobKind.SERVER, 1)
    now += timedelta(days=3)
    dispatcher = Dispatcher(app, {JobKind.SERVER: handle})
    try:
        dispatcher.add(Shards())
        await asyncio.wait_for(dispatcher.run_due(), 10)
        assert runs == [1]
    finally:
        await dispatcher.stop()
        await app.close()
