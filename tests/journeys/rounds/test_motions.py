"""A community puts a question to a vote."""

import csv
import io
import json

import pytest

from tests.journeys.story import make_case, saying

DUES = "Raise the dues"
REMOVE = "Remove a block's reason"
HALL = "The hall costs more than last year"


async def argue(person, card, side, text):
    form = await person.press(card, "Make a case")
    return await person.fill(form, {"For or against?": side, "Why?": text})


async def vote(card, **people_by_vote):
    for label, people in people_by_vote.items():
        for person in people:
            await person.press(card, label.capitalize())


def result(stage):
    return [each for each in stage.messages() if "Export" in each.buttons][-1]


async def export(person, screen):
    files = (await person.press(screen, "Export")).shown.attachments
    return {file.filename: (await file.read()).decode("utf-8-sig") for file in files}


def rows(table):
    return list(csv.DictReader(io.StringIO(table)))


async def test_a_motion_is_argued_counted_and_kept_across_a_restart(stage, ana, bo, cy, admin):
    details = "See https://example.com/a_b.\n*Not* for @everyone"
    form = await ana.command("motion")
    card = await ana.fill(form, {"The motion": DUES, "Details": details})
    assert "See <https://example.com/a_b>.\n\\*Not\\*" in card
    assert "Block" not in card.buttons
    await argue(ana, card, "For", HALL)
    await argue(cy, card, "Against", "=1+1 students [can't](http://x.example) pay <b>")
    await argue(cy, card, "Against", "We have savings")
    echo = await argue(bo, card, "For", "the hall now costs more than last yr")
    assert f"Ana has made a case much like that:\n“{HALL}”" in echo
    assert "You found it fair" in await bo.press(echo, "Agree with that one")

    reply = await ana.press(card, "Agree", "I don't think so")
    assert "We have savings" in reply
    reply = await ana.fill(await ana.press(reply, "Rebut"), {"Your reply to Cy": "Not for long"})
    assert "Did the cases move you?" in reply
    assert "Disagree" not in reply.buttons
    await stage.restart()
    reply = await cy.press(card, "Disagree")
    assert "in reply to “We have savings”" in reply
    await cy.press(reply, "Pass", "Fair point")
    await bo.press(card, "Disagree", "Pass", "Pass", "Pass", "Change my vote", "Agree")
    assert "2 agree" not in stage.messages()[0]
    await stage.wait(days=1)

    told = result(stage)
    for words in (
        "## Carried\n**2 agree, 1 disagree, 0 abstain**",
        "1 changed their vote.",
        f"**Common ground**\n> {HALL}\n-# Ana · for · agreed by 2 of 2 who voted for, and 1 of 1",
        "nobody answered**\n> =1+1 students",
    ):
        assert words in told
    assert [file.filename for file in told.shown.attachments] == ["map.png"]
    assert len(stage.messages()) == 2

    assert f"{DUES} → **Carried**" in await bo.command("club history")
    record = await bo.command("club history", motion="DUES raise")
    assert "**Agree:** Ana, Bo" in record
    files = await export(bo, record)
    assert r"\=1+1 students \[can't\](http\://x.example) pay \<b\>" in files["motion.md"]
    assert "  - Not for long (Ana" in files["motion.md"]
    assert [row["text"][:5] for row in rows(files["cases.csv"])][1] == "'=1+1"
    assert [row["vote"] for row in rows(files["votes.csv"])] == ["agree", "agree", "disagree"]

    listed = await ana.press(told, "The record", "All cases")
    assert (await ana.choose(listed, "We have savings")).buttons == ["All cases"]
    listed = await admin.press(told, "The record", "All cases")
    await admin.press(await admin.choose(listed, HALL), "Remove")
    assert HALL not in result(stage)
    [file] = (await bo.command("me export")).shown.attachments
    held = json.loads(await file.read())
    assert (held["participants"][0]["position"], len(held["cases_passed"])) == ("agree", 3)
    await cy.press(await cy.command("me forget"), "Yes, forget me")
    assert "2 agree, 1 disagree" in result(stage)
    assert "students" not in result(stage).text + (await bo.press(told, "The record")).text
    assert "Cy" not in stage.messages()[0]
    last = rows((await export(bo, told))["votes.csv"])[-1]
    assert (last["member"], last["vote"], last["votes"]) == ("", "disagree", "1")


