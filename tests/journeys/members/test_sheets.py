"""A member sends the club's own sheet."""

from tests.journeys.uploads import exported, ratings_of, upload
from tests.sources.sheets import FORMS, TABLES


async def test_a_forms_responses_give_each_member_their_own_row(bo):
    reply = await upload(bo, FORMS["guests and remarks"], kind="film")
    assert "a form's responses" in reply
    assert "How many guests are you bringing?" in reply
    assert await ratings_of(bo) == {"Heat": 2, "Alien": 4, "Up": 3}


async def test_doubts_are_settled_by_taps_and_no_rating_is_kept_before(stage, ana):
    sheet = "Title,Annie,Bo\nHeat,1,2\nAlien,2,1\nUp,3,3"
    await upload(ana, "Title,Mine\nCars,4", kind="film")
    question = await upload(ana, sheet, kind="film")
    assert question.private
    assert "Is 1 the best, or the worst?" in question
    await stage.restart()
    question = await ana.press(question, "1 is the best")
    assert "Which is you?" in question
    assert len((await exported(ana))["ratings"]) == 1
    assert "I took **Annie** to be you" in await ana.press(question, "Annie")
    assert await ratings_of(ana) == {"Cars": 4, "Heat": 5, "Alien": 4, "Up": 3}


async def test_the_reply_says_what_ticks_and_vetoes_became(ana):
    reply = await upload(ana, "Title,Ana,Bo\nHeat,x,\nAlien,,x\nUp,veto,x", kind="film")
    assert "each tick as *Like it*" in reply
    assert "each veto as *Really not*" in reply
    assert await ratings_of(ana) == {"Heat": 4, "Up": 1}


async def test_a_backlog_takes_the_titles_of_a_sheet_of_ticks(ana):
    await ana.command("club create", name="Film club", kind="film")
    sheet = ("films.csv", TABLES["x"].encode())
    assert "Added 3 titles" in await ana.command("backlog import", file=sheet)
