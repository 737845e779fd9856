"""Read the reference argument graphs."""

import re
from pathlib import Path

from argumentation import Graph


def read_bag(path: Path) -> tuple[list[str], Graph]:
    """A file in Uncertainpy's format, as its arguments' names and its graph."""
    text = path.read_text(encoding="utf-8")
    arguments, attacks, supports = (
        re.findall(rf"{fact}\(\s*(\w+)\s*,\s*([\w.]+)\s*\)", text) for fact in ("arg", "att", "sup")
    )
    bases = {name: float(base) for name, base in arguments}
    return list(bases), Graph.of(bases, attacks, supports)
