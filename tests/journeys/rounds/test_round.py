"""A round from /decide to feedback."""

import pytest

from tests.journeys.story import (
    FILMS,
    LOVES_AMELIE,
    LOVES_HEAT,
    argue,
    debate,
    propose,
    result,
    saying,
    settle,
    standing,
    winner,
)


async def test_a_group_decides_confirms_and_gives_feedback(stage, ana, bo, cy):
    form = await ana.command("decide")
    card = await ana.fill(
        form, {"What are we deciding?": "Friday", "Options": "Heat\nAlien\nAmélie"}
    )
    assert not card.private
    assert "Nobody has answered yet" in card

    assert "glad of **Heat**" in await ana.choose(card, "Heat")
    receipt = await bo.rate(card, LOVES_HEAT)
    assert receipt.private
    assert "**Amélie**: Really not" in receipt
    await cy.rate(card, LOVES_AMELIE)
    await argue(card, "Heat", bo, cy)
    assert "**3 answered:** Ana, Bo, Cy" in stage.latest("Friday")

    await stage.wait(minutes=59)
    assert len(stage.messages()) == 1
    await stage.wait(minutes=1)
    proposal = stage.latest("Proposal:")
    assert winner(proposal) == "Heat"
    assert "Runner-up" in proposal
    assert "Cy's proxy" in debate(stage)
    assert debate(stage).shown.attachments[0].description
    assert await standing(cy) == "even"

    poll = stage.latest("Go with Heat?")
    await ana.vote(poll, yes=True)
    assert "Lock in" in stage.latest("Proposal:").buttons
    await bo.vote(poll, yes=True)
    assert "Decided: **Heat**" in stage.messages()[0]
    assert stage.latest("Go with Heat?").shown.poll.is_finalised()
    assert await standing(cy) == "owed"

    await stage.wait(days=1)
    asking = stage.latest("How was Heat?")
    assert len(asking.shown.reactions) == 5
    await ana.react(asking, "😍")
    assert "Thanks" in await cy.press(asking, "Answer in private", "🙁 Not for me")
    assert "Answer for me" in (await ana.command("decide", options=FILMS)).buttons


@pytest.mark.usefixtures("polled")
async def test_participants_are_pinged_once_and_only_for_the_proposal(stage, ana, bo, cy):
    await propose(stage, {ana: LOVES_HEAT, bo: LOVES_HEAT})
    await ana.vote(stage.latest("Go with"), yes=False)
    await stage.wait(days=1)
    await stage.wait(days=1)
    pinged = [
        users
        for request in stage.env.http_requests
        if (
            users := isinstance(request.json, dict)
            and request.json.get("allowed_mentions", {}).get("users")
        )
    ]
    assert pinged == [[ana.id, bo.id]]


async def test_the_minority_gets_a_turn(stage, ana, bo, cy):
    winners = []
    for week in range(5):
        crime, comedy = f"Crime {week}", f"Comedy {week}"
        majority, minority = {crime: 5, comedy: 2}, {crime: 1, comedy: 5}
        answers = {ana: majority, bo: majority, cy: minority}
        winners.append(winner(await settle(stage, answers, f"{crime}, {comedy}")).split()[0])
    assert winners[0] == "Crime"
    assert 1 <= winners.count("Comedy") <= 2


async def test_each_channel_and_kind_has_its_own_ledger(stage, ana, bo, cy):
    await settle(stage, {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: LOVES_AMELIE}, kind="film")
    assert await standing(cy) == "owed"
    assert await standing(cy.within(stage.guild.create_text_channel("games"))) == "even"
    assert "film ledger" in await ana.command("decide", options=FILMS)
    await ana.command("decide", options="Cats, Dogs", kind="anything")
    assert await standing(cy) == "even"


@pytest.mark.usefixtures("polled")
async def test_a_no_brings_a_new_proposal_and_a_third_ends_the_round(stage, ana, bo, cy):
    stars = {"A": 5, "B": 4, "C": 3, "D": 1}
    await propose(stage, {ana: stars, bo: stars, cy: stars | {"A": 4, "D": 5}}, "A, B, C, D")
    outsider = stage.join("Di")
    for title in "ABC":
        poll = stage.latest(f"Go with {title}?")
        await outsider.vote(poll, yes=False)
        await ana.vote(poll, yes=False)
        assert winner(result(stage)) == title
        await bo.vote(poll, yes=False)
        assert winner(stage.latest("Voted down")) == title
    assert "Three proposals failed" in stage.messages()[0]
    assert await standing(cy) == "even"


