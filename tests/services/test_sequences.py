"""Random sequences of members' actions, played against the services and a plain model."""

import asyncio
import itertools
from collections import Counter
from datetime import UTC, datetime, timedelta

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import select

import engine
from bot.errors import Refusal
from bot.services import startup
from bot.services.app import Actor, App
from bot.services.rounds import (
    answering,
    editing,
    feedback,
    ledgers,
    lifecycle,
    opening,
    options,
    steering,
)
from bot.store import ratings
from bot.store.due import Due
from bot.store.ledgers import LedgerLine
from bot.store.rounds import LIVE, State
from config.server import ServerSettings
from tests.services.driving import advance

MEMBERS = st.integers(1, 4)
PLACES = st.integers(0, 5)
STARS = st.integers(1, 5)
FORMS = st.dictionaries(PLACES, STARS)
STARTER = 1
FOLLOWS = {
    State.OPEN: set(State) - {State.UNDONE},
    State.DECIDING: set(State) - {State.OPEN, State.UNDONE},
    State.PROPOSED: set(State) - {State.OPEN, State.UNDONE},
    State.SETTLED: {State.SETTLED, State.UNDONE},
    State.UNDECIDED: {State.UNDECIDED},
    State.UNDONE: {State.UNDONE},
}


class Server(RuleBasedStateMachine):
    """Any action may be refused. What was accepted must be there afterwards, and nothing else."""

    def __init__(self, app, loop, server_id, seen):
        super().__init__()
        self.app, self.loop, self.server_id, self.seen = app, loop, server_id, seen
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        app.clock = lambda: self.now
        self.rounds = {}
        self.answers = {}
        self.felt = {}

    def wait_for(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()

    def act(self, use_case, member, *args, **kwargs):
        """Whether it was accepted."""
        actor = Actor(self.server_id, member, f"Member {member}", self.server_id, self.server_id)
        try:
            self.result = self.wait_for(use_case(self.app, actor, *args, **kwargs))
        except Refusal:
            return False
        return True

    def round(self, place, *states):
        """Mostly a round in one of these states, and sometimes any."""
        fitting = [each for each in self.rounds.values() if each.state in states]
        rounds = fitting if fitting and place else list(self.rounds.values())
        return rounds[place % len(rounds)]

    @initialize()
    def a_round_in_each_phase(self):
        for passes in (2, 1, 0):
            self.start(1, [{0: 5, 1: 1}, {0: 2, 1: 4}, {2: 5}], passes)

    @rule(picks=st.integers(1, 2), forms=st.lists(FORMS, max_size=3), passes=st.integers(0, 2))
    def start(self, picks, forms, passes):
        request = opening.Arguments(options="Heat, Alien, Amélie", kind="film", picks=picks)
        assert self.act(opening.start, STARTER, request)
        round_ = self.result
        self.rounds[round_.id], self.answers[round_.id] = round_, {}
        for member, form in enumerate(forms, 1):
            self.submit(round_, member, form, secret=False)
        for _ in range(passes):
            self.now += timedelta(hours=1)
            self.wait_for(self.run_job_twice([round_.id]))

    @rule(place=PLACES, member=MEMBERS, form=FORMS, secret=st.booleans())
    def rate(self, place, member, form, secret):
        self.submit(self.round(place, State.OPEN), member, form, secret)

    def submit(self, round_, member, form, secret):
        stars = {item(round_, place): value for place, value in form.items()}
        accepted = self.act(answering.rate, member, round_.id, stars, secret=secret)
        assert accepted == (round_.state is State.OPEN and self.now < round_.closes_at)
        if accepted:
            self.answers[round_.id].setdefault(member, {}).update(stars)

    @rule(place=PLACES, member=MEMBERS, option=PLACES)
    def veto(self, place, member, option):
        round_ = self.round(place, State.OPEN)
        if self.act(answering.veto, member, round_.id, item(round_, option)):
            self.answers[round_.id].setdefault(member, {})

    @rule(place=PLACES, member=MEMBERS)
    def leave(self, place, member):
        round_ = self.round(place, State.OPEN)
        if self.act(answering.leave, member, round_.id):
            del self.answers[round_.id][member]

    @rule(place=PLACES, member=MEMBERS, title=st.sampled_from(["Ronin", "heat", "Up"]))
    def add_option(self, place, member, title):
        self.act(editing.add, member, self.round(place, State.OPEN).id, title)

    @rule(place=PLACES, option=PLACES)
    def remove_option(self, place, option):
        round_ = self.round(place, State.OPEN)
        if self.act(options.remove, STARTER, round_.id, removed := item(round_, option)):
            for stars in self.answers[round_.id].values():
                stars.pop(removed, None)

    @rule(place=PLACES, member=st.integers(1, 2), cancels=st.booleans())
    def close(self, place, member, cancels):
        use_case = steering.cancel if cancels else steering.decide_now
        assert not self.act(use_case, member, self.round(place, *LIVE).id) or member == STARTER

    @rule(place=PLACES, votes=st.dictionaries(MEMBERS, st.booleans()), lock_in=st.booleans())
    def vote(self, place, votes, lock_in):
        round_ = self.round(place, State.PROPOSED)
        ids = round_.id, len(round_.proposals)
        for member, yes in votes.items():
            self.act(steering.vote, member, *ids, yes=yes)
        if lock_in:
            self.act(steering.lock_in, STARTER, *ids, None)

    @rule(minutes=st.sampled_from([0, 20, 90]))
    def wait(self, minutes):
        self.now += timedelta(minutes=minutes)
        live = [id_ for id_, round_ in self.rounds.items() if round_.state in LIVE]
        self.wait_for(self.run_job_twice(live))

    async def run_job_twice(self, round_ids):
        """As two processes would, at the same time."""

        async def run_job(round_id):
            ids = self.app, self.server_id, round_id
            await advance(*ids)
            round_ = await self.app.round(self.server_id, round_id)
            if round_.poll_ends_at is None:
                await lifecycle.start_poll(self.app, round_, ServerSettings(), self.now)
            await advance(*ids)

        await asyncio.gather(*map(run_job, round_ids * 2))

    @rule(place=PLACES, member=MEMBERS, stars=STARS)
    def give_feedback(self, place, member, stars):
        round_ = self.round(place, State.SETTLED)
        pick = round_.winners[0].item_id if round_.winners else item(round_, 0)
        if self.act(feedback.give, member, round_.id, pick, stars):
            self.felt.setdefault(round_.id, {})[member] = stars

    @rule(place=PLACES)
    def undo(self, place):
        round_ = self.round(place, State.SETTLED)
        if self.act(steering.undo, STARTER, round_.id):
            self.felt.pop(round_.id, None)

    @invariant()
    def the_database_agrees(self):
        self.wait_for(self.compare())

    async def compare(self):
        async with self.app.read(self.server_id) as work:
            for id_, before in self.rounds.items():
                self.rounds[id_] = round_ = await work.round(id_)
                self.seen.add(round_.state)
                assert round_.state in FOLLOWS[before.state]
                kept = {
                    each.member_id: {int(key): stars for key, stars in each.answers.items()}
                    for each in round_.participants
                }
                assert kept == self.answers[id_]
                given = await ratings.feedback_on(work.session, id_)
                assert {each.member_id: each.stars for each in given} == self.felt.get(id_, {})
                vetoed = {veto for each in round_.participants for veto in each.vetoes}
                assert not vetoed & {option.item_id for option in round_.winners}
                assert round_.state not in LIVE or await work.session.get(Due, ("round", id_))
            await self.compare_ledger(work, round_.club_id)

    async def compare_ledger(self, work, club_id):
        in_order = select(LedgerLine).where(LedgerLine.club_id == club_id).order_by(LedgerLine.id)
        lines = (await work.session.scalars(in_order)).all()
        settled = [each for each in self.rounds.values() if each.state is State.SETTLED]
        picks = [(each.id, option.item_id) for each in settled for option in each.winners]
        assert Counter((line.round_id, line.item_id) for line in lines) == Counter(picks)
        entries = [engine.Entry.model_validate(line.entry) for line in lines]
        assert await ledgers.current(work, club_id, "film") == engine.fold(entries)


def item(round_, place):
    return round_.options[place % len(round_.options)].item_id


async def test_no_sequence_of_actions_loses_an_answer_or_unbalances_the_ledger(host):
    app, loop, ids, seen = App(host, None), asyncio.get_running_loop(), itertools.count(1), set()
    await startup.prepare(app)
    try:
        await asyncio.to_thread(
            run_state_machine_as_test,
            lambda: Server(app, loop, next(ids), seen),
            settings=settings(
                settings.get_profile("seeded"), max_examples=4, stateful_step_count=15
            ),
        )
    finally:
        await app.close()
    assert seen >= {State.OPEN, State.PROPOSED, State.SETTLED, State.UNDONE}
