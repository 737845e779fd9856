"""Print results as Markdown, ready for the docs."""

import sys
from collections.abc import Iterable, Sequence
from typing import Literal


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [header, ["---"] * len(header), *rows]
    body = "".join(f"| {' | '.join(map(_cell, line))} |\n" for line in lines)
    _write(f"\n### {title}\n\n{body}\n")


def target(level: Literal["must", "aim"], claim: str, measured: str, *, met: bool) -> None:
    _write(f"- {level}, {'met' if met else 'MISSED'}: {claim} ({measured})\n")


def done(suite: str, seconds: float) -> None:
    _write(f"\n`{suite}` took {seconds:.0f} s.\n")


def _cell(value: object) -> str:
    return f"{value:.3f}" if isinstance(value, float) else str(value)


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
