"""Rounds in threads that are archived or locked."""

import pytest

from tests.journeys.story import FILMS, channel_without, propose, saying


@pytest.mark.usefixtures("polled")
async def test_a_locked_thread_waits_and_an_archived_one_is_woken_for_an_edit(stage, ana, bo):
    channel = channel_without(stage, "manage_threads")
    await propose(
        stage, {person.within(channel): {"A": 5} for person in (ana, bo)}, "A", argued="A"
    )
    (thread,) = channel.threads
    card = await ana.within(thread).command("decide", options=FILMS)
    for person in (ana, bo):
        await person.within(thread).choose(card, "Heat")
    state = stage.env.backend.get_channel(thread.id).thread_metadata

    state.archived = state.locked = True
    await stage.restart()
    await stage.wait(hours=2)
    assert not saying(stage, "Proposal:", thread)

    state.locked = False
    # The simulator lets such an edit through, and Discord does not.
    stage.env.inject_error("PATCH", f"/channels/{thread.id}/messages/*", status=400, code=50083)
    await stage.restart()
    assert not state.archived
    assert "Proposed: **Heat**" in stage.latest("Options:", thread)
