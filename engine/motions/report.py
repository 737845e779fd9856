"""A result in words. Members' own text is kept apart, so that each medium can escape it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from engine.motions.findings import Findings, Score, Standing
from engine.motions.format import JudgedCase, Motion, Position, Rule
from engine.motions.ground import SOUGHT

RULES: dict[Rule, str] = {
    "majority": "more must agree than disagree",
    "two-thirds": "at least twice as many must agree as disagree",
    "consent": "more must agree than disagree, and nobody may block",
}
AMONG_OPTIONS = (
    "Each rating counts from +2 (Love it) to −2 (Really not), and the highest total wins. "
    "“None of these” stands at 0, and wins a tie."
)
NONE_OF_THESE = "None of these"
EARLIER = "before the amendment"

_STARS = {5: "love it", 4: "like it", 3: "fine", 2: "rather not", 1: "really not"}
_VOTED = "who voted for", "who voted against"

Topic = Literal["blocks", "ground", "for", "against", "unanswered"]


@dataclass(frozen=True)
class Quote:
    """A case or a block's reason."""

    text: str
    by: str | None
    support: str = ""
    """Who agreed with it, in numbers."""
    context: str = ""
    """The option that it is about, or the case that it answers."""


@dataclass(frozen=True)
class Section:
    """Some quotes under a heading. There may be `more` of their sort."""

    topic: Topic
    heading: str
    quotes: Sequence[Quote]
    more: int = 0


@dataclass(frozen=True)
class Report:
    """All that the group is told."""

    verdict: str
    numbers: Sequence[tuple[str, str]]
    """Each option's title with its ratings. A motion has one row, with no title."""
    rule: str
    """With the quorum, and how many changed their vote."""
    sections: Sequence[Section]
    notes: Sequence[str]


def report(motion: Motion, found: Findings) -> Report:
    """Every number is from `found`. The motion gives the words, and may since have lost some."""
    sections = [each for each in _sections(motion, found) if each.quotes]
    rule = f"By {motion.rule}: {RULES[motion.rule]}."
    if found.tally["block"] and motion.rule != "consent":
        rule += " A block counts as disagreeing."
    quorum = f" {found.voters} voted; the quorum is {motion.quorum}." * (motion.quorum > 1)
    changed = f" {found.changed} changed their vote." * bool(found.changed)
    return Report(
        verdict=verdict(motion, found),
        numbers=list(_numbers(motion, found)),
        rule=(AMONG_OPTIONS if motion.options else rule) + quorum + changed,
        sections=sections,
        notes=list(_notes(motion, found, sections)),
    )


def verdict(motion: Motion, found: Findings) -> str:
    if found.voters < motion.quorum:
        return "Not carried, for want of a quorum"
    if motion.options:
        chosen = " and ".join(map(motion.title, found.adopted))
        return f"Chosen: {chosen}" if chosen else NONE_OF_THESE
    is_blocked = motion.rule == "consent" and found.tally["block"]
    return "Carried" if found.carried else "Blocked" if is_blocked else "Not carried"


def in_numbers(tally: Mapping[Position, int]) -> str:
    return ", ".join(f"{n} {each}" for each, n in tally.items() if n or each != "block")


def side_names(motion: Motion) -> tuple[str, str]:
    return (
        ("the leader's backers", "the others") if motion.options else ("those for", "those against")
    )


def support(motion: Motion, standing: Standing) -> str:
    """By side, where both were heard."""
    if all(asked for _, asked in standing.sides):
        ayes, noes = (f"{agreed} of {asked}" for agreed, asked in standing.sides)
        for_, against = ("who back the leader", "others") if motion.options else _VOTED
        return f"agreed by {ayes} {for_}, and {noes} {against}"
    agreed, asked = standing.overall
    return f"agreed by {agreed} of {asked}" if asked > 1 else ""


def common_ground(motion: Motion, found: Findings) -> list[str]:
    """The ids of the few cases that the result names as such."""
    kept = {case.id for case in motion.cases}
    shared = (id_ for id_, each in found.cases.items() if _is_shared(each, found.sides))
    return [id_ for id_ in shared if id_ in kept][:SOUGHT]


def _is_shared(standing: Standing, sides: tuple[int, int] | None) -> bool:
    """One voice speaks only for a side of two or less."""
    if sides is None or not _pleases_both(standing):
        return False
    heard = zip(standing.sides, sides, strict=True)
    return all(asked > 1 or size <= 2 for (_, asked), size in heard)


def _pleases_both(standing: Standing) -> bool:
    return all(2 * agreed > asked for agreed, asked in standing.sides)


