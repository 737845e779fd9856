"""Errors that a person can act on."""

from collections.abc import Iterable
from typing import Self

LONGEST_KEY = 60


class PalaverError(Exception):
    """The root of every error whose message is written to be shown as it is."""


class RoundError(PalaverError):
    """A round cannot be decided as given. The message names the field."""

    @classmethod
    def at(cls, path: Iterable[object], problem: str) -> Self:
        """One printable line, whatever the keys on the path hold."""
        field = ".".join(repr(str(key)[:LONGEST_KEY])[1:-1] for key in path)
        return cls(f"{field}: {problem}")
