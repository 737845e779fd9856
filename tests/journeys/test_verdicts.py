"""What is said of a verdict: the proposal, the debate, *Why?* and the chart, and forgetting."""

from bot.services.rounds import cases
from bot.store import members
from bot.store.rounds import Participant
from config import limits
from tests.journeys.story import (
    FILMS,
    LOVES_AMELIE,
    LOVES_HEAT,
    debate,
    decide_now,
    make_case,
    propose,
    result,
    settle,
)
from tests.journeys.uploads import actor


async def forget(person):
    await person.press(await person.command("me forget"), "Yes, forget me")


async def test_nothing_is_called_runner_up_beside_a_loser_with_more_fans(stage, ana, bo, cy):
    card = await ana.command("decide", options="Heat, Up, Saw")
    for person, saw in ((ana, 4), (bo, 1), (cy, 1)):
        await person.rate(card, {"Heat": 5, "Up": 3, "Saw": saw})
    decided = await decide_now(stage, ana, card)
    assert "🟨🟨🟨 **Up** · 3 fine\n🟩🟥🟥 **Saw**" in decided


async def test_an_easy_round_is_a_card_and_a_result_even_with_a_fact_to_tell(stage, ana, bo, cy):
    await ana.command("club create", name="Films", kind="film")
    for title, minutes in (("Heat", 170), ("Alien", 117)):
        await ana.command("backlog add", title=title, minutes=minutes)
    before = len(stage.messages())
    card = await ana.command("decide", options="Heat, Alien")
    for person, title in ((ana, "Alien"), (bo, "Alien"), (cy, "Heat")):
        await person.choose(card, title)
    decided = await decide_now(stage, ana, card)
    assert "🟩🟩⬜ **Alien** · 2 ticks\n🟩⬜⬜ Runner-up: **Heat** · 1 tick" in decided
    assert "Alien is 53 minutes shorter than Heat." in decided
    assert {user.id for user in decided.shown.mentions} == {ana.id, bo.id, cy.id}
    assert len(stage.messages()) == before + 2
    assert not stage.channel.threads


async def test_a_proxy_recalls_an_open_answer_from_an_earlier_round(stage, ana, bo, cy):
    await settle(stage, {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: LOVES_AMELIE})
    assert not stage.channel.threads
    answers = {ana: {"Amélie": 2, "Up": 4}, bo: {"Amélie": 4, "Up": 2}, cy: {"Amélie": 5, "Up": 2}}
    await propose(stage, answers, "Amélie, Up")
    lines = debate(stage).text.splitlines()
    assert [line for line in lines if line.startswith("**Ana's") and "said no to" in line]
    assert [line for line in lines if line.startswith("**Cy's") and "it lost" in line]


async def test_forgetting_al_mid_poll_takes_his_part_and_leaves_alien(stage, ana, bo):
    al = stage.join("Al")
    card = await ana.command("decide", options="Heat, Alien")
    for person, stars in ((ana, 5), (bo, 5), (al, 1)):
        await person.rate(card, {"Alien": stars, "Heat": 3})
    await make_case(ana, card, "Alien", "For", "The cat survives")
    await make_case(al, card, "Alien", "Against", "Too scary for me")
    proposal = await decide_now(stage, ana, card)
    assert "Al gave way" in proposal
    assert debate(stage).shown.attachments
    thread = stage.channel.threads[0]
    stage.env.backend.get_channel(thread.id).thread_metadata.archived = True
    # The simulator lets such an edit through, and Discord does not.
    stage.env.inject_error("PATCH", f"/channels/{thread.id}/messages/*", status=400, code=50083)

    await forget(al)
    proposal, argued = result(stage), debate(stage)
    account = await bo.press(proposal, "Why?")
    for screen in (proposal, argued, account):
        assert "The cat survives" in screen
        assert not [words for words in ("Al ", "Al'", "scary") if words in screen]
    assert not argued.shown.attachments
    assert "Alien has" in proposal or "Alien is the one" in proposal
    assert "withdrawn" in proposal
    assert "Your proxy argued for Alien" in account
    assert "No answer of yours" in await al.press(proposal, "Why?")


async def test_a_pick_that_is_voted_down_promises_nothing_and_stays_a_wish(stage, ana, bo, cy):
    first = await propose(stage, {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: LOVES_AMELIE}, argued="Heat")
    assert "remember" in first
    assert "remember" in debate(stage)
    poll = stage.latest("Go with")
    for person in (bo, cy):
        await person.vote(poll, yes=False)
    argued = stage.latest("How the proxies", stage.channel.threads[0])
    assert "remember" not in stage.latest("Voted down").text + argued.text
    assert len(stage.channel.threads) == 1  # The next proposal has nothing new to argue.
    account = await ana.press(result(stage), "Why?")
    assert "You were glad of Heat, which didn't pass the vote." in account


async def test_why_gives_the_reason_first_and_the_standing_as_it_is_now(stage, ana, bo, cy):
    proposal = await propose(stage, {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: LOVES_AMELIE})
    assert "counts once it settles. Without it, you are even" in await cy.press(proposal, "Why?")
    await ana.press(proposal, "Lock in")
    _, reason, *_, standing = (await cy.press(result(stage), "Why?")).text.splitlines()
    assert reason.startswith("Heat came first, ahead of Alien. Heat has")
    assert "now owed a turn" in standing
    assert "Heat came first" in await stage.join("Di").press(result(stage), "Why?")


async def test_the_chart_counts_a_lone_rating_that_went_unheeded(stage, ana, bo, cy):
    fans = dict.fromkeys((ana, bo, stage.join("Ed")), LOVES_HEAT)
    await settle(stage, fans | {cy: {"Heat": 1}, stage.join("Di"): {"Amélie": 5}}, FILMS)
    chart = (await ana.command("club fairness")).shown.attachments[0].description
    assert "Bo: 1, 0, 0. Cy: 0, 0, 1. Di: 0, 0, 1." in chart


async def test_a_crowded_proposal_with_long_words_fits_and_keeps_its_tally(stage, ana, bo):
    titles = [f"{number} " + "*_" * 95 for number in range(6)]
    card = await ana.command("decide", topic="_" * 200, options="; ".join(titles), kind="film")
    round_ = await stage.bot.app.round(stage.guild.id, 1)
    ids = [option.item_id for option in round_.options]
    async with stage.bot.app.write(stage.guild.id) as work:
        stored = await work.round(1)
        for number in range(100):
            member = await members.enrol(work.session, stage.guild.id, 10**18 + number, "_" * 32)
            stored.participants.append(mine := Participant.new(member))
            mine.answers = {str(id_): 1 + (number + id_) % 5 for id_ in ids}
            mine.vetoes = ids[4:] if number == 0 else []
    for person in (ana, bo):
        for id_ in ids[:4]:
            text = "*" * limits.TEXT_LENGTH
            await cases.make(
                stage.bot.app, actor(stage, person), 1, id_, text, supports=person is bo
            )
    await stage.wait(seconds=1)
    proposal = await decide_now(stage, ana, card)
    assert "40 glad, 20 fine, 40 against" in proposal
    assert "Why?" in await bo.press(proposal, "Why?")
    assert "Palaver:" in debate(stage)


async def test_one_who_rated_only_a_loser_gave_way_and_is_owed(stage, ana, bo, cy):
    await settle(stage, {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: {"Alien": 5}}, kind="film")
    assert "Cy gave way" in result(stage)
    assert "now owed a turn" in await cy.press(result(stage), "Why?")
    assert "here (film):** You've given way lately" in await cy.command("proxy")
