import json

import numpy as np
import pytest
from typer.testing import CliRunner

from bot.cli import app
from engine import METHODS

CAMPS = "Title,Ana,Bo,Cy\nHeat,5,5,1\nAlien,1,1,5\nCars,1,1,1\n"


@pytest.fixture
def compare(tmp_path):
    def run(*args, table=CAMPS):
        (tmp_path / "ratings.csv").write_text(table)
        line = ["compare", str(tmp_path / "ratings.csv"), "--seasons", "2", *map(str, args)]
        return CliRunner().invoke(app, line)

    return run


def test_the_table_lists_every_method_that_needs_no_model_and_a_poll(compare):
    result = compare("--rounds", 2, "--no-lies")
    listed = {line.split()[0] for line in result.stdout.splitlines() if line.strip()}
    assert listed >= METHODS.keys() - {"latent-vote"} | {"poll"}
    assert "2 × 2 rounds, 3 members, 3 options" in result.stdout
    assert "Playing seasons" in result.stderr


def test_a_poll_never_serves_the_minority_and_the_default_does(compare):
    results = json.loads(compare("-m", "poll", "-m", "deliberate", "--json", "--no-lies").stdout)
    assert list(results["methods"]) == ["deliberate", "poll"]
    assert results["methods"]["poll"]["mean"] == pytest.approx(2 / 3)
    assert results["methods"]["poll"]["worst_off"] == 0
    assert results["methods"]["deliberate"]["worst_off"] > 0.2
    assert results["estimated"] == 0


def test_exaggerating_pays_under_the_average_and_not_in_a_poll(compare):
    table = "Title,Ana,Bo\nHeat,4,3\nAlien,3,4\nCars,3.75,3.75\n"
    result = compare("-m", "average", "-m", "poll", "--rounds", 2, "--json", table=table)
    methods = json.loads(result.stdout)["methods"]
    assert methods["average"]["lie_gain"] == pytest.approx(0.25 / 4)
    assert (methods["poll"]["lie_gain"], methods["poll"]["best_lie"]) == (0, None)


def test_gaps_are_estimated_and_owned_up_to(compare):
    random = np.random.default_rng(0)
    cells = random.choice(["1", "3", "5", ""], (20, 6))
    table = "Title,A,B,C,D,E,F\n" + "".join(
        f"Film {n},{','.join(r)}\n" for n, r in enumerate(cells)
    )
    arguments = ("-m", "influence:borda", "--rounds", 2, "--no-lies", "--social")
    result = compare(*arguments, table=table)
    assert "influence:borda" in result.stdout
    assert "of the ratings used are estimates" in result.stdout
    assert compare(*arguments, table=table).stdout == result.stdout


@pytest.mark.parametrize(("name", "start"), [("plot.png", b"\x89PNG"), ("plot.SVG", b"<?xml")])
def test_the_plot_is_saved_in_the_format_of_its_name(compare, tmp_path, name, start):
    assert compare("-m", "poll", "--plot", tmp_path / name).exit_code == 0
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("arguments", "table", "message"),
    [
        (["-m", "tarot"], CAMPS, "Cannot compare 'tarot'"),
        (["-m", "borda:average"], CAMPS, "takes no aggregator"),
        (["-m", "memory:tarot"], CAMPS, "Unknown aggregator"),
        (["--size", "4"], CAMPS, "this table has 3"),
        (["--plot", "plot.bmp"], CAMPS, "must end in"),
        (["--plot", "no/such/plot.png"], CAMPS, "folder that exists"),
        ([], "Title,Rating\nHeat,5\nAlien,2\n", "names who gave each rating"),
        ([], "Heat\nAlien\n", "no ratings"),
    ],
)
def test_a_bad_request_gets_one_line_before_any_work(compare, arguments, table, message):
    result = compare(*arguments, table=table)
    assert result.exit_code == 1
    [line] = result.stderr.splitlines()
    assert message in line
