"""Read a round or a motion from JSON."""

import json
import unicodedata
from collections import Counter
from typing import Any, TypeVar

from pydantic import ValidationError

from engine.errors import RoundError
from engine.methods import check_method
from engine.motions.format import Motion
from engine.round import Round
from engine.schema import Model

Document = TypeVar("Document", bound=Model)

MAX_BYTES = 32_000_000
PLAINER = {
    "missing": "this is required",
    "extra_forbidden": "there is no such field",
    "model_type": "expected an object",
    "dict_type": "expected an object",
    "tuple_type": "expected a list",
}


def parse(text: str | bytes) -> Round | Motion:
    """Read the `decide` format, or raise a `RoundError` whose one line names the field."""
    document = _load(text)
    is_motion = isinstance(document, dict) and "motion" in document
    return _motion(document) if is_motion else _round(document)


def parse_round(text: str | bytes) -> Round:
    return _round(_load(text))


def parse_motion(text: str | bytes) -> Motion:
    return _motion(_load(text))


def _load(text: str | bytes) -> Any:
    if len(text) > MAX_BYTES:
        raise RoundError.at(["round"], f"at most {MAX_BYTES // 1_000_000} MB of JSON is allowed")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise RoundError.at(["round"], "the JSON is nested too deeply") from None
    except ValueError as error:
        raise RoundError.at(["round"], f"not valid JSON ({error})") from None


def _validate(model: type[Document], document: Any) -> Document:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        problem = PLAINER.get(first["type"], first["msg"].removeprefix("Input "))
        raise RoundError.at(first["loc"] or ["round"], problem) from None


def _round(document: Any) -> Round:
    round_ = _validate(Round, document)
    check_method(round_)
    _refuse_near_misses(round_)
    return round_


def _motion(document: Any) -> Motion:
    """A judge called "Ana" where the voter is "ana" would silently count for neither side."""
    motion = _validate(Motion, document)
    by_spelling = {_spelling(voter): voter for voter in motion.voters}
    for place, case in enumerate(motion.cases):
        for id_ in sorted({case.by, *case.judges}.difference(motion.voters)):
            if (voter := by_spelling.get(_spelling(id_))) is not None:
                raise RoundError.at(
                    ["cases", place], f"write {id_!a} exactly as the voter {voter!a} is"
                )
    return motion


def _refuse_near_misses(round_: Round) -> None:
    """A rating of "Heat" where the option is "heat" would silently count as history."""
    options, is_of_dates = set(round_.options), round_.is_of_dates
    by_spelling = {_spelling(option): option for option in round_.options}
    for id_, member in round_.members.items():
        for item in sorted(member.ratings.keys() - options):
            option = by_spelling.get(_spelling(item))
            if option is not None and option not in member.ratings:
                problem = f"write the id exactly as the option {option!a} is"
                raise RoundError.at(["members", id_, "ratings", item], problem)
            if is_of_dates:  # Dates have no history.
                raise RoundError.at(["members", id_, "ratings"], f"unknown option {item!a}")


def _spelling(id_: str) -> str:
    return unicodedata.normalize("NFKC", id_.casefold()).strip()


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise RoundError.at([key], "this key appears twice in one object")
    return fields
