"""The docs' examples are run as they stand."""

import re
from pathlib import Path

import pytest

from engine import Case, Item, Member, Round, Verdict, decide, parse_round

DOCS = Path(__file__).parents[2] / "docs"


def block(page, language):
    return re.search(rf"```{language}\n(.*?)\n```", page, re.DOTALL)[1]


def test_the_worked_example_comes_out_as_the_docs_say():
    page = (DOCS / "how-it-decides.md").read_text("utf-8")
    round_ = parse_round(block(page, "json"))
    verdict = decide(round_)
    assert verdict.public == block(page, "text")
    assert decide(round_.model_copy(update={"keeps_ledger": False})).winners == ["heat"]

    arguments = verdict.graph.arguments
    rows = re.findall(r"^\| (\w+) \| (0\.\d\d) \| (-?0\.\d\d) \|$", page, re.MULTILINE)
    assert [member for member, _, _ in rows] == list(round_.members)
    for member, weight, credit in rows:
        stances = sum(arguments[f"#{side}:{member}:heat"]["base"] for side in ("for", "against"))
        assert stances == pytest.approx(float(weight), abs=0.005)
        assert verdict.ledger.credit.get(member, 0) == pytest.approx(float(credit), abs=0.005)

    numbers = {(each.by, each.option): number for number, each in enumerate(verdict.evidence)}
    heard = re.findall(r"(\w+)'s 5 for (\w+)\sat (0\.\d+)", page)
    assert len(heard) == 2
    for speaker, film, loudness in heard:
        argument = arguments[f"#heard:Ed:{numbers[speaker, film.lower()]}"]
        assert argument["base"] == pytest.approx(float(loudness))


def test_the_format_page_has_a_valid_example_and_every_field():
    page = (DOCS / "decide-format.md").read_text("utf-8")
    assert decide(parse_round(block(page, "json"))).winners
    for model in (Round, Member, Item, Case, Verdict):
        for name, field in model.model_fields.items():
            assert f"`{field.alias or name}`" in page
