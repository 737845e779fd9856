"""Kinds of round. Each is a TOML file, named after the kind."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from engine import PalaverError, Reason

NO_KIND = "anything"


class Kind(BaseModel, frozen=True, extra="forbid"):
    """A template that sets a round's wording and rules."""

    label: str = Field(min_length=1, max_length=40)
    synonyms: tuple[str, ...] = ()
    """Other words that members may type for it. Plurals are understood."""
    emoji: str = Field("💬", max_length=16)
    topic: str = Field("What shall we pick?", min_length=1, max_length=100)
    """The topic of a round that was given none."""
    facts: tuple[Literal["year", "minutes", "players", "tags"], ...] = ()
    """What the card says about each option."""
    limits: tuple[Literal["minutes", "players", "tags"], ...] = ()
    """Which facts may rule an option out."""
    look_up: Literal["wikidata", "open-library"] | None = None
    repeats: bool = True
    """Whether the group may want the same thing again."""
    ledger: bool = True
    vetoes: bool = True
    titles: bool = True
    """Whether its options are things to rate and suggest, unlike a date or a budget."""
    feedback: Literal["after the event", "at the next round", "never"] = "after the event"
    pros_and_cons: bool = False
    """Whether options carry a description and a link, and cases stand on the card."""
    reasons: dict[str, Reason] = Field({}, max_length=12)
    """What a member can give with one tap after a strong answer, by id."""


def read_kinds(extra: Path | None = None) -> dict[str, Kind]:
    """The built-in kinds, and those in a host's folder, which win on a shared name."""
    folders = filter(None, [Path(__file__).parent, extra])
    return {path.stem: _read(path) for folder in folders for path in sorted(folder.glob("*.toml"))}


def kinds_called(typed: str, kinds: Mapping[str, Kind]) -> list[str]:
    """The names of the kinds that a word means. A name or label wins over a synonym."""
    wanted = _key(typed)
    return [name for name, kind in kinds.items() if wanted in (_key(name), _key(kind.label))] or [
        name for name, kind in kinds.items() if wanted in map(_key, kind.synonyms)
    ]


def _key(word: str) -> str:
    return re.sub(r"[\W_]", "", word.casefold()).removesuffix("s")


def _read(path: Path) -> Kind:
    if not re.fullmatch(r"[a-z0-9-]{1,32}", path.stem):
        raise PalaverError(f"{path}: name the file with up to 32 small letters, digits or hyphens.")
    try:
        return Kind.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except ValidationError as error:
        problem = error.errors()[0]
        raise PalaverError(f"{path}: {problem['loc'][0]}: {problem['msg']}.") from None
    except ValueError as error:
        raise PalaverError(f"{path} is not TOML in UTF-8: {error}.") from None
