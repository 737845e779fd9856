import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import engine
from bot.cli import app
from engine.parse import MAX_BYTES

ROUND = {
    "options": ["heat", "alien"],
    "items": {"alien": {"name": "Alien"}},
    "members": {
        "ana": {"ratings": {"heat": 3, "alien": 5}, "named": True},
        "bo": {"ratings": {"heat": 2, "alien": 4}, "named": True},
    },
}


def round_(**changes):
    return json.dumps(ROUND | changes)


def decide(*args, stdin=None):
    return CliRunner().invoke(app, ["decide", *map(str, args)], input=stdin, color=True)


def test_the_proposal_and_the_whole_debate_are_printed():
    view = engine.decide(engine.parse_round(round_())).view
    shown = decide("-", stdin=round_()).stdout
    assert "Alien" in shown.splitlines()[0]
    assert all(text in shown for text in (*view.reasons, *(line.text for line in view.debate)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_verdict_has_the_documented_fields(tmp_path, encoding):
    path = tmp_path / "round"
    path.write_text(round_(), encoding=encoding)
    verdict = json.loads(decide(path, "--json").stdout)
    assert verdict["winners"] == ["alien"]
    page = (Path(__file__).parents[2] / "docs" / "decide-format.md").read_text(encoding="utf-8")
    table = page.partition("## The verdict")[2].partition("|---|---|\n")[2].partition("\n\n")[0]
    fields = "".join(row.split("|")[1] for row in table.splitlines())
    assert set(verdict) == set(re.findall(r"`(\w+)`", fields))


def test_a_table_of_ratings_is_a_round():
    table = "Member;Title;Rating\nAna;Heat;6\nAna;Amélie;9,0\nBo;AMELIE;8\nBo;Heat;4"
    verdict = json.loads(decide("-", "--json", stdin=table).stdout)
    assert verdict["ranking"] == ["Amélie", "Heat"]
    assert verdict["estimates"]["Bo"] == {"Heat": 2, "Amélie": 4}


def test_the_method_on_the_command_line_replaces_the_files():
    by_flag = decide("-", "--json", "--method", "average", stdin=round_()).stdout
    assert by_flag == decide("-", "--json", stdin=round_(method="average")).stdout
    assert by_flag != decide("-", "--json", stdin=round_()).stdout


def test_the_picture_is_saved(tmp_path):
    assert decide("-", "--picture", tmp_path / "map.png", stdin=round_()).exit_code == 0
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
    assert "Cannot save" in decide("-", "--picture", tmp_path, stdin=round_()).stderr


def test_a_round_of_dates_is_decided_and_drawn(tmp_path):
    members = {"ana": {"cannot": ["fri"], "named": True}, "bo": {"cannot": []}}
    dates = json.dumps({"options": ["fri", "sat"], "members": members})
    assert "The date: sat" in decide("-", "--picture", tmp_path / "a.png", stdin=dates).stdout
    decide("-", "--picture", tmp_path / "b.png", stdin=dates.replace("[]", '["fri"]'))
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


def test_members_text_stays_text():
    items = {"alien": {"name": "[red]Alien[/red]\x1b[2J\x9b\u202e"}}
    shown = decide("-", stdin=round_(items=items)).stdout
    assert "[red]Alien[/red]" in shown
    assert not any(code in shown for code in ("\x1b[2J", "\x9b", "\u202e"))


BAD_ROUNDS = {
    "members.ana.ratings.heat": round_(members={"ana": {"ratings": {"heat": 9}}}),
    "options": round_(options=[]),
    "unknown member 'zed'": round_(members={"ana": {"trusts": {"zed": 1}}}),
    "unknown method 'dice'": round_(method="dice"),
    "not valid JSON": round_()[:-1],
    "nested too deeply": "[" * 100_000,
    "expected an object": "[1]",
}


@pytest.mark.parametrize(
    ("args", "stdin", "cause"),
    [
        *(pytest.param(["-"], text, cause, id=cause) for cause, text in BAD_ROUNDS.items()),
        (["-", "--method", "dice"], round_(), "unknown method 'dice'"),
        (["-", "--aggregator", "dice"], round_(), "unknown aggregator 'dice'"),
        (["-", "--scale", "5"], "Title,Ana\nHeat,9", "the scale ends at 5"),
        (["-"], "Heat\nAlien", "no ratings in it"),
        (["absent.json"], None, "Cannot open absent.json"),
        (["."], None, "Is a directory"),
    ],
)
def test_a_bad_round_gets_one_line_that_names_the_cause(args, stdin, cause):
    result = decide(*args, stdin=stdin)
    assert (result.exit_code, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert cause in line


def test_a_file_or_a_stream_must_be_named():
    assert "give a FILE" in decide().stderr


def test_the_stream_goes_on_after_bad_rounds():
    bad = BAD_ROUNDS | {"MB": " " * MAX_BYTES + "{}" * 1000}
    result = decide("--lines", stdin="\n".join([*bad.values(), "", round_()]))
    *errors, verdict = map(json.loads, result.stdout.splitlines())
    assert all(cause in error["error"] for cause, error in zip(bad, errors, strict=True))
    assert (result.exit_code, verdict["winners"]) == (0, ["alien"])


def test_each_verdict_arrives_before_the_next_round_is_sent_and_its_ledger_carries_over():
    command = [sys.executable, "-c", "from bot.cli import app; app()", "decide", "--lines"]
    members = {"ana": {"ratings": {"a": 5, "b": 2}}, "bo": {"ratings": {"a": 2, "b": 5}}}
    winners, ledger = [], {}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        for _ in range(2):
            sent = {"options": ["a", "b"], "members": members, "ledger": ledger}
            print(json.dumps(sent), file=process.stdin, flush=True)
            verdict = json.loads(process.stdout.readline())
            winners, ledger = winners + verdict["winners"], verdict["ledger"]
    assert sorted(winners) == ["a", "b"]


def test_the_command_leaves_the_other_cores_alone():
    script = (
        "import threadpoolctl, bot.cli; bot.cli.app(['decide', '-'], standalone_mode=False)\n"
        "print(max((each['num_threads'] for each in threadpoolctl.threadpool_info()), default=1))"
    )
    unset = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
    printed = subprocess.check_output(
        [sys.executable, "-c", script], input=round_(), text=True, env=unset
    )
    assert printed.splitlines()[-1] == "1"
