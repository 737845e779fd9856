"""Worlds that differ only in one member's private facts look the same to everybody else."""

from difflib import SequenceMatcher
from random import Random

import pytest

from bot.chat.routing import CONTROLS
from bot.demo.stage import open_stage
from tests.journeys.worlds import Diary, World, commands

SEEDS = range(3)
EXCUSED = {"demo-skip": "only the demo has it"}


async def live(host, folder, seed):
    host = host.model_copy(update={"database": str(folder / f"{seed}.db")})
    with pytest.MonkeyPatch.context() as patch:
        async with open_stage(host, "Friends", "film-night") as stage:
            world = await World.begin(stage)
            world.zed, world.chance = stage.join("Zed"), Random(seed)
            world.diary = Diary(stage, patch)
            await world.live()
            every = {f"/{each.qualified_name}" for each in commands(stage)} | CONTROLS.keys()
            assert every - world.diary.walked <= EXCUSED.keys(), "Add it to the tour"
            return world.diary.steps


def differences(ours, theirs):
    for place, ((name, one), (_, other)) in enumerate(zip(ours, theirs, strict=False)):
        if one != other:
            words = [" ".join(each).split() for each in (one, other)]
            changes = SequenceMatcher(None, *words, autojunk=False).get_opcodes()
            _, start, end, begin, stop = next(each for each in changes if each[0] != "equal")
            parts = words[0][max(start - 6, 0) : end + 3], words[1][begin : stop + 3]
            yield f"step {place}, {name}: {' ≠ '.join(' '.join(each)[:200] for each in parts)}"
    if len(ours) != len(theirs):
        yield f"{len(ours)} steps ≠ {len(theirs)}"


async def test_nothing_that_others_are_shown_depends_on_one_members_secrets(host, tmp_path):
    first, *others = [await live(host, tmp_path, seed) for seed in SEEDS]
    assert sum(len(shown) for _, shown in first) > len(first) > 300
    found = [each for other in others for each in differences(first, other)]
    assert not found, "\n".join([f"{len(found)} differences", *found])
