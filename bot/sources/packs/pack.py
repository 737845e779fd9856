"""What a pack holds, and the files that it comes in."""

import struct
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from bot.sources.titles import Title
from bot.sources.unpack import MEGABYTE, Archive, load

MAX_PACK = 64 * MEGABYTE
_RATING = struct.Struct("<IIf")

Files = Mapping[str, Callable[[], bytes]]
"""Each CSV file's lower-case name, and a way to load it."""


class PackRating(NamedTuple):
    """An anonymous rating. `rater` counts from 0, and `title` is a place in `Pack.titles`."""

    rater: int
    title: int
    stars: float


@dataclass(frozen=True)
class Pack:
    """Titles of one kind with their facts, and perhaps strangers' ratings of them."""

    name: str
    kind: str
    titles: tuple[Title, ...]
    ratings: tuple[PackRating, ...] = ()


def freeze(ratings: Iterable[PackRating]) -> bytes:
    """Ratings in the form in which they are stored."""
    return b"".join(_RATING.pack(*rating) for rating in ratings)


def thaw(data: bytes) -> Iterator[tuple[int, int, float]]:
    return _RATING.iter_unpack(data)


def pack_files(path: Path) -> Files:
    if path.suffix.casefold() == ".zip":
        archive = Archive(load(path, MAX_PACK), MAX_PACK)
        return {
            PurePosixPath(name).name.casefold(): partial(archive.read, name)
            for name in archive.names
            if name.casefold().endswith(".csv")
        }
    paths = sorted(path.glob("*.[cC][sS][vV]")) if path.is_dir() else [path]
    return {file.name.casefold(): partial(load, file, MAX_PACK) for file in paths}
