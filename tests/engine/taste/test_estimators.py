import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from engine import Knowledge, PastRound, learn
from engine.taste.estimators.hybrid import ESTIMATORS
from engine.taste.estimators.traits import invert
from tests.engine.taste.worlds import FILMS, HISTORIES, backwards, fan, two_camps

SHOWN, HIDDEN = two_camps()
every_estimator = pytest.mark.parametrize("name", ESTIMATORS)


def fit(name, ratings, items=FILMS, trusts=None, past=()):
    knowledge = Knowledge(ratings, items, trusts or {}, past)
    taste = ESTIMATORS[name](knowledge.dataset)

    def predict(members, items, *, pairs=False):
        rows = knowledge.rows(members)
        asked = rows if pairs else rows[:, None], knowledge.index.features_of(items)
        return taste.stars(*asked), taste.variance(*asked)

    return predict


def held_out(predict, hidden=HIDDEN):
    members, items, truth = zip(
        *((id_, *each) for id_, ratings in hidden.items() for each in ratings.items()), strict=True
    )
    stars, variance = predict(members, items, pairs=True)
    return (stars - truth) ** 2, variance


@every_estimator
@settings(max_examples=8)
@given(ratings=HISTORIES)
def test_anyone_gets_an_estimate_of_anything_whatever_the_order_of_the_ratings(name, ratings):
    members, items = ["ana", "bo", "stranger"], ["horror 0", "comedy 9", "unheard of"]
    context = {"trusts": {"ana": {"bo": 1}}, "past": (PastRound(members=("ana", "bo"), picks=()),)}
    predict = fit(name, ratings, **context)
    stars, variance = predict(members, items)

    assert stars.shape == variance.shape == (3, 3)
    assert ((stars > 0) & (stars < 6) & (variance > 0)).all()
    assert predict(members, items, pairs=True)[0] == pytest.approx(stars.diagonal(), abs=1e-5)
    again, _ = fit(name, backwards(ratings), backwards(FILMS), **context)(members, items)
    assert (again == stars).all()


@every_estimator
def test_an_estimator_beats_the_mean_and_does_not_overstate_its_certainty(name):
    predict = fit(name, SHOWN)
    squares, variance = held_out(predict)

    assert squares.mean() < np.var([each for row in HIDDEN.values() for each in row.values()])
    assert squares.mean() < 1.25 * variance.mean()
    _, (known, strange) = predict(["horror fan 0", "stranger"], ["horror 0"])
    assert strange > known


@pytest.mark.parametrize(
    "name",
    ["content", "user-pearson", "item-pearson", "item-learned", "svd", "factors", "hybrid"],
)
def test_personal_estimators_find_the_two_camps(name):
    assert held_out(fit(name, SHOWN))[0].mean() < 0.6 * held_out(fit("baseline", SHOWN))[0].mean()


@pytest.mark.parametrize("name", ["baseline", "factors", "hybrid"])
def test_claimed_errors_match_those_found(name):
    squares, variance = held_out(fit(name, SHOWN))
    assert squares.mean() == pytest.approx(variance.mean(), rel=0.35)


def test_shrunken_means_count_three_imaginary_neutral_ratings():
    stars, _ = fit("baseline", {"ana": {"horror 0": 5}})(["stranger"], ["unheard of"])
    assert stars.item() == (5 + 3 * 3) / 4


@pytest.mark.parametrize("name", ["trust-all", "trust-conditional", "trust-search"])
def test_trust_draws_an_estimate_towards_the_trusted(name):
    ratings = {"ana": {"comedy 0": 3}, "fan": {"horror 0": 5}, "critic": {"horror 0": 1}}

    def trusting(friend):
        trusts = {"ana": {friend: 1}, friend: {"ana": 1}}
        return fit(name, ratings, trusts=trusts)(["ana"], ["horror 0"])[0].item()

    assert trusting("fan") > 3.1 > 2.9 > trusting("critic")


def test_only_search_follows_a_path_and_only_all_heeds_someone_who_trusts_nobody():
    ratings = {"ana": {"comedy 0": 3}, "fan": {"horror 0": 5}, "critic": {"horror 0": 1}}

    def moved(trusts):
        names = ("trust-all", "trust-conditional", "trust-search")
        return [fit(n, ratings, trusts=trusts)(["ana"], ["horror 0"])[0] > 3.01 for n in names]

    assert moved({"bo": {"fan": 1}}) == [True, False, False]
    assert moved({"ana": {"bo": 1}, "bo": {"fan": 1}}) == [True, False, True]


@pytest.mark.parametrize("name", ["cold-start", "hybrid"])
def test_a_newcomer_borrows_from_whoever_had_their_place_in_the_most_similar_group(name):
    ratings = {"di": fan("horror"), "ed": fan("comedy")}
    groups = [("ana", "bo", "di"), ("ana", "cy", "ed"), ("ana", "bo", "new")]
    past = tuple(PastRound(members=group, picks=()) for group in groups)

    [[horror, comedy]], _ = fit(name, ratings, past=past)(["new"], ["horror 0", "comedy 0"])

    assert horror > comedy + 0.5


def test_the_hybrid_learns_to_ignore_tags_that_say_nothing():
    random = np.random.default_rng(1)
    noise = {f"m{row}": {id_: random.uniform(1, 5) for id_ in FILMS} for row in range(12)}
    films = list(FILMS)

    def spread(knowledge):
        return np.ptp(knowledge.estimate(noise, ["new horror", "new comedy"]), axis=1).mean()

    items = FILMS | {"new horror": FILMS[films[0]], "new comedy": FILMS[films[-1]]}
    assert spread(learn(noise, items)) < 0.8 * spread(Knowledge(noise, items, {}, ()))


@given(arrays(float, (3, 4, 4), elements=st.floats(-3, 3)))
def test_inverting_many_matrices_at_once_agrees_with_numpy(roots):
    matrices = roots @ roots.transpose(0, 2, 1) + np.eye(4)
    assert invert(matrices) == pytest.approx(np.linalg.inv(matrices), abs=1e-9)
