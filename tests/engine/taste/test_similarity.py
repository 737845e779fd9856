import numpy as np
import pytest
from hypothesis import given

from engine import Item, Knowledge, Round, learn
from engine.taste.similarity import similarity
from tests.engine.taste.worlds import FILMS, HISTORIES, two_camps

EMPTY = Round(options=("a",), members={})


@given(HISTORIES)
def test_similarity_is_symmetric_from_zero_to_one_and_one_for_the_same_item(ratings):
    ids = ["horror 0", "horror 1", "comedy 0", "untagged", "unheard of"]

    alike = similarity(EMPTY, Knowledge(ratings, FILMS, {}, ()), ids, ids)

    assert alike == pytest.approx(alike.T, abs=1e-6)
    assert ((alike >= 0) & (alike <= 1)).all()
    assert (alike.diagonal() == 1).all()


def test_shared_tags_make_items_alike_and_a_shared_decade_does_not():
    items = {
        "heat": Item(tags=("Crime", "Drama"), year=1995),
        "ronin": Item(tags=("crime", "drama")),
        "fargo": Item(tags=("crime", "comedy")),
        "babe": Item(year=1995),
    }
    round_ = Round(options=("heat",), members={}, items=items)

    [ronin], [fargo], [babe] = similarity(round_, learn(), ["ronin", "fargo", "babe"], ["heat"])

    assert ronin == pytest.approx(1)
    assert 0.2 < fargo < 0.7
    assert babe == 0


@pytest.mark.parametrize("in_catalogue", [False, True])
def test_items_that_the_same_people_like_are_alike_without_any_tags(in_catalogue):
    knowledge = Knowledge(two_camps()[0], {}, {}, ())
    if in_catalogue:
        knowledge = learn(catalogue=knowledge)

    alike = similarity(EMPTY, knowledge, ["horror 1", "comedy 1"], ["horror 0"])

    assert np.all(alike[0] > 0.25)
    assert alike[1] == 0
