"""The public part of the argument graph, from which the reasons and the map are drawn.

It is weighed afresh from what is disclosed, with everyone equal: the real graph's strengths would
give away secret answers, styles and trust.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from argumentation import Graph, attributions
from engine.debate.disclosure import Citation, Disclosure, Voice
from engine.debate.view import MapLink, MapNode
from engine.debate.weighing import OPTION_BASE
from engine.debate.wording import Wording, feeling, in_stars, shorten

MAX_NODES = 15
MAPPED_OPTIONS = 3
CITED_A_SIDE = 2
LONGEST_LABEL = 90
LONGEST_CASE = 200
SECRET_WEIGHT = 0.3
"""Fixed, since the true weight would be a count of secret answers."""


@dataclass(frozen=True, eq=False)
class Point:
    """Like-minded open answers, a total of secret ones, or a citation."""

    option: str
    supports: bool
    weight: float
    claim: str = ""
    who: Sequence[Voice] = ()
    citation: Citation | None = None


def holding(disclosure: Disclosure, option: str, claim: str) -> list[Voice]:
    """Who openly gave an option the answer that this word stands for."""
    return [
        voice
        for voice in disclosure.voices
        if option in voice.answers and feeling(voice.answers[option]) == claim
    ]


def weightiest(disclosure: Disclosure, option: str, answers: Citation | None) -> list[Citation]:
    """The citations aimed at an option or at another citation, the strongest first."""
    found = [
        citation
        for citation in disclosure.citations
        if citation.option == option and citation.answers is answers
        if citation.stars or citation.text.strip()
    ]
    answered = {citation.answers for citation in disclosure.citations}
    return sorted(found, key=lambda citation: (-citation.force, citation not in answered))


def points(disclosure: Disclosure) -> list[Point]:
    """Everything that may be shown for and against the contenders. A reply follows its target."""
    return [
        point
        for option in disclosure.contenders[:MAPPED_OPTIONS]
        for point in (*_stances(disclosure, option), *_cited(disclosure, option))
    ]


def merits(disclosure: Disclosure, among: Sequence[Point]) -> dict[Point, float]:
    """Each point's attribution to its option, and its negative where that option lost."""
    numbers = {point: str(number) for number, point in enumerate(among)}
    topics = {option: f"option {option}" for option in disclosure.contenders}
    edges: dict[bool, list[tuple[str, str]]] = {True: [], False: []}
    for point in among:
        target = _target(point, among)
        edges[point.supports].append(
            (numbers[point], numbers[target] if target else topics[point.option])
        )
    bases = {numbers[point]: point.weight for point in among}
    graph = Graph.of(bases | dict.fromkeys(topics.values(), OPTION_BASE), edges[False], edges[True])
    found: dict[Point, float] = {}
    for topic, option in enumerate(topics, len(among)):
        side = 1 if option in disclosure.winners else -1
        about = [p for p in among if p.option == option and p.supports == (side > 0)]
        if about:
            effects = side * attributions(graph, topic, map(among.index, about))
            found.update(zip(about, effects.tolist(), strict=True))
    return found


def argument_map(
    disclosure: Disclosure, among: Sequence[Point]
) -> tuple[tuple[MapNode, ...], tuple[MapLink, ...]]:
    options = {o: f"option {n}" for n, o in enumerate(disclosure.contenders[:MAPPED_OPTIONS])}
    nodes = [
        MapNode(
            id=id_,
            role="winner" if option in disclosure.winners else "option",
            label=shorten(disclosure.titles[option], LONGEST_LABEL),
        )
        for option, id_ in options.items()
    ]
    # Sorting is stable, and replies come last: one is drawn only if its target is.
    ranked = sorted(among, key=lambda p: (_target(p, among) is not None, p.citation is not None))
    shown = {p: f"point {n}" for n, p in enumerate(ranked[: MAX_NODES - len(nodes)])}
    heaviest = max((point.weight for point in shown), default=1)
    links = []
    for point, id_ in shown.items():
        role, label = _label(point)
        nodes.append(MapNode(id=id_, role=role, label=shorten(label, LONGEST_LABEL)))
        target = _target(point, among)
        links.append(
            MapLink(
                source=id_,
                target=shown[target] if target else options[point.option],
                supports=point.supports,
                force=round(point.weight / heaviest, 2),
            )
        )
    return tuple(nodes), tuple(links)


def cite(say: Wording, citation: Citation, option: str) -> str:
    """A citation as a sentence about the option with this title."""
    answers = citation.answers
    if citation.stars is None or citation.voice is None:
        claims = ("case_rebutted", "case_backed") if answers else ("case_against", "case_for")
        text = shorten(citation.text, LONGEST_CASE)
        said = say(claims[citation.favours], option=option, text=text + "." * text[-1].isalnum())
        agreed = say("agreed", count=citation.agreed, many=citation.agreed > 1)
        return f"{said} {agreed}" if citation.agreed else said
    if answers:
        claim = "disputed" if citation.item == answers.item else "defence"
    else:
        claim = "counterexample" if citation.item else "seen"
    blanks = {"option": option, "item": citation.item, "other": answers and answers.item}
    return say(claim, [citation.voice.name], many=False, stars=in_stars(citation.stars), **blanks)


def _stances(disclosure: Disclosure, option: str) -> Iterator[Point]:
    for claim in ("love", "like", "hate", "dislike"):
        if who := holding(disclosure, option, claim):
            net = sum(voice.answers[option] - 3 for voice in who) / 2 / disclosure.participants
            yield Point(option, net > 0, abs(net), claim, who)
    if (reception := disclosure.reception.get(option, "mixed")) != "mixed":
        yield Point(option, reception == "warm", SECRET_WEIGHT, reception)


def _cited(disclosure: Disclosure, option: str) -> Iterator[Point]:
    direct = weightiest(disclosure, option, None)
    for favours in (True, False):
        for citation in [each for each in direct if each.favours == favours][:CITED_A_SIDE]:
            for each in (citation, *weightiest(disclosure, option, citation)[:1]):
                # A citation reaches a stranger at a quarter of its force.
                yield Point(option, each.favours, each.force / 4, citation=each)


def _target(point: Point, among: Sequence[Point]) -> Point | None:
    if not (answered := point.citation and point.citation.answers):
        return None
    return next(each for each in among if each.citation is answered)


def _label(point: Point) -> tuple[Literal["stance", "evidence", "case"], str]:
    citation = point.citation
    if citation is None:
        names = [shorten(voice.name, 18) for voice in point.who]
        return "stance", Wording(0, plain=True)(point.claim, names, option="it").removesuffix(".")
    if citation.stars is None or citation.voice is None:
        return (
            "case",
            f"{citation.voice.name}: {citation.text}" if citation.voice else citation.text,
        )
    item = shorten(citation.item or "it", 30)
    return "evidence", f"{citation.voice.name} gave {item} {in_stars(citation.stars)}"
