"""How loudly each listener hears each remark."""

from collections.abc import Sequence

import numpy as np

from argumentation.graph import Floats
from engine.debate.cases import backers
from engine.debate.messages import Backing, Example, Remark
from engine.situation import Situation
from engine.social import style, trust
from engine.tuning import TUNING


def hear(situation: Situation, remarks: Sequence[Remark]) -> dict[Remark, Floats]:
    """Each remark's loudness for each member, leaving out remarks that reach nobody.

    A listener heeds only the loudest few on each point, and an answer only if it heeded what was
    answered. So a remark must come after the one that it answers.
    """
    unsure = situation.beliefs.openness.max(axis=0) > 0
    points: dict[object, list[Remark]] = {}
    for remark in remarks:
        if unsure[remark.option]:
            point = (remark.answers or remark.option, remark.favours, type(remark.source))
            points.setdefault(point, []).append(remark)
    heard: dict[Remark, Floats] = {}
    for rivals in points.values():
        answers = rivals[0].answers
        if answers and answers not in heard:
            continue
        loudness = np.array([_loudness(situation, remark) for remark in rivals])
        if answers:
            loudness *= heard[answers] > 0
        drowned = np.argsort(-loudness, axis=0, kind="stable")[TUNING.heeded :]
        np.put_along_axis(loudness, drowned, 0, axis=0)
        heard.update((r, row) for r, row in zip(rivals, loudness, strict=True) if row.any())
    return heard


def _loudness(situation: Situation, remark: Remark) -> Floats:
    """Force × trust × (1 + p_speaker − p_listener) / 2 × the listener's uncertainty."""
    members, persuasiveness = situation.members, situation.persuasiveness
    if isinstance(remark.source, Example):
        speaker = remark.source.speaker
        trusted, manner = situation.trust[:, speaker].copy(), persuasiveness[speaker]
        trusted[speaker] = 0  # Its own history is already in its estimate.
    elif isinstance(remark.source, Backing):
        holders = remark.source.holders
        trusted, manner = situation.trust[:, holders].max(axis=1), persuasiveness[holders].mean()
        trusted[holders] = 0  # Their own concern is already in their estimates.
    else:
        case = situation.round.cases[remark.source]
        trusted, manner = np.full(len(members), trust.DEFAULT), style.NEUTRAL
        if case.by in members:
            author = members.index(case.by)
            trusted, manner = situation.trust[:, author].copy(), persuasiveness[author]
        agreed = backers(situation.round, case)
        trusted[[member in agreed for member in members]] = 1
    doubt = situation.beliefs.openness[:, remark.option]
    return np.asarray(remark.force * trusted * (1 + manner - persuasiveness) / 2 * doubt)
