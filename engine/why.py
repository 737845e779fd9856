"""A member's private account of a verdict."""

from collections.abc import Iterator, Mapping

from engine.debate.disclosure import NOTICEABLE, hidden_in_a_crowd, surely_argued
from engine.debate.wording import feeling, in_stars, listing, shorten, tidy, title
from engine.knowledge import Knowledge
from engine.methods import METHODS
from engine.picks import pick
from engine.round import Round
from engine.situation import Situation
from engine.verdict import Verdict

ALTERNATIVES_TRIED = 2
ANSWERS = {
    "love": "love {}",
    "like": "like {}",
    "fine": "be fine with {}",
    "dislike": "rather skip {}",
    "hate": "really not want {}",
}
STANDINGS = {
    "owed": "You came into this round owed a turn: you have given way more than the others.",
    "even": "You came into this round even: nobody owed you, and you owed nobody.",
    "ahead": "You came into this round ahead: you have had your way more than the others.",
}


def why(
    round_: Round, verdict: Verdict, member: str, knowledge: Knowledge | None = None
) -> list[str]:
    """What my proxy argued, what moved it, where I stand, and what would have changed the result.

    It tells a member nothing of the others that the public view could not.
    """
    if member not in round_.members:
        return ["You didn't take part in this round, so no proxy spoke for you."]
    if not verdict.winners:
        return [verdict.view.headline]
    knowledge = knowledge or Knowledge.of(round_)
    contenders = verdict.ranking[: len(verdict.winners) + 1]
    secret = [other for id_, other in round_.members.items() if id_ != member and not other.named]
    safe = hidden_in_a_crowd(secret, contenders)

    lines = [*_argued(round_, verdict, member, knowledge)]
    for option in contenders[:2] if safe else ():
        if not round_.members[member].answer(option):
            lines += _guess(round_, verdict, member, option)
    if round_.keeps_ledger and METHODS[round_.method].keeps_ledger:
        lines.append(STANDINGS[round_.ledger.standing(member)])
    if safe:
        lines += _what_if(round_, verdict, member, knowledge)
    else:
        lines.append("I can't say more without giving away a secret answer.")
    return [tidy(line) for line in lines]


def _argued(round_: Round, verdict: Verdict, member: str, knowledge: Knowledge) -> Iterator[str]:
    me = round_.members[member]
    # In the round's order, since the ranking below the runner-up is not public.
    allowed = [option for option in round_.options if option not in verdict.ruled_out]
    answers = {option: stars for option in allowed if (stars := me.answer(option))}
    order = sorted(answers, key=lambda option: -abs(answers[option] - 3))
    sides = [
        f"{side} {listing(titles)}"
        for side, sign in (("for", 1), ("against", -1))
        if (titles := [title(round_, o) for o in order if sign * (answers[o] - 3) > 0])
    ]
    if sides:
        yield f"Your proxy argued {', and '.join(sides)}."
    elif answers:
        yield "You were fine with everything that you rated, so your proxy took no side."
    else:
        yield "You left the choice to your proxy."
    if vetoed := [title(round_, option) for option in me.vetoes]:
        yield f"Your veto ruled out {listing(vetoed)}."
    # Only what follows from the member's own data: a defence would show what it answered.
    for evidence in verdict.evidence:
        own = evidence.by == member and evidence.remembered and evidence.answers is None
        settled = evidence.option in answers or evidence.item == evidence.option
        contends = evidence.option in surely_argued(verdict.winners, verdict.view.runner_up)
        if own and settled and contends and evidence.item is not None and evidence.stars:
            side = "For" if evidence.favours else "Against"
            item = title(round_, evidence.item, knowledge)
            yield (
                f"{side} {title(round_, evidence.option)}, it brought up that you gave "
                f"{item} {in_stars(evidence.stars)}."
            )


def _guess(round_: Round, verdict: Verdict, member: str, option: str) -> Iterator[str]:
    guess = ANSWERS[feeling(verdict.estimates[member][option])].format("it")
    told = f"You didn't rate {title(round_, option)}; your proxy guessed you would {guess}."
    moved = verdict.moved.get(member, {}).get(option, 0)
    if abs(moved) < NOTICEABLE:
        yield told
        return
    speakers = {
        shorten(speaker.name or evidence.by, 40)
        for evidence in verdict.evidence
        if evidence.option == option and evidence.favours == (moved > 0)
        if evidence.answers is None and member in evidence.heard_by and evidence.by != member
        if (speaker := round_.members.get(evidence.by)) and speaker.named
        if speaker.cites or not evidence.remembered
    }
    source = f"Hearing from {listing(sorted(speakers))}" if speakers else "The debate"
    yield f"{told} {source} {'raised' if moved > 0 else 'lowered'} that guess."


def _what_if(round_: Round, verdict: Verdict, member: str, knowledge: Knowledge) -> Iterator[str]:
    """Decide again, at most four times, for the options that the member would have preferred."""
    me, estimates = round_.members[member], verdict.estimates[member]
    winner = min(verdict.winners, key=estimates.__getitem__)
    losers = verdict.ranking[len(verdict.winners) :]
    preferred = [option for option in losers if estimates[option] > estimates[winner]]
    secret = [other for id_, other in round_.members.items() if id_ != member and not other.named]

    def wins(option: str, changes: Mapping[str, float]) -> bool:
        changed = me.model_copy(update={"ratings": me.ratings | dict(changes)})
        again = round_.model_copy(update={"members": round_.members | {member: changed}})
        return any(each.entry.winner == option for each in pick(Situation.of(again, knowledge)))

    for option in (preferred or losers[:1])[:ALTERNATIVES_TRIED]:
        wishes = {option: 5.0, winner: 1.0}
        most = {id_: stars for id_, stars in wishes.items() if me.answer(id_) != stars}
        if not most or not hidden_in_a_crowd(secret, [option]) or not wins(option, most):
            continue
        singles = [{id_: stars} for id_, stars in most.items() if len(most) > 1]
        least = next((single for single in singles if wins(option, single)), most)
        change = " and ".join(
            f"“{'Love it' if stars == 5 else 'Really not'}” to {title(round_, id_)}"
            for id_, stars in least.items()
        )
        yield f"Had you answered {change}, {title(round_, option)} would have won."
        return
    if losers:
        yield "I tried changing your answers, and found nothing that would have changed the result."
