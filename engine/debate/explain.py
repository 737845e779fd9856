"""Build the public view of a verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.debate.disclosure import Disclosure, Voice
from engine.debate.points import Point, argument_map, cite, merits, points
from engine.debate.script import script, shorter
from engine.debate.view import PublicView, Turn
from engine.debate.wording import Wording, listing, tidy

MAX_REASONS = 3

NOBODY = PublicView(headline="Nobody answered, so there was nothing to decide this time.")
NOTHING_LEFT = PublicView(
    headline="Every option was ruled out, so there is no pick this time. Try some other options."
)


def explain(disclosure: Disclosure) -> PublicView:
    titles, runner_up = disclosure.titles, disclosure.runner_up
    winners = listing([titles[winner] for winner in disclosure.winners])
    picks = "The picks are" if len(disclosure.winners) > 1 else "The pick is"
    second = "" if runner_up is None else f", with {titles[runner_up]} as runner-up"
    turns = {v.id: turn for v in disclosure.voices if (turn := _turn(v, disclosure.winners))}
    shown = points(disclosure)
    nodes, links = argument_map(disclosure, shown)
    return PublicView(
        winners=tuple(disclosure.winners),
        runner_up=runner_up,
        tied=bool(disclosure.ties),
        headline=tidy(f"{picks} {winners}{second}."),
        reasons=_reasons(disclosure, shown),
        debate=script(disclosure, turns),
        nodes=nodes,
        links=links,
        turns=turns,
    )


def as_text(view: PublicView) -> str:
    proposal = "\n".join([view.headline, *view.reasons])
    debate = "\n".join(f"{line.speaker}: {line.text}" for line in view.debate)
    return f"{proposal}\n\n{debate}".strip()


def _turn(voice: Voice, winners: Sequence[str]) -> Turn | None:
    """None where the member's own answers do not tell."""
    answers = [voice.answers[winner] for winner in winners if winner in voice.answers]
    if not answers:
        return None if voice.favourite is None else "gave way"
    loss = max(voice.answers.values()) - max(answers)
    return "got their way" if loss == 0 else "met halfway" if loss <= 1 else "gave way"


def _reasons(disclosure: Disclosure, shown: Sequence[Point]) -> tuple[str, ...]:
    say = Wording(disclosure.seed + 1)
    winner = disclosure.titles[disclosure.winners[0]]
    reasons = [*_procedure(say, disclosure), *_arguments(say, disclosure, shown)]
    if disclosure.secretly_preferred:
        other = disclosure.titles[disclosure.contenders[1]]
        reasons.append(say("preferred", option=winner, other=other))
    if fact := shorter(say, disclosure, winner):
        reasons.append(fact)
    contested = len(disclosure.contenders) > 1 and not disclosure.ties
    if not reasons or (len(reasons) < 2 and contested and disclosure.debated):
        reasons.append(say("ahead_in_turn" if disclosure.has_past else "ahead", option=winner))
    return tuple(reasons[:MAX_REASONS])


def _procedure(say: Wording, disclosure: Disclosure) -> Iterator[str]:
    """What a reader must know of how it was decided, before any argument."""
    titles = disclosure.titles
    winner, *later = (titles[each] for each in disclosure.winners)
    for tied, lost in list(disclosure.ties.items())[:1]:
        yield say("tie", option=titles[tied], other=listing([titles[each] for each in lost]))
    if len(disclosure.contenders) == 1:
        yield say("only", option=winner)
    elif disclosure.method_reason:
        yield tidy(disclosure.method_reason.format(winner=winner))
    raters = [voice for voice in disclosure.voices if disclosure.winners[0] in voice.answers]
    if not raters and len(disclosure.voices) == disclosure.participants and not disclosure.ties:
        yield say("guessed", option=winner)
    if disclosure.tipped:
        yield say("tipped", option=winner)
    if later and disclosure.debated and disclosure.remembered and disclosure.runner_up is not None:
        yield say("next_pick", option=winner, other=listing(later))


def _arguments(say: Wording, disclosure: Disclosure, shown: Sequence[Point]) -> Iterator[str]:
    """The best argument for the winner, the best against the runner-up, and then the rest."""
    voices, winner = disclosure.voices, disclosure.winners[0]

    def reach(point: Point) -> float:
        """A citation moves only guesses, so it is no reason where everyone gave an answer."""
        guessing = sum(point.option not in voice.answers for voice in voices)
        return guessing / disclosure.participants if point.citation else 1

    acting = [replace(each, weight=each.weight * reach(each)) for each in shown if reach(each)]
    merit = merits(disclosure, acting)
    ranked = [
        point
        for point in sorted(merit, key=lambda each: -merit[each])
        if not (point.citation and point.citation.answers)
    ]
    pros = [point for point in ranked if point.supports]
    cons = [point for point in ranked if not point.supports]

    def tell(point: Point) -> str:
        option = disclosure.titles[point.option]
        if point.citation:
            return cite(say, point.citation, option)
        return say(point.claim, [voice.name for voice in point.who], option=option)

    yield from map(tell, pros[:1] + cons[:1])
    content = [voice for voice in voices if voice.answers.get(winner, 0) >= 3]
    if len(content) == disclosure.participants > 1:
        yield say("unopposed", option=disclosure.titles[winner])
    yield from map(tell, pros[1:2])
