"""Putting names and titles to the ids in a member's rows.

It goes by the names of columns, so that a new table is readable without being mentioned here.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from bot.services.app import Work
from bot.sources.titles import Title
from bot.store.base import Json
from bot.store.titles import labels

_LEAST_SNOWFLAKE = 1 << 40
"""Discord's ids are far above this, and the ids of rows far below."""
_GONE = "(no longer kept)"


@dataclass
class Glossary:
    """What the ids in some rows stand for."""

    member_id: int
    rounds: dict[int, str] = field(default_factory=dict)
    options: dict[int, dict[str, str]] = field(default_factory=dict)
    """By round, the label of each item."""
    clubs: dict[int, tuple[str | None, int]] = field(default_factory=dict)
    """Each club's name and channel."""
    titles: dict[tuple[int, int], str] = field(default_factory=dict)
    """By holder and item."""
    names: Mapping[int, str] = field(default_factory=dict)
    """Of members and channels."""

    @classmethod
    async def read(cls, work: Work, member_id: int, rows: Sequence[Json]) -> Self:
        found, session = cls(member_id), work.session
        round_ids = {row["round_id"] for row in rows if row.get("round_id")}
        for id_, topic, opened_at, item_id, label in await labels.rounds(session, round_ids):
            found.rounds[id_] = f"{topic} ({opened_at:%Y-%m-%d})"
            found.options.setdefault(id_, {}).update({str(item_id): label} if label else {})
        club_ids = {row.get("club_id") for row in rows}
        for id_, name, channel_id in await labels.clubs(session, work.server.id):
            if id_ in club_ids:
                found.clubs[id_] = name, channel_id
        holders = {found._holder(row) for row in rows if "item_id" in row and "round_id" not in row}
        for holder, id_, title, year in await labels.titles(session, work.server.id, holders):
            found.titles[holder, id_] = str(Title(title, year))
        return found

    def nameless(self, rows: Sequence[Json]) -> set[int]:
        """The other members, and the channels, for which `names` are wanted."""
        channels = {channel_id for name, channel_id in self.clubs.values() if not name}
        return {*channels, *_snowflakes(list(rows))} - {self.member_id}

    def reword(self, row: Json) -> Json:
        """The row with words for its ids. Those of items are nobody's business, and go."""
        options, worded = self.options.get(row.get("round_id") or 0, {}), Json()
        for column, value in row.items():
            if column == "round_id":
                worded |= {column: value, "round": self.rounds.get(value, _GONE)} if value else {}
            elif column == "club_id":
                name, channel_id = self.clubs[value]
                worded["club"] = name or self.names.get(channel_id, _GONE)
            elif column == "item_id":
                title = options.get(str(value)) or self.titles.get((self._holder(row), value))
                worded |= {"title": title or _GONE} if value else {}  # A motion has no items.
            elif self._is_anothers(value):
                worded |= {column: value, column.removesuffix("_id"): self.names.get(value, _GONE)}
            else:
                worded[column] = self._within(value, options)
        return worded

    def _within(self, value: Any, options: Mapping[str, str]) -> Any:
        """In a round's documents, keys and the entries of lists are its options."""
        match value:
            case dict():
                return {options.get(k, k): self._within(v, options) for k, v in value.items()}
            case list():
                return [options.get(str(each)) or self._within(each, options) for each in value]
            case _:
                return self.names.get(value, _GONE) if self._is_anothers(value) else value

    def _holder(self, row: Json) -> int:
        return self.clubs[row["club_id"]][1] if "club_id" in row else self.member_id

    def _is_anothers(self, value: Any) -> bool:
        return isinstance(value, int) and value >= _LEAST_SNOWFLAKE and value != self.member_id


def _snowflakes(value: Any) -> Iterator[int]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _snowflakes(each)
    elif isinstance(value, int) and value >= _LEAST_SNOWFLAKE:
        yield value
