"""Sheets through the commands."""

import json
import shlex

import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.sources.sheets import FORMS, TABLES

SHEETS = FORMS | TABLES


@pytest.fixture
def run(tmp_path):
    def command(name, text, *flags):
        (tmp_path / "sheet.csv").write_text(text, encoding="utf-8")
        return CliRunner().invoke(app, [name, str(tmp_path / "sheet.csv"), *flags])

    return command


@pytest.mark.parametrize("name", SHEETS)
def test_every_sheet_gives_the_groups_pick_with_no_question(run, name):
    result = run("decide", SHEETS[name], "--json")
    verdict = json.loads(result.stdout)
    assert verdict["winners"] == ["Alien"]
    assert set(verdict["estimates"]) - {"Somebody"} == {"Ana", "Bo", "Cy"}
    assert set(verdict["ranking"]) <= {"Heat", "Alien", "Up"}
    assert verdict["ruled_out"] == (["Heat"] if "veto" in name else [])
    assert "“Ana”" in result.stderr


def test_a_last_place_is_not_quoted_as_a_dislike(run):
    shown = run("decide", "Title,Ana rank,Bo rank,Cy rank\nHeat,2,1,2\nAlien,1,2,1").stdout
    assert "The pick is Alien" in shown
    assert "rather not" not in shown


def test_ticks_reach_the_engine_as_ticks(run):
    ticks = {"Ana": ["Heat", "Alien"], "Bo": ["Alien"], "Cy": ["Alien", "Up"]}
    members = {name: {"favourite": own, "named": True} for name, own in ticks.items()}
    round_ = json.dumps({"options": ["Heat", "Alien", "Up"], "members": members})
    expected = CliRunner().invoke(app, ["decide", "-", "--json"], input=round_).stdout
    assert run("decide", TABLES["x"], "--json").stdout == expected


@pytest.mark.parametrize("command", ["decide", "inspect", "compare"])
def test_a_question_names_its_flags_and_the_reading_is_told(run, command):
    sheet = "Title,Ana,Bo,Notes\nHeat,1,2,long\nAlien,2,1,\nUp,3,3,"
    quick = shlex.split("-m poll --seasons 1 --rounds 1") if command == "compare" else []
    asked = run(command, sheet, *quick)
    assert (asked.exit_code, asked.stdout) == (1, "")
    assert "Add --best low (1 is the best) or --best high (1 is the worst)." in asked.stderr
    told = run(command, sheet, "--best", "low", *quick)
    assert told.exit_code == 0
    assert "1 is the best" in told.output
    assert "Left out: “Notes”" in told.output


def test_flags_say_where_the_members_are_and_which_count(run):
    flags = "--members", "columns", "--skip", "quin", "--keep", "Overall", "--json"
    rated = json.loads(run("inspect", ",Zed,Quin,Overall\nHeat,5,3,1", *flags).stdout)["rated"]
    assert [(each["member"], each["score"]) for each in rated] == [("Zed", 5), ("Overall", 1)]
