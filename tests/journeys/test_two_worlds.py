"""Worlds that differ only in one member's private facts look the same to everybody else."""

from difflib import SequenceMatcher
from random import Random

import pytest

from bot.chat.requests.routing import CONTROLS
from bot.demo.stage import open_stage
from bot.services.knowledge import autocomplete
from tests.journeys.worlds import Diary, World, commands

SEEDS = range(2)
EXCUSED = {"demo-skip": "only the demo has it"}


async def live(host, folder, seed):
    host = host.model_copy(update={"database": str(folder / f"{seed}.db")})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(autocomplete, "_PATIENCE_SECONDS", None)  # A busy machine must not differ.
        async with open_stage(host, "Friends", "film-night") as stage:
            world = await World.begin(stage)
            world.zed, world.seed, world.chance = stage.join("Zed"), seed, Random(seed)
            world.diary = Diary(stage, patch)
            await world.live()
            every = {f"/{each.qualified_name}" for each in commands(stage)} | CONTROLS.keys()
            assert every - world.diary.walked <= EXCUSED.keys(), "Add it to the tour"
            # A private reply and the card's edit race each other.
            return [(name, sorted(set(shown))) for name, shown in world.diary.steps]


def differences(ours, theirs):
    """A step that only one world has counts once, and does not put the rest out of line."""
    names = [[name for name, _ in steps] for steps in (ours, theirs)]
    for change, start, end, begin, stop in SequenceMatcher(None, *names, False).get_opcodes():
        if change != "equal":
            yield f"step {start}: {names[0][start:end]} ≠ {names[1][begin:stop]}"
            continue
        for place, (name, shown) in enumerate(ours[start:end]):
            if shown != (other := theirs[begin + place][1]):
                yield f"step {start + place}, {name}: {first_change(shown, other)}"


def first_change(*shown):
    one, other = (" ".join(each) for each in shown)
    at = next((at for at, char in enumerate(one) if other[at : at + 1] != char), len(one))
    start = max(at - 40, 0)
    return f"{one[start:][:160]} ≠ {other[start:][:160]}"


async def test_nothing_that_others_are_shown_depends_on_one_members_secrets(host, tmp_path):
    first, *others = [await live(host, tmp_path, seed) for seed in SEEDS]
    assert sum(len(shown) for _, shown in first) > 300
    found = [each for other in others for each in differences(first, other)]
    assert not found, "\n".join([f"{len(found)} differences", *found])
