"""Made-up clubs whose tastes are known."""

import numpy as np
from hypothesis import strategies as st

from engine import Item

GENRES = ("horror", "comedy")
FILMS = {
    f"{genre} {number}": Item(name=f"{genre.title()} {number}", tags=(genre,))
    for genre in GENRES
    for number in range(30)
}

STARS = st.sampled_from([1, 2, 3, 3.5, 4, 5])
PEOPLE = st.sampled_from(["ana", "bo", "cy", "di"])
TITLES = st.sampled_from(["horror 0", "horror 1", "comedy 0", "comedy 1", "untagged"])
HISTORIES = st.dictionaries(PEOPLE, st.dictionaries(TITLES, STARS))


def two_camps(size=60, rated=0.6):
    """Fans of each genre, and films of varying quality: the ratings shown and those held out."""
    random = np.random.default_rng(0)
    quality = dict(zip(FILMS, random.normal(0, 0.4, len(FILMS)), strict=True))
    shown, hidden = {}, {}
    for number in range(size):
        genre = GENRES[number % 2]
        for id_, film in FILMS.items():
            stars = (3.8 if genre in film.tags else 2.2) + quality[id_] + random.normal(0, 0.5)
            table = shown if random.random() < rated else hidden
            table.setdefault(f"{genre} fan {number}", {})[id_] = float(np.clip(stars, 1, 5))
    return shown, hidden


def fan(genre, count=6):
    """The history of someone who loves one genre and hates the other."""
    return {
        f"{each} {number}": 5 if each == genre else 1 for each in GENRES for number in range(count)
    }


def backwards(mapping):
    return {
        key: backwards(value) if isinstance(value, dict) else value
        for key, value in reversed(mapping.items())
    }
