"""Files for `latent-vote`: a trained model, and a training folder in Mafengwo's layout."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from bot.sources.reading import SourceError
from bot.sources.unpack import load
from engine import Knowledge, PastRound
from engine.latent.model import MAX_BYTES, LatentModel, ModelError
from engine.taste.ratings import HIGHEST

_SEPARATORS = re.compile(r"[\s,:()]+")


def load_model(path: Path) -> LatentModel:
    """Read a file made by `palaver train`, to go in `Knowledge.model`. This needs no JAX."""
    try:
        return LatentModel.from_bytes(load(path, MAX_BYTES))
    except ModelError as error:
        raise ModelError(f"{path}: {error}") from None


def read_folder(folder: Path) -> Knowledge:
    """Read groups, their picks, members' requests and, if it is there, who follows whom."""
    groups = {group: members for group, *members in id_rows(folder / "groupMember.txt")}
    picks = defaultdict[str, list[str]](list)
    for group, item in _pairs(folder / "groupRatingTrain.txt"):
        if group not in groups:
            raise SourceError(f"Group {group} has picks, but is not in groupMember.txt. Add it.")
        picks[group].append(item)
    requests = defaultdict[str, dict[str, float]](dict)
    for member, item in _pairs(folder / "userRatingTrain.txt"):
        requests[member][item] = HIGHEST
    follows = folder / "userFollow.txt"
    trusts = {
        member: dict.fromkeys(followed, 1.0)
        for member, *followed in (id_rows(follows) if follows.exists() else ())
    }
    past = tuple(PastRound(members=tuple(groups[id_]), picks=tuple(picks[id_])) for id_ in groups)
    return Knowledge(dict(requests), {}, trusts, past)


def id_rows(path: Path) -> Iterator[list[str]]:
    """The ids on each line that has any."""
    for line in load(path).decode("utf-8-sig", errors="replace").splitlines():
        if ids := [id_ for id_ in _SEPARATORS.split(line) if id_]:
            yield ids


def _pairs(path: Path) -> Iterator[tuple[str, str]]:
    for first, *rest in id_rows(path):
        if not rest:
            raise SourceError(f"{path} has a line with only {first[:40]!r}. Add the item's id.")
        yield first, rest[0]
