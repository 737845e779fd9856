"""How long each host command takes from the shell, on a small input and a large one."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks import histories, report
from benchmarks.data import DATA

_PALAVER = str(Path(sys.executable).with_name("palaver"))


def run() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        _write_inputs(folder)
        bare = min(_seconds(folder, sys.executable, "-c", "import typer") for _ in range(10))
        helped = min(_seconds(folder, _PALAVER, "--help") for _ in range(10))
        steps = {
            "`decide`, 5 members × 8 options": "decide small.json",
            "`decide`, 500 × 200": "decide large.json",
            "`decide --picture`, 5 × 8": "decide small.json --picture map.png",
            "`decide --lines`, 1,000 rounds of 5 × 8": "decide --lines",
            "`inspect`, 10 rows": "inspect small.csv",
            "`inspect`, 10,000 rows": "inspect ratings.csv",
            "`catalogue install`, MovieLens": "catalogue install movielens",
            "`catalogue list`": "catalogue list",
            "`backup` of that": "backup copy.db",
            "`catalogue remove`": "catalogue remove movielens",
            "`catalogue install`, 100,000 titles": "catalogue install pack",
            "`compare`, all methods, without lies": "compare table.csv --no-lies",
            "`compare`, all methods": "compare table.csv",
            "`demo --auto`": "demo --auto",
        }
        rows = [
            [what, f"{_seconds(folder, _PALAVER, *arguments.split()):.2f}"]
            for what, arguments in steps.items()
        ]
    rows = [['`python -c "import typer"`', f"{bare:.2f}"], ["`--help`", f"{helped:.2f}"], *rows]
    report.table("Host commands, with start-up", ["", "seconds"], rows)
    ratio = helped / bare
    report.target("must", "--help within 3× of importing Typer", f"{ratio:.1f}×", met=ratio <= 3)


def _seconds(folder: Path, *command: str) -> float:
    """Every command is offered the rounds on its input, and `decide --lines` reads them."""
    settings = os.environ | {"PALAVER_DATABASE": str(folder / "palaver.db")}
    with (folder / "rounds.jsonl").open() as rounds:
        started = time.perf_counter()
        subprocess.run(
            command, cwd=folder, env=settings, stdin=rounds, capture_output=True, check=True
        )
        return time.perf_counter() - started


def _write_inputs(folder: Path) -> None:
    chance = Random(0)
    (folder / "small.json").write_text(_round(chance, 5, 8))
    (folder / "large.json").write_text(_round(chance, 500, 200))
    (folder / "rounds.jsonl").write_text("".join(f"{_round(chance, 5, 8)}\n" for _ in range(1000)))
    name, export = histories.export(0)
    (folder / name).write_bytes(export)
    (folder / "small.csv").write_bytes(b"".join(export.splitlines(keepends=True)[:11]))
    scores = [f"M{m},Film {f},{chance.randint(1, 5)}\n" for m in range(20) for f in range(50)]
    (folder / "table.csv").write_text("".join(["member,title,rating\n", *scores]))
    (folder / "movielens").symlink_to((DATA / "movielens-small").resolve())
    (folder / "pack").mkdir()
    histories.write_pack(folder / "pack", 100_000)


def _round(chance: Random, members: int, options: int) -> str:
    ids = [f"option {number}" for number in range(options)]
    answers = {
        f"member {number}": {
            "named": True,
            "ratings": {id_: chance.randint(1, 5) for id_ in chance.sample(ids, 5)},
        }
        for number in range(members)
    }
    return json.dumps({"options": ids, "members": answers})
