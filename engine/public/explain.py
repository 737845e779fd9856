"""Word the facts of a verdict as its public view."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args

from engine.public import sentences
from engine.public.facts import GLAD, Cause, Disclosure, Factor, Level, Point, Turn
from engine.public.points import Argument, weigh
from engine.public.script import changes_of_mind, choose, exchange, names, script, turn_holders
from engine.public.view import MapLink, MapNode, PublicView, Tally
from engine.public.wording import BUTTONS, Wording, listing, shorten, tidy

LONGEST_LABEL = 120

_NOBODY = "Nobody answered, so there was nothing to decide this time."
_NOTHING_LEFT = "Every option was ruled out, so there is no pick this time. Try some other options."
_FACTORS: dict[Factor, str] = {
    "secrets": "the secret answers",
    "turns": "past turns",
    "guesses": "the proxies' guesses",
}


def explain(known: Disclosure, *, stands: bool = True) -> PublicView:
    """The view of a proposal. One that no longer `stands` promises nobody anything."""
    say = Wording(known.seed)
    if not known.winners:
        headline = _NOTHING_LEFT if known.participants else _NOBODY
        return PublicView(headline=headline, notes=tuple(_set_aside(say, known, private=False)))
    winners = listing([known.name(winner) for winner in known.winners])
    picks = "The picks are" if len(known.winners) > 1 else "The pick is"
    second = "" if known.runner_up is None else f", with {known.name(known.runner_up)} as runner-up"
    said = ((id_, point) for id_, voice in known.voices.items() for point in voice.points)
    chosen = choose(known, weigh(said))
    helping = [each for each in chosen if _helps(known, each.point)]
    if known.ground not in ("level", "tied", "behind"):  # Only then does a guess at a blank matter.
        helping = [each for each in helping if each.point.claim != "liked_once"]
    quoted = max(helping, key=lambda each: each.strength, default=None)
    tallies = tuple(_tallies(known))
    notes = [
        _gave_way(say, known) if stands else "",
        *_set_aside(say, known, private=True),
    ]
    if len(known.winners) < known.picks:
        notes.append(say("fewer", count=len(known.winners), other=known.picks))
    if tallies and known.open_answers < known.participants:
        notes.append(say("secrets"))
    reasons = [*_grounds(say, known), *_argued(known, quoted)]
    if sum(voice.levels is not None for voice in known.voices.values()) < known.open_answers:
        reasons[0] += f" {say('withdrawn')}"
    closing = _gave_way(say, known) if stands else ""
    cases = [it for each in chosen for it in exchange(each) if it.point.claim == "case"]
    nodes, links = _map(known, chosen)
    return PublicView(
        winners=known.winners,
        runner_up=known.runner_up,
        tied=bool(known.ties) or known.ground == "tied",
        headline=tidy(f"{picks} {winners}{second}."),
        tallies=tallies,
        reasons=tuple(reasons),
        notes=tuple(filter(None, notes)),
        debate=script(known, say, chosen, quoted, closing) if known.debated else (),
        more_said=any(each is not quoted for each in cases),
        nodes=nodes,
        links=links,
        turns=_turns(known),
    )


def as_text(view: PublicView) -> str:
    tallies = [f"{each.title}: {each.text}" for each in view.tallies]
    proposal = "\n".join([view.headline, *tallies, *view.reasons, *view.notes])
    debate = "\n".join(f"{line.speaker}: {line.text}" for line in view.debate)
    return f"{proposal}\n\n{debate}".strip()


def _tallies(known: Disclosure) -> Iterator[Tally]:
    answers = [voice.levels for voice in known.voices.values() if voice.levels]
    for option in known.tallied if answers else ():
        given = Counter(levels.get(option) for levels in answers)
        counts: dict[Level, int] = {how: given[how] for how in get_args(Level) if given[how]}
        words = [
            f"{count} tick{'s' * (count > 1)}"
            if how == "tick"
            else f"{count} {BUTTONS[how].lower()}"
            for how, count in counts.items()
            if how != "blank"
        ]
        text = ", ".join(words) or ("no ticks" if counts else "no open answers")
        yield Tally(option=option, title=known.name(option), counts=counts, text=text)


def _grounds(say: Wording, known: Disclosure) -> Iterator[str]:
    """What decided it: the method's rule or the answers, whose turn it was, and lots."""
    winner, *later = map(known.name, known.winners)
    holders, when = turn_holders(known)
    if known.ground == "only":
        yield say("only", option=listing([winner, *later]), many=bool(later))
    elif known.method_reason:
        yield tidy(known.method_reason.format(winner=winner))
    elif known.rival not in known.ties.get(known.winners[0], ()):
        yield _standing(say, known, names_a_turn=bool(holders))
    if holders:
        yield say("turn", whose=listing([f"{name}'s" for name in holders], "others'"), when=when)
    for tied in [each for each in known.winners if each in known.ties][:1]:
        lost = listing([known.name(each) for each in known.ties[tied]])
        yield say("tie", option=known.name(tied), other=lost)
    if known.leaning and known.runner_up is not None:
        pair = [winner, known.name(known.runner_up)]
        option, other = reversed(pair) if known.leaning == "runner_up" else pair
        yield say("split" if known.leaning == "split" else "leaning", option=option, other=other)
    if known.in_turn:
        yield say("next_pick", option=winner, other=listing(later))


