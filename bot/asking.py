"""Asking a member what they meant, from wherever the doubt arises.

A question ends the request as a refusal does, so its transaction is rolled back. Once it has been
answered, the request is run again from the start, and the same `ask` returns the answer.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from bot.errors import Refusal

Meaning = TypeVar("Meaning")

_answers: ContextVar[Mapping[str, str]] = ContextVar("answers")


class Question(Refusal):
    """What was typed can be read in several ways, and the member is to choose one."""

    def __init__(self, text: str, labels: Sequence[str]) -> None:
        super().__init__(text)
        self.labels = list(labels)


def ask(text: str, choices: Mapping[str, Meaning]) -> Meaning:
    """What the member meant, of up to 25 choices by label. Ask before anything is committed.

    The answer is remembered under the text, which must therefore quote what is in doubt.
    """
    label = _answers.get({}).get(text)
    if label is None or label not in choices:
        raise Question(text, list(choices))
    return choices[label]


@contextmanager
def answered(labels: Mapping[str, str]) -> Iterator[None]:
    """Run a request again, with the label that was chosen for each question."""
    before = _answers.set(labels)
    try:
        yield
    finally:
        _answers.reset(before)