async def test_a_block_stops_consent_until_the_motion_is_amended(stage, ana, bo, cy):
    async def block(card, why):
        return await cy.fill(await cy.press(card, "Block"), {"Why can't you live with it?": why})

    async def amend(question):
        return await ana.fill(await ana.press(card, "More", "Amend"), {"The motion": question})

    card = await ana.command("motion", question=DUES, rule="consent", closes="2h")
    await argue(ana, card, "For", HALL)
    await vote(card, agree=[ana, bo])
    assert "needs a reason" in await block(card, " ")
    before = await bo.press(card, "Agree", "Pass", "Change my vote")
    await block(card, "Not for students")
    assert "**Cy** blocks it: Not for students" in stage.messages()[0]
    assert "Amend" not in (await cy.press(card, "More")).buttons
    assert "kept the votes" in await amend(DUES)
    await stage.wait(hours=1)
    await amend(f"{DUES}, but not for students")
    assert {each.id for each in stage.latest("has been amended").shown.mentions} == {
        ana.id,
        bo.id,
        cy.id,
    }
    assert "amended since" in await bo.press(before, "Disagree")
    await amend(f"{DUES} by a little")
    assert "amended twice" in await ana.press(card, "More", "Amend")
    await stage.wait(minutes=90)

    card = stage.messages()[0]
    assert "Nobody has answered yet" in card
    await vote(card, agree=[ana, bo])
    await block(card, "Still too much")
    await stage.wait(minutes=30)
    assert "## Blocked\n**2 agree, 0 disagree, 0 abstain, 1 block**" in result(stage)
    assert "> Still too much\n-# Cy" in result(stage)
    record = await bo.press(result(stage), "The record")
    assert "Cleared: 2 agree, 0 disagree, 0 abstain, 1 block" in record
    assert f"{HALL} (Ana; before the amendment" in record
    assert len(saying(stage, "has been amended")) == 1
    assert "- Cy's block: Not for students" in record
    assert "by a little → **Blocked**" in await bo.command("club history")
    [file] = (await cy.command("me export")).shown.attachments
    assert json.loads(await file.read())["cleared_blocks"][0]["reason"] == "Not for students"
    await cy.press(await cy.command("me forget"), "Yes, forget me")
    assert "Cy" not in await bo.press(result(stage), "The record")


@pytest.mark.parametrize("secret", [False, True])
async def test_a_manager_removes_a_blocks_reason_and_the_block_stands(
    stage, ana, bo, cy, admin, secret
):
    async def all_vote(card, why):
        await vote(card, agree=[ana, bo, admin])
        await cy.fill(await cy.press(card, "Block"), {"Why can't you live with it?": why})

    card = await ana.command("motion", question=DUES, rule="consent", secret=secret)
    await all_vote(card, "Ana is a fool")
    await ana.fill(await ana.press(card, "More", "Amend"), {"The motion": f"{DUES} a little"})
    await all_vote(card := stage.messages()[0], "Ana is a crook")
    reading = await admin.press(card, "Read it all")
    assert ("fool" in reading) == (REMOVE in reading.buttons) == (not secret)
    await ana.decide_now(card)
    record = await ana.press(result(stage), "The record")
    assert ("fool" in record, "Cy" in record, REMOVE in record.buttons) == (True, not secret, False)
    for words in ("Ana is a fool", "Ana is a crook"):
        await admin.choose(await admin.press(result(stage), "The record", REMOVE), words)
    assert "## Blocked" in result(stage)
    assert "A manager removed the reason for a block" in result(stage)
    files = await export(bo, result(stage))
    assert "Ana is" not in "".join([*files.values(), *(each.text for each in stage.messages())])
    told = saying(stage, "removed your reason")
    assert [each.shown.mentions[0].id for each in told] == [cy.id] * 2 * (not secret)


async def test_whoever_loses_a_case_through_another_is_told_once(stage, ana, bo, cy, admin):
    card = await ana.command("motion", question=DUES)
    await bo.press(await argue(bo, card, "For", "Never mind"), "Withdraw")
    await argue(bo, card, "For", HALL)
    await cy.fill(await cy.press(card, "Agree", "Rebut"), {"Your reply to Bo": "It does not"})
    assert len(stage.messages()) == 1
    await admin.press(
        await admin.choose(await admin.press(card, "More", "Read it all", "All cases"), HALL),
        "Remove",
    )
    card = await ana.command("decide", options="Heat, Up")
    await make_case(admin, card, "Up", "For", "Short")
    await ana.choose(await ana.press(card, "More", "Remove an option"), "Up")
    await stage.restart()
    await stage.wait(days=1)
    for words, person in {
        "A manager removed a case": bo,
        "A reply of yours": cy,
        "An option was removed": admin,
    }.items():
        [notice] = saying(stage, words)
        assert [each.id for each in notice.shown.mentions] == [person.id]