@pytest.mark.usefixtures("polled")
async def test_a_proposal_stands_when_the_poll_runs_out(stage, ana, bo, cy):
    await propose(stage, dict.fromkeys([ana, bo, cy], LOVES_HEAT))
    await cy.vote(stage.latest("Go with"), yes=False)
    await stage.wait(minutes=14)
    assert not saying(stage, "Decided")
    await stage.wait(minutes=1)
    assert winner(stage.latest("## Decided")) == "Heat"


@pytest.mark.usefixtures("polled")
async def test_lock_in_is_refused_while_no_leads(stage, ana, bo, cy):
    proposal = await propose(stage, dict.fromkeys([ana, bo, cy], LOVES_HEAT))
    poll = stage.latest("Go with")
    await cy.vote(poll, yes=False)
    assert "No is ahead" in await ana.press(proposal, "Lock in")
    await cy.actor.remove_vote(poll.shown, answer=2)
    assert "Locked in" in await ana.press(proposal, "Lock in")


async def test_a_double_feature_leans_to_those_who_gave_way(stage, ana, bo, cy):
    majority, minority = {"Heat": 5, "Ronin": 4, "Amélie": 3}, {"Heat": 2, "Ronin": 2, "Amélie": 4}
    answers = {ana: majority, bo: majority, cy: minority}
    settled = await settle(stage, answers, "Heat, Ronin, Amélie", picks=2)
    assert winner(settled) == "Heat and Amélie"
    await stage.wait(days=1)
    assert len(saying(stage, "How was")) == 2


async def test_we_didnt_do_it_undoes_the_round_and_its_feedback(stage, ana, bo, cy):
    await settle(stage, {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: LOVES_AMELIE})
    await stage.wait(days=1)
    asking = stage.latest("How was Heat?")
    await bo.react(asking, "😍")
    assert "Only the member who started" in await bo.press(asking, "We didn't do it")
    assert "Undone" in await ana.press(asking, "We didn't do it", "Yes, undo it")
    assert await standing(cy) == "even"
    assert "doesn't count" in stage.messages()[0]
    card = await ana.command("decide", options=FILMS)
    assert "won last time" not in card


async def test_feedback_waits_for_the_event_and_for_books_for_the_next_round(stage, ana):
    await settle(stage, {ana: LOVES_HEAT}, when="3 days")
    await stage.wait(days=3.9)
    assert not saying(stage, "How was")
    await stage.wait(days=0.1)
    assert saying(stage, "How was Heat?")

    await settle(stage, {ana: {"Emma": 5, "Dune": 2}}, "Emma, Dune", kind="book")
    await stage.wait(days=20)
    assert not saying(stage, "How was Emma?")
    await ana.command("decide", options="Kim, Ulysses")
    assert saying(stage, "How was Emma?")


async def test_a_recent_winner_is_labelled(stage, ana):
    await settle(stage, {ana: LOVES_HEAT})
    assert "**HEAT** · won last time" in await ana.command("decide", options="HEAT, Ronin")


async def test_why_answers_each_participant_in_private(stage, ana, bo, cy):
    proposal = await propose(stage, {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: LOVES_AMELIE})
    account = await cy.press(proposal, "Why?")
    assert account.private
    assert "Amélie" in account
    assert account.text != (await ana.press(proposal, "Why?")).text
    assert "No answer of yours" in await stage.join("Di").press(proposal, "Why?")


async def test_a_tie_is_stated_and_the_winner_shown_is_the_winner_stored(stage, ana, bo):
    answers = {ana: {"Heat": 5, "Alien": 1}, bo: {"Heat": 1, "Alien": 5}}
    proposal = await propose(stage, answers, "Heat, Alien")
    assert " tie" in proposal.text.lower()
    await stage.wait(hours=1)
    assert f"Decided: **{winner(proposal)}**" in stage.messages()[0]
    assert await standing(bo if winner(proposal) == "Heat" else ana) == "owed"


async def test_a_round_that_nobody_answers_ends_kindly(stage, ana):
    card = await ana.command("decide", options=FILMS)
    assert "Nobody has answered" in await ana.decide_now(card)
    await stage.wait(hours=1)
    (card,) = stage.messages()
    assert "Undecided" in card
    assert card.buttons == ["Reopen"]


async def test_one_member_or_one_option_changes_no_credit(stage, ana, bo):
    assert winner(await settle(stage, {ana: LOVES_HEAT})) == "Heat"
    assert not saying(stage, "Go with")
    assert winner(await settle(stage, {ana: {"Ronin": 5}, bo: {"Ronin": 1}}, "Ronin")) == "Ronin"
    assert {await standing(ana), await standing(bo)} == {"even"}


async def test_help_names_the_next_thing_to_try(stage, ana):
    assert "Try next:** `/decide" in await ana.command("help")
    await ana.command("decide", options=FILMS)
    assert "Try next:** the style quiz" in await ana.command("help")
