"""When a poll runs, and what it takes for a proposal to stand."""

from tests.journeys.story import (
    FILMS,
    LOVES_AMELIE,
    LOVES_HEAT,
    decide_now,
    propose,
    saying,
    settle,
    winner,
)


async def limit(person, **typed):
    labels = {"stay": "The longest you can stay", "tags": "Tags to avoid"}
    form = await person.press(await person.command("proxy"), "Limits")
    return await person.fill(form, {labels[name]: text for name, text in typed.items()})


async def stock(person, **films):
    """Give the channel's films their lengths and tags."""
    for title, (minutes, tags) in films.items():
        await person.command("backlog add", title=title, minutes=minutes, tags=tags, kind="film")


async def test_what_everyone_opposes_fails_in_silence_and_passes_only_by_a_majority(
    stage, ana, bo, cy
):
    for votes, ending in (
        ((), "Undecided. Nobody has answered"),
        (("Disagree",) * 3, "**Not carried.** 0 agree, 3 disagree"),
        (("Agree", "Agree", "Disagree"), "**Carried.** 2 agree, 1 disagree"),
    ):
        card = await ana.command("decide", options="Raise the dues | By €2", kind="proposal")
        assert "Raise the dues\nBy €2" in card
        for person, vote in zip((ana, bo, cy), votes, strict=False):
            await person.press(card, vote)
        await stage.wait(days=1)
        assert ending in stage.latest("## ⚖️ Raise the dues")


async def test_a_proposal_has_no_veto(stage, ana):
    card = await ana.command("decide", options="Yes; No", kind="proposal")
    assert "Veto" not in (await ana.choose(card, "No")).buttons
    assert "Veto" not in (await ana.press(card, "More")).buttons


async def test_the_leftover_of_one_members_limits_needs_a_majority(stage, ana, bo, cy):
    await stock(ana, Alien=(117, "Sci-Fi"), Heat=(170, "crime thriller"), Cats=(110, "musical"))
    assert "no science fiction, no thrillers" in await limit(
        cy, tags="science fiction, no thrillers"
    )
    wishes = {"Alien": 5, "Heat": 4, "Cats": 2}
    proposal = await propose(stage, {ana: wishes, bo: wishes, cy: {"Cats": 5}}, "Alien, Heat, Cats")
    assert winner(proposal) == "Cats"
    assert "only if more than half" in proposal
    await stage.wait(hours=1)
    assert not saying(stage, "Decided")


async def test_a_member_is_told_what_their_limits_rule_out_and_what_is_unchecked(stage, ana, bo):
    await stock(ana, Alien=(117, "horror"), Heat=(170, "crime"))
    await limit(bo, stay="2 hours", tags="war")
    card = await ana.command("decide", options="Alien, Heat, Up")
    receipt = await bo.choose(card, "Up")
    assert "Your limits rule out **Heat**." in receipt
    assert "don't know the length or tags of **Up**." in receipt
    assert "limit" not in await ana.choose(card, "Up")
    card = await ana.command("decide", options="Tea, Coffee", kind="anything")
    assert "couldn't check your limits" in await bo.choose(card, "Tea")


async def test_a_time_limit_covers_a_double_feature_as_a_whole(stage, ana, bo):
    await stock(ana, Alien=(117, "a"), Up=(96, "b"), Paperman=(7, "c"), Bao=(8, "d"))
    await limit(bo, stay="2 hours")
    stars = {"Alien": 5, "Up": 4, "Paperman": 3, "Bao": 2}
    settled = await settle(stage, {ana: stars, bo: stars}, ", ".join(stars), picks=2)
    assert winner(settled) == "Up and Paperman"
    assert winner(await settle(stage, {ana: stars, bo: stars}, "Alien, Up", picks=2)) == "Alien"


async def test_a_vote_on_two_picks_says_that_they_stand_or_fall_together(stage, ana, bo):
    proposal = await propose(stage, {ana: LOVES_HEAT, bo: LOVES_AMELIE}, picks=2)
    assert "if it fails, all of them are out" in proposal


async def test_a_late_option_wins_only_once_half_have_answered_about_it(stage):
    early = [stage.join(f"Early {number}") for number in range(5)]
    late = [stage.join(f"Late {number}") for number in range(2)]
    for second_thoughts, pick in ((1, "Heat"), (2, "Cats")):
        channel = stage.guild.create_text_channel(pick.lower())
        starter = early[0].within(channel)
        card = await starter.command("decide", options="Heat, Ronin")
        for person in early:
            await person.rate(card, {"Heat": 3, "Ronin": 2})
        for title in ("Cats", "Dogs"):
            form = await late[0].press(card, "Add option")
            await late[0].fill(form, {"What else could we pick?": title})
        for person in late:
            await person.rate(card, {"Cats": 5})
        (ping,) = saying(stage, "after you answered", channel)
        assert all(f"<@{person.id}>" in ping for person in early)
        for person in early[:second_thoughts]:
            await person.press(ping, "Have your say", "Love it")
        assert winner(await decide_now(stage, starter, card)) == pick


