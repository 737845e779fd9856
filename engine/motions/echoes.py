"""Noticing that a case has been made already."""

from collections.abc import Mapping
from typing import TypeVar

Key = TypeVar("Key")

_ALIKE = 0.45


def much_like(text: str, earlier: Mapping[Key, str]) -> Key | None:
    """The earlier text that says most nearly the same, if any does.

    Runs of letters stand in for words, so that typos, endings and any language will do.
    """
    if not earlier or not text.strip():
        return None
    from sklearn.feature_extraction.text import TfidfVectorizer

    reader = TfidfVectorizer(
        analyzer="char_wb", ngram_range=(2, 4), strip_accents="unicode", sublinear_tf=True
    )
    try:
        vectors = reader.fit_transform([text, *earlier.values()])
    except ValueError:  # Nothing but accents, which leaves nothing to compare.
        return None
    likeness = (vectors[1:] @ vectors[0].T).toarray().ravel()
    return list(earlier)[int(likeness.argmax())] if likeness.max() >= _ALIKE else None