def as_text(motion: Motion, told: Report) -> str:
    lines = [f"{motion.motion}", f"{told.verdict}."]
    lines += [f"    {f'{title}: ' * bool(title)}{numbers}" for title, numbers in told.numbers]
    lines += [told.rule, *told.notes]
    for section in told.sections:
        lines += ["", f"{section.heading}:"]
        for quote in section.quotes:
            about = "; ".join(filter(None, [quote.by, quote.context, quote.support]))
            lines.append(f"  - “{quote.text}”" + f" ({about})" * bool(about))
        lines += [f"  and {section.more} more"] * bool(section.more)
    return "\n".join(map(_on_one_line, lines))


def _on_one_line(line: str) -> str:
    return " ".join(line.splitlines())


def _numbers(motion: Motion, found: Findings) -> Iterator[tuple[str, str]]:
    if not motion.options:
        yield "", in_numbers(found.tally)
    for option, score in found.scores.items():
        late = "; added late, and too few rated it" * score.ruled_out
        yield motion.title(option), _rated(score, is_all=not found.unshown) + late


def _rated(score: Score, *, is_all: bool) -> str:
    given = ", ".join(f"{number} {_STARS[stars]}" for stars, number in score.ratings.items())
    points = f"{score.points:+g}".replace("-", "−") if score.points else "0"
    return f"{points} ({given or ('not rated' if is_all else 'no open ratings')})"


def _sections(motion: Motion, found: Findings) -> Iterator[Section]:
    cases = {case.id: case for case in motion.cases}
    standings = {id_: each for id_, each in found.cases.items() if id_ in cases}

    def quote(id_: str, *, with_side: bool = False) -> Quote:
        case, backing = cases[id_], support(motion, standings[id_])
        context = _context(motion, case, cases)
        if with_side and case.target not in cases:
            is_open = case.for_ is None and not standings[id_].answered
            context = (context or ("for" if case.for_ else "against")) + ", unanswered" * is_open
        context = ", ".join(filter(None, [EARLIER * case.earlier, context]))
        return Quote(case.text or case.id, motion.name(case.by), backing, context)

    # By their text, since any other order could tell whose they are.
    blocks = sorted((text, motion.name(by)) for by, text in motion.blocks.items())
    signed = [Quote(text, None if motion.secret else by) for text, by in blocks]
    yield Section("blocks", "Blocks", signed[:SOUGHT], len(signed[SOUGHT:]))
    common = common_ground(motion, found)
    yield Section("ground", "Common ground", [quote(id_, with_side=True) for id_ in common])

    # What both sides accept is usually strongest too, and would hide what they differ over.
    sides: tuple[Topic, ...] = ("for", "against")
    for topic in sides:
        every = [case.id for case in found.strongest(motion, favour=topic == "for")]
        ids = [id_ for id_ in every if id_ not in common]
        is_weighed = len(ids) > 1 and any(standings[id_].overall[1] > 1 for id_ in ids)
        which = "Strongest" if is_weighed else "The" if len(ids) == 1 else "One"
        is_open = topic == "against" and bool(ids) and not standings[ids[0]].answered
        heading = f"{which}{' other' * (ids != every)} case {topic}"
        yield Section(topic, heading + ", which nobody answered" * is_open, [*map(quote, ids[:1])])
    open_ = [id_ for id_ in ids[1:] if not standings[id_].answered]
    heading = f"{'Other objections' if is_open else 'Objections'} that nobody answered"
    yield Section("unanswered", heading, list(map(quote, open_[:SOUGHT])), len(open_[SOUGHT:]))


def _context(motion: Motion, case: JudgedCase, cases: Mapping[str, JudgedCase]) -> str:
    if target := cases.get(case.target):
        return f"{'backing' if case.for_ else 'answering'} “{target.text}”"
    side = "for" if case.for_ else "against"
    return f"{side} {motion.title(case.target)}" if motion.options else ""


def _notes(motion: Motion, found: Findings, sections: Sequence[Section]) -> Iterator[str]:
    if any(quote.support for section in sections for quote in section.quotes):
        yield "A case's numbers are out of those who were asked about it."
    if found.unshown:
        yield "Secret ratings count too, but are too few to be shown in these numbers."
    if motion.secret and found.cases and not found.sides:
        yield "To keep the votes secret, I show no sides, common ground or changed votes."
    elif found.sides and found.cases and all(each.topic != "ground" for each in sections):
        kept = {case.id for case in motion.cases}
        if any(_pleases_both(each) for id_, each in found.cases.items() if id_ in kept):
            yield "Too few were asked to call any case common ground."
        else:
            yield "No case was found that most on both sides agree with."
