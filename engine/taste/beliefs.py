"""What each proxy believes about each option before any debate."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.answer import Answer
from engine.knowledge import Knowledge
from engine.round import Round
from engine.taste.concerns import Concern, concerns
from engine.taste.lazy import lazy
from engine.taste.outlook import Outlook, appetite, grid, or_else
from engine.taste.past import PastAnswers
from engine.taste.ratings import HIGHEST, LOWEST, NEUTRAL, Flags, Floats
from engine.taste.ticks import MOOD, USUAL, Marks, moments
from engine.taste.tonight import adjust
from engine.tuning import TUNING

SEEN_UNCERTAINTY = 0.3
STRANGER_ERROR = 1.3
"""The error in stars of a guess about someone who has rated nothing."""
ALMOST_A_STRANGER = 0.95


@dataclass(frozen=True, eq=False)
class Beliefs:
    """Arrays of members (sorted by id) by options (in the round's order)."""

    members: tuple[str, ...]
    options: tuple[str, ...]
    answers: list[Answer]
    marks: Marks
    stars: Floats
    uncertainty: Floats
    """From 0 for a rating that was given to 1 for a member of whom nothing is known."""
    concerns: list[Concern]
    outlook: Outlook | None = None
    """None if everything was rated."""
    cliffs: Floats | float = 0
    """`Marks.cliffs`, for those who ticked."""

    @property
    def given(self) -> Flags:
        """Where the stars are the member's own."""
        return self.marks.given

    @property
    def answered(self) -> Flags:
        """Where there is a rating, a veto, a tick or a blank."""
        return self.marks.given | self.marks.marked

    @lazy
    def openness(self) -> Floats:
        """How far the debate can move each belief. Only the member can change an answer."""
        return self.uncertainty * ~self.answered

    @lazy
    def swayable(self) -> Flags:
        """The options about which the debate can move anyone."""
        return np.asarray(self.openness.any(axis=0))


def believe(round_: Round, knowledge: Knowledge, *, guessing: bool = True) -> Beliefs:
    """Take the ratings given, read the ticks and blanks, and estimate the rest or leave it NaN."""
    members, options = tuple(sorted(round_.members)), round_.options
    answers = [round_.answer(id_) for id_ in members]
    marks, found = Marks.of(answers, options), concerns(round_, knowledge, members)
    if marks.given.all():
        return Beliefs(members, options, answers, marks, marks.stars, marks.stars * 0, found)

    past = PastAnswers.of(knowledge.past_of(round_), members, options, openly=False)
    outlook = Outlook.of(round_, knowledge, members, past, found)
    stars, uncertainty = marks.stars, np.zeros_like(marks.stars)
    cliffs: Floats | float = 0
    if marks.has_ticks:
        # What others think of an option tonight is left out, so that it cannot lift a blank.
        read, variance = outlook.read(marks, _fitted(round_, knowledge, members))
        stars = np.where(marks.marked, marks.rescale(read), stars)
        uncertainty = _uncertainty(variance) * marks.marked
        cliffs = marks.cliffs(read, outlook.habit)
    if guessing and (silent := np.isnan(stars)).any():
        guesses, doubt = _guess(round_, knowledge, members, marks, outlook)
        stars, uncertainty = or_else(stars, guesses), np.where(silent, doubt, uncertainty)
    return Beliefs(members, options, answers, marks, stars, uncertainty, found, outlook, cliffs)


def _fitted(round_: Round, knowledge: Knowledge, members: Sequence[str]) -> Floats:
    """The order in which lasting ratings put the options. A tick is relative to the others."""
    if not knowledge.has_ratings:
        return np.full((len(members), len(round_.options)), USUAL)
    features = knowledge.index.features_of(round_.options, round_.items)
    stars = knowledge.taste.stars(knowledge.rows(members)[:, None], features)
    return np.asarray(USUAL + stars - stars.mean(axis=1, keepdims=True))


def _guess(
    round_: Round, knowledge: Knowledge, members: Sequence[str], marks: Marks, outlook: Outlook
) -> tuple[Floats, Floats]:
    """Stars and uncertainty for options about which a member has said nothing."""
    options, seen, unrated = round_.options, outlook.seen, ~marks.given
    learnt = grid(map(knowledge.history, members), options)
    # A veto or a tick is the pick of the lot, and would mislead as a sample of taste.
    ratings = grid((round_.members[id_].ratings for id_ in members), options)
    news = or_else(ratings, np.where(np.isnan(learnt), seen, np.nan))
    features = knowledge.index.features_of(options, round_.items)
    stars, variance = adjust(knowledge.taste, knowledge.rows(members), features, news)

    centres = (stars * unrated).sum(axis=1) / np.maximum(unrated.sum(axis=1), 1)
    stars += ((marks.ticks > 0) * (NEUTRAL - centres))[:, None]
    stars = appetite(stars, seen, outlook.items, repeats=round_.repeats) + outlook.shift

    uncertainty = _uncertainty(variance)
    strangers = np.array([not knowledge.history(id_) for id_ in members]) & (marks.ticks == 0)
    uncertainty[strangers & unrated.all(axis=1) & np.isnan(seen).all(axis=1)] = 1
    uncertainty[~np.isnan(seen)] = SEEN_UNCERTAINTY
    if past := outlook.past:
        declared = [round_.members[id_].trusts or knowledge.trusts.get(id_, {}) for id_ in members]
        trusted = or_else(grid(declared, members) - TUNING.default_trust, 0)
        stars += past.from_others(trusted) * np.isnan(seen)
        taste = outlook.expect(stars, STRANGER_ERROR * uncertainty)
        before, after = moments(taste), moments(outlook.recall(taste))
        stars += after[0] - before[0]
        uncertainty *= np.sqrt((after[1] + MOOD**2) / (before[1] + MOOD**2)).clip(max=1)
    return stars.clip(LOWEST, HIGHEST), uncertainty


def _uncertainty(variance: Floats) -> Floats:
    return np.asarray(np.minimum(np.sqrt(variance) / STRANGER_ERROR, ALMOST_A_STRANGER))