async def test_earlier_ticks_say_nothing_of_a_late_option(stage, ana, bo, cy):
    card = await ana.command("decide", options="Heat, Ronin")
    for person in (ana, bo):
        await person.choose(card, "Heat")
    await cy.fill(await cy.press(card, "Add option"), {"What else could we pick?": "Cats"})
    await cy.choose(stage.messages()[0], "Cats")
    result = await decide_now(stage, ana, card)
    assert "Runner-up: **Ronin**" in result
    assert "Cats came in" in result


async def test_the_last_on_a_roster_can_still_answer_and_change(stage, ana, bo):
    await bo.press(await ana.command("club create", name="Duo"), "Join")
    card = await ana.command("decide", options=FILMS)
    await ana.rate(card, {"Heat": 3, "Alien": 4, "Amélie": 3})
    receipt = await bo.choose(await bo.press(card, "More", "Veto"), "Alien")
    assert "two quiet minutes" in receipt
    assert "two quiet minutes" in stage.latest("2 answered")
    await stage.wait(seconds=110)
    await bo.rate(card, {"Heat": 2, "Amélie": 5})
    await stage.wait(seconds=110)
    assert "Rate" in stage.latest("2 answered").buttons
    await stage.wait(seconds=10)
    assert "**Amélie**" in stage.latest("2 answered")
    assert not stage.latest("2 answered").buttons


async def test_someone_who_joins_the_roster_meanwhile_is_waited_for(stage, ana, bo, cy):
    await bo.press(await ana.command("club create", name="Trio"), "Join")
    card = await ana.command("decide", options=FILMS)
    for person in (ana, bo):
        await person.choose(card, "Heat")
    await cy.command("club join")
    await stage.wait(minutes=3)
    assert "**Closes**" in stage.latest("2 answered")


async def test_a_round_that_nobody_answered_is_reopened_by_its_starter(stage, ana, bo):
    await ana.command("decide", options=FILMS)
    await stage.wait(hours=1)
    assert "Only the member who started" in await bo.press(stage.messages()[0], "Reopen")
    assert "open again" in await ana.press(stage.messages()[0], "Reopen")
    await bo.choose(stage.messages()[0], "Alien")
    await stage.wait(hours=1)
    assert winner(stage.latest("## Decided")) == "Alien"


async def test_an_easy_round_is_two_messages_unless_the_server_wants_a_poll(stage, ana, bo, admin):
    glad = dict.fromkeys([ana, bo], LOVES_HEAT)
    assert "Decided: Heat" in await propose(stage, glad)
    assert len(stage.messages()) == 2
    assert not stage.channel.threads
    await admin.command("config set", setting="confirm", value="always")
    assert "Proposal:" in await propose(stage, glad)
    await admin.command("config set", setting="confirm", value="never")
    assert "Decided:" in await propose(stage, {ana: LOVES_HEAT, bo: LOVES_AMELIE})


async def test_a_pick_is_contested_by_one_objection_or_by_too_little_support(stage, ana, bo, cy):
    keen = {"Heat": 5, "Alien": 1}
    for others, is_polled in (
        ({bo: keen, cy: {"Heat": 3, "Alien": 4}}, False),
        ({bo: keen, cy: {"Heat": 2, "Alien": 4}}, True),
        ({person: {"Heat": 3, "Alien": 3} for person in (bo, cy)}, True),
    ):
        starter = ana.within(stage.guild.create_text_channel("room"))
        proposal = await propose(stage, {starter: keen} | others, "Heat, Alien")
        assert ("Proposal: Heat" if is_polled else "Decided: Heat") in proposal


async def test_a_turn_that_was_voted_down_is_harder_to_vote_down_again(stage, ana, bo, cy):
    rules = []
    for week in range(8):
        crime, comedy = f"Crime {week}", f"Comedy {week}"
        majority, minority = {crime: 5, comedy: 2}, {crime: 1, comedy: 5}
        answers = {ana: majority, bo: majority, cy: minority}
        proposal = await propose(stage, answers, f"{crime}, {comedy}")
        if winner(proposal) == comedy:
            rules.append("two thirds" in proposal)
            for person in (ana, bo):
                await person.vote(stage.latest(f"Go with {comedy}"), yes=False)
        await stage.wait(hours=1)
        if winner(stage.latest("## Decided")) == comedy:
            break
    assert rules == [False, True]
    assert winner(stage.latest("## Decided")) == comedy