def _standing(say: Wording, known: Disclosure, *, names_a_turn: bool) -> str:
    """How the pick stands on the open answers, and what else was weighed if that is not enough."""
    winner = known.name(known.winners[0])
    if known.ground == "weighed":
        return say("weighed_in_turn" if "turns" in known.factors else "weighed", option=winner)
    rival = None if known.rival is None else known.name(known.rival)
    factors = listing([_FACTORS[each] for each in known.factors])
    if known.ground == "tied":
        pair = [
            each.counts
            for each in _tallies(known)
            if each.option in (known.winners[0], known.rival)
        ]
        claim = "tied" if pair[:1] == pair[-1:] else "tied_in_sum"
        return say(claim, option=winner, other=rival, factors=factors or "the proxies' debate")
    said = say(known.ground, option=winner, other=rival)
    has_secrets = known.open_answers < known.participants
    if known.ground == "guessed":
        return said
    if known.ground not in ("level", "behind"):
        caveats = ["on the open answers"] * has_secrets
        is_superlative = known.ground in ("unanimous", "most_glad")
        caveats += ["of those in the running"] * (
            is_superlative and any(it.cause for it in known.options)
        )
        caveats += ["leaving the further picks aside"] * (len(known.winners) > 1)
        return f"{', and '.join(caveats).capitalize()}, {said}" if caveats else said
    said = f"On the {'open ' * has_secrets}answers alone, {said}"
    if not known.factors or (names_a_turn and not has_secrets):
        return said
    return f"{said} {say(f'{known.ground}_factors', option=winner, factors=factors)}"


def _helps(known: Disclosure, point: Point) -> bool:
    """Whether it speaks for a winner or against the runner-up."""
    return point.option in (known.winners if point.favours else [known.runner_up])


def _argued(known: Disclosure, quoted: Argument | None) -> Iterator[str]:
    """The best argument or, failing one, a fact in the winner's favour. And a mind that changed."""
    say = Wording(known.seed, plain=True)
    if quoted:
        title = known.title(quoted.point.option)
        yield sentences.tell(say, quoted, names(known, quoted), title, "told")
    elif known.runner_up is not None:
        ours, theirs = known.title(known.winners[0]), known.title(known.runner_up)
        if saved := sentences.minutes_saved(ours, theirs):
            yield say("shorter", option=ours.name, other=theirs.name, count=saved)
    helped = [pair for pair in changes_of_mind(known) if _helps(known, pair[1])]
    for name, point in helped[:1]:
        yield sentences.swayed(say, point, name, known.title(point.option), "told")


def tellable_turns(known: Disclosure) -> tuple[Turn, ...]:
    """Nobody gave way, even in part, if there was nobody, or nothing, to give way to."""
    all_lost = sum(it.turn == "gave way" for it in known.voices.values()) == known.participants
    given = {how for voice in known.voices.values() for how in (voice.levels or {}).values()}
    is_leftover = all_lost and given.isdisjoint(GLAD)  # All that anyone wanted was out.
    is_moot = is_leftover or known.participants == 1 or len(known.options) == 1
    return ("got their way",) if is_moot else get_args(Turn)


def _turns(known: Disclosure) -> dict[str, Turn]:
    tellable = tellable_turns(known)
    return {id_: voice.turn for id_, voice in known.voices.items() if voice.turn in tellable}


def _gave_way(say: Wording, known: Disclosure) -> str:
    """Who did, where that counts for later and sets them apart."""
    gave = [known.voices[id_] for id_, turn in _turns(known).items() if turn == "gave way"]
    if not (known.keeps_turns and 0 < len(gave) < known.participants):
        return ""
    noted = sorted(voice.name or "" for voice in gave if voice.credited)
    rest = sorted(voice.name or "" for voice in gave if not voice.credited)
    if not noted:
        return say("gave_way", rest)
    return say("gave_way_noted", noted) + (f" {say('gave_way_too', rest)}" if rest else "")


def _set_aside(say: Wording, known: Disclosure, *, private: bool) -> Iterator[str]:
    causes: tuple[Cause, ...] = get_args(Cause)
    coming = known.players or known.participants
    players = f"{coming} player{'s' * (coming != 1)}"
    for cause in causes:
        titles = [each.name for each in known.options if each.cause == cause]
        if titles and (private or cause != "ruled_out"):
            yield say(cause, other=listing(titles), count=players, many=len(titles) > 1)


def _map(
    known: Disclosure, chosen: Sequence[Argument]
) -> tuple[tuple[MapNode, ...], tuple[MapLink, ...]]:
    """The picks, and the arguments of the debate. Ids go by place, which is public."""
    shown = [*known.winners[:3], *(each.point.option for each in chosen)]
    ids = {option: f"option {place}" for place, option in enumerate(dict.fromkeys(shown))}
    nodes = [
        MapNode(id=id_, role="winner" if it in known.winners else "option", label=known.name(it))
        for it, id_ in ids.items()
    ]
    links: list[MapLink] = []
    for argument in chosen:
        target, side = ids[argument.point.option], True
        for each in exchange(argument):
            point, id_ = each.point, f"point {len(links)}"
            label = sentences.label(each, names(known, each), known.title(point.option))
            role = point.claim if point.claim in ("case", "reason") else "evidence"
            nodes.append(MapNode(id=id_, role=role, label=shorten(label, LONGEST_LABEL)))
            supports, force = point.favours == side, round(each.strength, 2)
            links.append(MapLink(source=id_, target=target, supports=supports, force=force))
            target, side = id_, point.favours
    return tuple(nodes), tuple(links)
