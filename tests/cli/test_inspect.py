import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.sources import made_up


def inspect(path, *flags, text=None):
    if text is not None:
        path.write_text(text, encoding="utf-8")
    return CliRunner().invoke(app, ["inspect", str(path), *flags])


def test_every_sample_reads_as_expected(samples):
    expected = json.loads((samples / "expected.json").read_bytes())
    read = {name: json.loads(inspect(samples / name, "--json").stdout) for name in expected}
    assert read == expected


def test_the_summary_says_what_was_read_and_skipped(tmp_path):
    shown = inspect(tmp_path / "collection.csv", text=made_up.BGG).stdout
    assert "Source: bgg\n\nRated: 1\n   7.5/10  Flügelschlag (2019)\n" in shown
    assert "Wanted: 1\n  Hive (2001)" in shown
    assert "Skipped: 2 not rated, 1 expansion\n" in shown


def test_a_long_file_is_summarised_and_cannot_drive_the_terminal(tmp_path):
    rows = "".join(f"\x1b]0;[red]Film {n},4\n" for n in range(40))
    shown = inspect(tmp_path / "a.csv", text=f"Title,Rating\n{rows}").stdout
    assert "[red]Film 0" in shown
    assert "and 25 more" in shown
    assert "\x1b" not in shown


def test_a_scale_and_a_member_can_be_given(tmp_path):
    flags = "--scale", "20", "--member", "bo"
    shown = inspect(tmp_path / "a.csv", *flags, text=made_up.TABLE).stdout
    assert "Rated: 2\n     8/20  Paris, Texas, by Bo" in shown


def test_a_missing_file_gets_one_line(tmp_path):
    result = inspect(tmp_path / "absent.csv")
    assert (result.exit_code, result.stdout) == (1, "")
    assert (
        result.stderr == f"Error: Cannot open {tmp_path}/absent.csv: No such file or directory.\n"
    )


@pytest.mark.parametrize(
    ("args", "heavy"),
    [
        (["--help"], {"numpy", "pydantic", "rich", "discord"}),
        # Typer itself loads pydantic to read a command's parameters.
        (["inspect", "--help"], {"numpy", "rich", "discord"}),
    ],
)
def test_help_loads_no_heavy_library(args, heavy):
    code = (
        f"import sys; from bot.cli import app; app({args}, standalone_mode=False)\n"
        f"sys.exit(' '.join(set({sorted(heavy)}) & set(sys.modules)) or None)"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, check=False)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"Show what an import would read" in result.stdout