async def test_two_thirds_of_a_role_with_a_quorum(stage, ana, admin):
    role = stage.guild.create_role("Board")
    board = [stage.join(f"Member {number}", [role]) for number in range(5)]
    card = await ana.command("motion", question=DUES, rule="two-thirds", voters=role, quorum=5)
    for outsider in (ana, admin):
        assert "Only members with the role" in await outsider.press(card, "Agree")
    mine = await argue(ana, card, "For", "The hal")
    await board[0].press(card, "Agree", "Fair point")
    await ana.fill(await ana.press(mine, "Edit"), {"Your case": HALL})
    assert f"{HALL} — Ana (edited)" in await board[0].press(card, "Agree")
    await vote(card, agree=board[1:3], disagree=board[3:4])
    await stage.wait(days=1)
    card = stage.messages()[0]
    assert "Only 4 of the 5" in card
    assert "4 voted, and it takes 5" in stage.messages()[-1]
    assert "Undecided" in await ana.command("club history", motion="dues")
    listed = await ana.command("club history")
    assert f"{DUES} → **Too few voted**" in listed
    assert "Undecided" in await ana.choose(listed, DUES)
    await ana.press(card, "Reopen")
    await vote(stage.messages()[0], disagree=board[4:])
    await ana.decide_now(card)
    assert "## Not carried\n**3 agree, 2 disagree" in result(stage)
    assert "closed ahead of time" in result(stage)


async def test_a_secret_motion_shows_totals_and_no_more(stage, ana, bo, cy):
    card = await ana.command("motion", question="Dues", rule="consent", secret=True)
    assert "a unanimous total reveals every vote" in card
    await bo.press(card, "Disagree")
    await ana.fill(await ana.press(card, "More", "Amend"), {"The motion": DUES})
    card = stage.messages()[0]
    assert "which cleared 1 secret vote" in card
    await argue(ana, card, "For", HALL)
    await ana.press(card, "Agree")
    await bo.press(card, "Disagree", "Fair point", "Change my vote", "Agree")
    reply = await cy.fill(
        await cy.press(card, "Block"), {"Why can't you live with it?": "Too much"}
    )
    await cy.press(reply, "Fair point")
    assert "Too much" not in stage.messages()[0]
    await ana.decide_now(card)
    told = result(stage)
    files = await export(bo, told)
    everything = "\n".join([told.text, (await bo.press(told, "The record")).text, *files.values()])
    assert "2 agree, 0 disagree, 0 abstain, 1 block" in told
    assert "Too much" in told
    for words in ("Bo", "Cy", "Common ground", "1 changed", "agreed by"):
        assert words not in everything


async def test_one_who_keeps_their_answers_secret_is_asked_before_going_on_record(stage, ana, bo):
    form = await bo.press(await bo.command("proxy"), "Privacy")
    await bo.fill(form, {"Tick what you want": ["Keep all my answers secret"]})
    card = await ana.command("motion", question=DUES, details="*_" * 1000)
    asked = await bo.press(card, "Agree")
    assert "Nobody has answered" in stage.messages()[0]
    assert "You voted Agree" in await bo.press(asked, "Vote on the record")
    first = await bo.press(card, "Read it all")
    assert (first.text + (await bo.press(first, "Next")).text).count(r"\*\_") == 1000


async def test_none_of_these_wins_a_tie_among_proposals(stage, ana, bo, cy):
    about = "Room for eighty. " * 16
    options = f"Hall | {about} | https://example.com/hall; Park; Pub; Boat; Roof; Barn"
    card = await ana.command("decide", options=options, kind="proposal", when="in 3 days")
    assert "Answer for me" not in card.buttons
    await ana.choose(card, "Hall")
    await bo.press(card, "None of these")
    assert "abstaining" in await cy.fill(await cy.press(card, "Rate"), {})
    await ana.decide_now(card)
    assert "## None of these\n**Hall**: 0 (1 like it, 1 rather not)" in result(stage)
    assert "Add to calendar" not in result(stage).buttons
    assert "→ **None of these**" in await cy.command("club history")
    record = await cy.press(result(stage), "The record")
    assert f"{about.strip()} · <https://example.com/hall>" in record


async def test_a_proposal_needs_its_quorum_and_is_not_the_starters_to_undo(stage, ana, bo, cy):
    card = await ana.command("decide", options="Hall; Park", kind="proposal")
    for person in (ana, bo):
        await person.choose(card, "Hall")
    assert "Only 2 of the 3" in await ana.decide_now(card)
    await cy.rate(card, {"Park": 4}, secret=True)
    await ana.decide_now(card)
    assert "**Park**: 0 (no open ratings)" in result(stage)
    assert "nothing to undo" in await ana.command("club undo")


async def test_a_motion_for_a_time_can_be_called_off_and_stays_in_history(stage, ana, bo, cy):
    card = await ana.command("decide", options="Picnic", kind="proposal", when="in 3 days")
    await vote(card, agree=[ana, bo, cy])
    await ana.decide_now(card)
    await ana.press(await ana.command("club undo"), "Yes, call it off")
    listed = await bo.command("club history")
    assert "Picnic → **Called off**" in listed
    assert "Called off." in await bo.choose(listed, "Picnic")
