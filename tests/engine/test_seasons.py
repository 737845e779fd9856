import numpy as np
import pytest

from engine.comparison import as_club
from engine.seasons import LIES, Season, ceiling, draw_seasons, play, poll

TWO_CAMPS = Season(np.array([[[5, 1], [5, 1], [1, 5]]] * 6, float), np.arange(12).reshape(6, 2))


def test_a_poll_shuts_out_the_minority_and_taking_turns_does_not():
    assert ceiling(TWO_CAMPS) == pytest.approx(0.5)
    assert play(TWO_CAMPS, poll).tolist() == [1, 1, 0]
    assert play(TWO_CAMPS, as_club("deliberate"))[2] == pytest.approx(1 / 3)


def test_a_liar_is_scored_on_their_true_ratings():
    season = Season(np.array([[[4, 3], [2, 4]]], float), np.array([[0, 1]]))
    average = as_club("average")
    assert play(season, average).tolist() == [0.75, 1]
    assert play(season, average, LIES["5 for one favourite, 1 for the rest"]).tolist() == [1, 0.5]


def test_a_split_group_has_a_third_who_disagree():
    taste = np.arange(10) % 5 + 1.0
    [season] = draw_seasons(np.array([taste] * 8 + [6 - taste] * 8), 6, 1, split=True)
    agree = (season.stars == season.stars[:, :1]).all(axis=(0, 2))
    assert agree.tolist() == [True] * 4 + [False] * 2
