"""A file as the readers see it."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from bot.sources.grid import Row, split_rows
from bot.sources.reading import NO_HINTS, Hints
from bot.sources.unpack import Archive, decode
from bot.sources.workbook import WORKBOOK, workbook_rows


@dataclass(frozen=True)
class Upload:
    """A file's views, each worked out once, for the first reader that asks."""

    name: str
    data: bytes
    hints: Hints = NO_HINTS

    @cached_property
    def archive(self) -> Archive | None:
        return Archive(self.data) if self.data.startswith((b"PK\x03\x04", b"PK\x05\x06")) else None

    @property
    def is_workbook(self) -> bool:
        return self.archive is not None and WORKBOOK in self.archive.names

    @cached_property
    def text(self) -> str:
        return "" if self.archive else decode(self.data)

    def lines(self) -> Iterator[str]:
        return io.StringIO(self.text, newline=None)

    @cached_property
    def rows(self) -> list[Row]:
        if self.archive and self.is_workbook:
            return workbook_rows(self.archive)
        return split_rows(self.text)
