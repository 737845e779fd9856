"""Several processes on one database."""

import asyncio
import signal

from benchmarks.loopback.audit import audit, read_records
from benchmarks.loopback.process import until
from tests.hosting.steps import SEND, polls, saying


async def play_out(rig, crowd):
    """Let each server's round settle and ask for feedback, with no message sent twice."""
    while await rig.idle():
        rig.world.jump(86400)
    assert audit(rig.world, crowd, await read_records(rig.store)) == []
    assert all(saying(rig, place, "How was") for place in rig.world.places)
    assert rig.discord.requests[SEND] == 4 * len(rig.world.places)
    assert not any("ERROR" in process.log for process in rig.processes)


async def test_each_process_does_the_work_of_its_own_shards_and_no_other(rig, crowd):
    even, odd = [await rig.start(shard_count=4, shard_ids=ids).ready() for ids in ([0, 2], [1, 3])]
    assert "in 2 servers" in even.log
    places = rig.world.places
    await asyncio.gather(*map(crowd.answered_round, places))
    await odd.end(signal.SIGTERM)
    await rig.idle(places[::2])
    rig.world.jump(1200)
    await until(lambda: all(polls(rig, place) for place in places[::2]))
    assert not any(polls(rig, place) for place in places[1::2])
    await rig.start(shard_count=4, shard_ids=[1, 3]).ready()
    await play_out(rig, crowd)


async def test_two_processes_on_one_shard_do_nothing_twice(rig, crowd):
    for _ in range(2):
        await rig.start().ready()
    await asyncio.gather(*map(crowd.answered_round, rig.world.places))
    await play_out(rig, crowd)
