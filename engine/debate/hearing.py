"""How loudly each listener hears each remark."""

from collections.abc import Sequence
from itertools import compress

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
    unsure = situation.beliefs.swayable.tolist()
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
        loudness = _loudness(situation, rivals)
        if answers:
            loudness *= heard[answers] > 0
        if len(rivals) > TUNING.heeded:
            drowned = (-loudness).argsort(axis=0, kind="stable")[TUNING.heeded :]
            loudness[drowned, np.arange(loudness.shape[1])] = 0
        heard.update(compress(zip(rivals, loudness, strict=True), loudness.max(axis=1) > 0))
    return heard


def _loudness(situation: Situation, rivals: Sequence[Remark]) -> Floats:
    """Force × trust × (1 + p_speaker − p_listener) / 2 × the listener's uncertainty."""
    trusted, manners = map(np.array, zip(*(_voice(situation, it) for it in rivals), strict=True))
    forces = np.array([[remark.force] for remark in rivals])
    doubt = situation.beliefs.openness[:, rivals[0].option]
    sway = 1 + manners[:, None] - situation.persuasiveness
    return np.asarray(forces * trusted * sway / 2 * doubt)


def _voice(situation: Situation, remark: Remark) -> tuple[Floats, float]:
    """How far each listener trusts whoever makes a remark, and how persuasive that speaker is."""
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
    return trusted, manner
