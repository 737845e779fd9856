"""The open arguments of a round, and how strong each is.

They are gathered and weighed apart from the debate that decides: which remarks were made there,
and how strong they came out, would give away secret answers, styles and trust.
"""

import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from argumentation import Graph, strengths
from engine.answer import Answer
from engine.debate.cases import backers, written
from engine.debate.messages import Remark
from engine.knowledge import Knowledge
from engine.public.archive import Archive
from engine.public.facts import GLAD, Claim, Point
from engine.public.recollections import Recollections
from engine.public.tally import level
from engine.public.wording import shorten
from engine.round import Round
from engine.taste.concerns import Concern, concerns

LONGEST_CASE = 300
ASKED_TO_RECALL = 12

_DOUBT: dict[Claim, float] = {
    "case": 0.3,
    "reason": 0.4,
    "concern": 0.5,
    "changed_mind": 0.52,
    "seen": 0.55,
    "refused": 0.65,
    "backed": 0.7,
    "precedent": 0.68,
    "liked_once": 0.74,
    "passed_over": 0.78,
}
"""One less the force of a claim that one member makes once. Own words outweigh memories."""

Said = tuple[str, Point]
"""A member, and a point of theirs."""


@dataclass(eq=False)
class Argument:
    """A point, with all who make it and the replies to it."""

    point: Point
    by: list[str]
    replies: list["Argument"] = field(default_factory=list)
    target: "Argument | None" = None
    strength: float = 0

    @property
    def force(self) -> float:
        point = self.point
        if point.claim == "backed":
            return 1 - _DOUBT["backed"] + 0.05 * min(point.count - 1, 4)
        agreed = point.count if point.claim == "case" else 0
        return 1 - _DOUBT[point.claim] / (len(self.by) + agreed)


def gather(
    round_: Round,
    knowledge: Knowledge,
    answers: Mapping[str, Answer],
    options: Sequence[str],
    first: Collection[str] = (),
) -> list[Said]:
    """The points on these options, numbered. `answers` holds the open ones, without vetoes."""
    said = list(_cases(round_, options))
    by_lot = speakers(round_, answers, first)

    archive, recalling = Archive(round_, knowledge), by_lot[:ASKED_TO_RECALL]
    theirs: dict[str, list[Concern]] = {}
    for each in concerns(round_, knowledge, recalling) if round_.past else ():
        theirs.setdefault(recalling[each.row], []).append(each)

    def add(member: str, point: Point) -> Point:
        said.append((member, point.model_copy(update={"number": len(said)})))
        return said[-1][1]

    for option in options:
        for member in by_lot:
            for point in _tonight(round_, member, answers[member], option):
                add(member, point)
        recall = Recollections(archive, theirs, option)
        asked = {id_: level(answers[id_], option) for id_ in recalling}
        recalled = {id_: it for id_, how in asked.items() if (it := recall.of(id_, how))}
        fans = [id_ for id_, how in asked.items() if how in GLAD]
        for member in [id_ for id_, it in recalled.items() if not it.favours]:
            attack = add(member, recalled.pop(member))
            for fan, defence in islice(_defences(recall, fans, attack), 1):
                fans.remove(fan)
                add(fan, defence)
        for member, point in recalled.items():
            if point.item is None or member in fans or asked[member] is None:
                add(member, point)
    return said


def speakers(round_: Round, members: Iterable[str], first: Collection[str]) -> list[str]:
    """Those whose proxies are asked what they recall, and any others with something to say.

    In a large round only some are asked: `first`, and then by lot.
    """
    by_lot = sorted(members, key=lambda id_: (id_ not in first, _lot(round_, id_)))
    rest = ((id_, round_.members[id_]) for id_ in by_lot[ASKED_TO_RECALL:])
    return by_lot[:ASKED_TO_RECALL] + [id_ for id_, it in rest if it.reasons or it.swayed]


def weigh(said: Iterable[Said]) -> list[Argument]:
    """The arguments that reply to nothing, the strongest first, as are the replies to each.

    A reason is one argument, however many give it. A change of answer is none.
    """
    merged: dict[object, Argument] = {}
    for member, point in sorted(said, key=lambda pair: pair[1].number):
        if point.claim != "swayed":
            key = (point.option, point.text) if point.claim == "reason" else point.number
            merged.setdefault(key, Argument(point, [])).by.append(member)
    if not merged:
        return []
    edges: dict[bool, list[tuple[str, str]]] = {True: [], False: []}
    for each in merged.values():
        if target := merged.get(each.point.answers):
            each.target = target
            edge = str(each.point.number), str(target.point.number)
            edges[each.point.favours == target.point.favours].append(edge)
    forces = {str(each.point.number): each.force for each in merged.values()}
    found = strengths(Graph.of(forces, edges[False], edges[True])).tolist()
    for each, strength in zip(merged.values(), found, strict=True):
        each.strength = strength
    ranked = sorted(merged.values(), key=lambda each: -each.strength)
    for each in ranked:
        if each.target:
            each.target.replies.append(each)
    return [each for each in ranked if each.target is None]


def _lot(round_: Round, member: str) -> int:
    return zlib.crc32(f"{round_.seed} {member}".encode())


def _cases(round_: Round, options: Sequence[str]) -> Iterator[Said]:
    points: dict[Remark, Point] = {}
    for remark in written(round_, {option: place for place, option in enumerate(options)}):
        assert isinstance(remark.source, int)
        case, target = round_.cases[remark.source], remark.answers and points.get(remark.answers)
        if case.text.strip() and (target or not remark.answers):
            points[remark] = Point(
                claim="case",
                option=options[remark.option],
                favours=remark.favours == (target.favours if target else True),
                number=len(points),
                answers=target.number if target else None,
                text=shorten(case.text, LONGEST_CASE),
                count=len(backers(round_, case)),
            )
            yield case.by, points[remark]


def _tonight(round_: Round, member: str, answer: Answer, option: str) -> Iterator[Point]:
    if id_ := answer.reasons.get(option):
        reason = round_.reasons[id_]
        text = shorten(reason.text[:1].upper() + reason.text[1:], LONGEST_CASE)
        yield Point(
            claim="reason", option=option, favours=reason.favours, text=text, about=reason.fact
        )
    # Whose argument it was is left out: that would show whom the member trusts.
    if option in round_.members[member].swayed and (how := level(answer, option)) not in (
        None,
        "blank",
    ):
        yield Point(claim="swayed", option=option, favours=how in GLAD, level=how)


def _defences(recall: Recollections, fans: Sequence[str], attack: Point) -> Iterator[Said]:
    """Good memories with the tag that a bad one holds against the option."""
    for fan in fans if attack.claim == "precedent" else ():
        if point := recall.precedent(fan, {True}, attack.tag):
            yield fan, point.model_copy(update={"answers": attack.number})
