import json
import re
from pathlib import Path

from typer.testing import CliRunner

from bot.cli import app

PAGE = (Path(__file__).parents[2] / "docs" / "decide-format.md").read_text(encoding="utf-8")
SECTION = PAGE.partition("## A motion")[2].partition("\n## ")[0]
MOTION = re.search(r"```json\n(.*?)```", SECTION, re.DOTALL)[1].replace("\n", "")


def decide(*args, stdin=MOTION):
    return CliRunner().invoke(app, ["decide", *map(str, args)], input=stdin)


def test_the_documented_motion_has_the_documented_outcome(tmp_path):
    outcome = json.loads(decide("-", "--json").stdout)
    assert (outcome["carried"], outcome["questions"]["di"]) == (False, ["c1"])
    assert list(outcome) == re.findall(
        r"^\| `(\w+)`", SECTION.partition("| Outcome")[2], re.MULTILINE
    )
    assert json.loads(decide("--lines").stdout) == outcome
    assert decide("-", "--picture", tmp_path / "map.png").stdout.strip() == outcome["public"]
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


def test_no_method_decides_a_motion():
    assert (
        "its votes decide it" in json.loads(decide("--lines", "--method", "borda").stdout)["error"]
    )
