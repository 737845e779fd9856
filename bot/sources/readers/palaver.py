"""Palaver's own export of a member's data."""

import re
from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints, ValidationError

from bot.sources.reading import MAX_NAME, Mention, Reading, SourceError, tally
from bot.sources.titles import Title
from bot.sources.unpack import check_values
from bot.sources.upload import Upload

_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{"])')
_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME)]


class _Rating(BaseModel):
    kind: _Name | None = None
    title: _Name
    year: int | None = Field(default=None, gt=-10_000, lt=10_000)
    stars: float = Field(ge=1, le=5)
    at: datetime | None = None
    aliases: tuple[tuple[_Name, _Name], ...] = Field(default=(), max_length=100, fail_fast=True)
    other_names: tuple[_Name, ...] = Field(default=(), max_length=100, fail_fast=True)


class _Export(BaseModel):
    palaver: Literal[1]
    ratings: list[_Rating] = Field(fail_fast=True)


def read(upload: Upload) -> Reading | None:
    if not _JSON.match(upload.text) and '"palaver":' not in upload.text[:1000]:
        return None
    check_values(sum(map(upload.text.count, ",[{")))
    try:
        export = _Export.model_validate_json(upload.text)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"])) or "the file"
        raise SourceError(
            f"This JSON is not an export that Palaver can read ({field}: {first['msg']})."
        ) from None
    entries = (
        Mention(
            Title(each.title, each.year, each.aliases, each.other_names, kind=each.kind),
            each.stars,
            on=each.at.date() if each.at else None,
        )
        for each in export.ratings
    )
    return tally("palaver", 5, entries)
