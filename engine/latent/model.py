"""A trained model, and its form as bytes: NumPy's archive of plain arrays, with no pickle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import Literal, Self
from zipfile import BadZipFile, ZipFile

import numpy as np
from pydantic import BaseModel

from engine.errors import PalaverError
from engine.latent import network
from engine.latent.habits import Habits
from engine.latent.network import Array, Weights
from engine.round import Item
from engine.taste.ratings import Floats

MAX_BYTES = 500_000_000


class ModelError(PalaverError):
    """A model cannot be trained or read."""


class Contents(BaseModel, frozen=True):
    """Whom and what a model has met, in the order of its rows."""

    version: Literal[1] = 1
    members: tuple[str, ...]
    items: tuple[str, ...]
    titles: tuple[str, ...]
    social_mask: bool


@dataclass(frozen=True, eq=False)
class LatentModel:
    """What `palaver train` learns."""

    contents: Contents
    weights: Weights
    tastes: Array
    """Of the members it has met: members × channels × width."""

    def column(self, id_: str, item: Item) -> int | None:
        """Find an item by its title if only one has it, since ids differ between servers."""
        name = item.name or id_
        for title in (f"{name} ({item.year})", name):
            if title.casefold() in self._by_title:
                return self._by_title[title.casefold()]
        row = self._by_id.get(id_)
        # Unrelated sources number their items alike, so a number needs the title to agree.
        if row is not None and id_.isdigit() and item.name not in (None, self.contents.titles[row]):
            return None
        return row

    def score(self, members: Sequence[str], habits: Habits, items: Sequence[int]) -> Floats:
        """The group's score for each item. Present habits are averaged with remembered ones."""
        tastes = habits.tastes(self.weights["items"])
        for row, member in enumerate(members):
            if member in self._members:
                both = np.array([tastes[row], self.tastes[self._members[member]]])
                tastes[row] = both.sum(axis=0) / both.any(axis=2).sum(axis=0).clip(1)[:, None]
        group = np.arange(len(members))[None]
        hears = habits.hears(group) | (not self.contents.social_mask)
        votes = network.vote(self.weights, tastes[None], hears)
        scores = network.score(self.weights, votes, group >= 0, np.array([items]))
        return np.asarray(scores[0], float)

    def to_bytes(self) -> bytes:
        file = BytesIO()
        contents = np.frombuffer(self.contents.model_dump_json().encode(), np.uint8)
        np.savez(file, contents=contents, tastes=self.tastes, allow_pickle=False, **self.weights)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        try:
            arrays = _unpack(data)
            contents = Contents.model_validate_json(arrays.pop("contents").tobytes())
            _check(contents, arrays)
        except (BadZipFile, EOFError, KeyError, MemoryError, ValueError):
            raise ModelError(
                "this is not a model, or it is damaged; make one with `palaver train`"
            ) from None
        tastes = arrays.pop("tastes")
        return cls(contents, arrays, tastes)

    @cached_property
    def _members(self) -> dict[str, int]:
        return {id_: row for row, id_ in enumerate(self.contents.members)}

    @cached_property
    def _by_id(self) -> dict[str, int]:
        return {id_: row for row, id_ in enumerate(self.contents.items)}

    @cached_property
    def _by_title(self) -> dict[str, int]:
        titles = [title.casefold() for title in self.contents.titles]
        uses = Counter(titles)
        return {title: row for row, title in enumerate(titles) if uses[title] == 1}


def _unpack(data: bytes) -> dict[str, Array]:
    with ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
        # `to_bytes` neither compresses nor encrypts, so a model is no larger than its file.
        if sum(part.file_size for part in parts) > len(data) or any(
            part.compress_type or part.flag_bits & 1 for part in parts
        ):
            raise ValueError
        return {
            part.filename.removesuffix(".npy"): np.lib.format.read_array(
                BytesIO(archive.read(part)), allow_pickle=False
            )
            for part in parts
        }


def _check(contents: Contents, arrays: dict[str, Array]) -> None:
    expected = network.shapes(len(contents.items))
    expected["tastes"] = (len(contents.members), network.CHANNELS, network.WIDTH)
    if not (
        {name: array.shape for name, array in arrays.items()} == expected
        and len(contents.titles) == len(contents.items)
        and all(array.dtype == np.float32 and np.isfinite(array).all() for array in arrays.values())
    ):
        raise ValueError
