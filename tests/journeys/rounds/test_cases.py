"""Members argue too."""

from config import limits
from tests.journeys.story import FILMS, make_case, result, standing, winner

PLANS = """Hire a hall | Room for 80, but pricey | https://example.com/hall_a
Meet online | Free"""


async def test_a_case_is_shown_agreed_with_and_quoted_in_the_result(stage, ana, bo, cy):
    card = await ana.command("decide", options="Heat, Alien")
    await ana.rate(card, {"Heat": 4, "Alien": 4})
    await make_case(ana, card, "Heat", "Against", "We saw it in May")
    receipt = await bo.rate(card, {"Heat": 5, "Alien": 4})
    listed = await bo.press(receipt, "Pros and cons")
    assert "We saw it in May — Ana" in listed
    agreed = await bo.press(await bo.choose(listed, "We saw it in May"), "Agree")
    assert "Ana, and 1 other" in agreed
    await bo.fill(await bo.press(agreed, "Rate it again"), {"Heat": "Rather not"})
    await cy.fill(await cy.press(card, "Rate"), {})
    await ana.decide_now(card)
    assert winner(result(stage)) == "Alien"
    assert "Ana on Heat: “We saw it in May”. One other agrees." in result(stage)


async def test_a_proposal_has_pros_and_cons_on_its_card_and_keeps_no_ledger(stage, ana, bo, cy):
    card = await ana.fill(await ana.command("decide", kind="Proposal"), {"Options": PLANS})
    assert "Room for 80, but pricey" in card
    assert "<https://example.com/hall_a>" in card
    assert "no ledger is kept" in card
    await make_case(bo, card, "Meet online", "For", "Nobody has to travel")
    case = await cy.choose(await cy.press(card, "Pros and cons"), "Nobody has to travel")
    await cy.fill(await cy.press(case, "Rebut"), {"Your reply to Bo": "Nobody turns up, either"})
    form = await cy.press(card, "Add option")
    await cy.fill(
        form, {"Title": "Picnic", "Description": "If dry", "Link": "https://example.com/p"}
    )
    card = stage.messages()[0]
    for words in ("👍 Nobody has to travel — Bo", "Nobody turns up, either — Cy", "If dry"):
        assert words in card

    for person, hall in ((ana, 5), (bo, 5), (cy, 1)):
        receipt = await person.rate(card, {"Hire a hall": hall, "Meet online": 6 - hall})
    assert "Nobody has to travel" not in receipt  # Cy has rebutted that one.
    await ana.decide_now(card)
    assert "**Hire a hall**: +2 (2 love it, 1 really not)" in stage.latest("## Chosen: Hire a hall")
    assert await standing(cy) == "even"
    assert len(stage.messages()) == 2


async def test_cases_are_limited_and_go_with_their_author_or_option(
    stage, ana, bo, cy, monkeypatch
):
    monkeypatch.setattr(limits, "CASES_PER_MEMBER", 2)
    monkeypatch.setattr(limits, "CASE_DEPTH", 2)
    card = await ana.command("decide", options=FILMS)
    mine = await make_case(bo, card, "Alien", "For", "A classic")
    await make_case(bo, card, "Heat", "For", "That shoot-out")
    assert "2 cases" in await make_case(bo, card, "Heat", "For", "Again")
    card = stage.messages()[0]
    for person, text, reply, to in (
        (cy, "That shoot-out", "Too loud", "Bo"),
        (ana, "Too loud", "No", "Cy"),
    ):
        case = await person.choose(await person.press(card, "Pros and cons"), text)
        said = await person.fill(await person.press(case, "Rebut"), {f"Your reply to {to}": reply})
    assert "far enough" in said
    await ana.choose(await ana.press(card, "More", "Remove an option"), "Heat")
    assert list((await cy.press(card, "Pros and cons")).choices) == ["A classic"]
    assert "Nobody has made a case" in await bo.press(mine, "Withdraw")
