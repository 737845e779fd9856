"""What the guide says, from what the visitor can see."""

from collections.abc import Sequence

from bot.demo.moments import Moment, is_listed
from bot.demo.screen import Screen
from bot.demo.stage import Person

ONWARD = {
    Moment.ANSWERING: "Skip to closing time",
    Moment.CONFIRMING: "Skip to the end of the vote",
    Moment.DECIDED: "Skip to the day after",
    Moment.DAY_AFTER: "Next week",
    Moment.ENDED: "Next week",
    Moment.FINDING_A_DATE: "Close it now",
    Moment.DATE_SET: "Next week",
    Moment.VOTING: "Close it now",
    Moment.COUNTED: "Next week",
}
_COMMANDS = "Every command works here too: try `/suggest`, `/proxy` or your own `/decide`."
_AFTERWARDS = {
    Moment.DAY_AFTER: "React to say how it was. Your proxy remembers that, and who gave way.",
    Moment.ENDED: f"Nothing came of that one. {_COMMANDS}",
    Moment.DATE_SET: (
        "Whoever missed out wins the next tie. Try **Add to calendar**, or **Decide what** to "
        "pick a film for that evening."
    ),
    Moment.COUNTED: "Members' own votes decided that. **The record** keeps every case for good.",
}
# By the first of these words or buttons that the visitor's last private reply has.
_ON_REPLIES = {
    "makes a case": "Your proxy is back with the best argument it has heard. Does it move you?",
    "How do you feel": "Your proxy is back with the question that matters most. One tap answers.",
    "In my own words": "One more tap says why. What you put **In my own words**, the Sims read.",
    "Rate it again": "If it has changed your mind, **Rate it again**.",
    "Rebut": "You can **Agree** with it or **Rebut** it, and see what the Sims make of that.",
    "### Pros and cons": "Open a case to agree with it or rebut it, or **Make a case** yourself.",
    "All cases": "Argue on under **All cases**, or skip ahead to hear the proxies.",
    "Rate it": "The Sims were asked about your option, and have answered. Now **Rate it**.",
}


def advise(moment: Moment, screen: Screen, later: Sequence[Screen], visitor: Person) -> str:
    """`screen` is the message that the moment is read from, and `later` is all that is below it."""
    match moment:
        case Moment.ANSWERING:
            return _answering(screen, later, visitor)
        case Moment.CONFIRMING:
            return _confirming(screen, later, visitor)
        case Moment.DECIDED:
            if any(it.shown.poll for it in later):
                return f"That's settled, and the ledger remembers who gave way. {_COMMANDS}"
            return f"That's settled, with no need for a vote. {_reading(later)}"
        case Moment.FINDING_A_DATE if is_listed(visitor.actor.name, screen, "answered"):
            return "You're in, and may change your answer. Close it to see who can come when."
        case Moment.FINDING_A_DATE:
            return (
                "This is `/when`, and the Sims have answered. Tick your dates under "
                "**Yes, I can come…** or **If need be…**, and press **Apply**."
            )
        case Moment.VOTING:
            return _voting(screen, later, visitor)
    return _AFTERWARDS[moment]


def _answering(card: Screen, later: Sequence[Screen], visitor: Person) -> str:
    reply = _last_reply(later)
    if is_listed(visitor.actor.name, card, "Can't come"):
        return "The round no longer waits for you. Answer on the card if you can come after all."
    if advice := _on_reply(reply):
        return advice
    if not is_listed(visitor.actor.name, card, "answered"):
        return (
            "It's film night, and the simulated members have answered. Open "
            "**I'd be glad of…**, tick a few, and press **Apply**. I wait at the foot of the "
            "channel."
        )
    argue = "**Pros and cons**" if "Pros and cons" in card.buttons + reply.buttons else "**More**"
    return (
        f"You're in. Two of the Sims can be talked round: make a case under {argue}. "
        "Or **Add option**, or skip ahead to hear the proxies argue."
    )


def _voting(card: Screen, later: Sequence[Screen], visitor: Person) -> str:
    if not is_listed(visitor.actor.name, card, "answered"):
        is_tied = "**4 answered:" in card and not _last_reply(later).message
        return "This is `/motion`, which no proxy touches. " + (
            "The Sims are two against two, so **your vote counts**." if is_tied else "Your turn."
        )
    if "Fair point" in _last_reply(later).buttons:
        return "You're dealt a few cases, to find those that both sides agree with."
    if "Withdraw" in _last_reply(later).buttons:
        return "Close it to see the numbers and the common ground."
    return "**Make a case** to win a Sim over, or close it to see the common ground."


def _last_reply(later: Sequence[Screen]) -> Screen:
    return next((it for it in reversed(later) if it.private), Screen(None))


def _on_reply(reply: Screen) -> str | None:
    shown = "\n".join([reply.text, *reply.buttons])
    return next((advice for sign, advice in _ON_REPLIES.items() if sign in shown), None)


def _confirming(proposal: Screen, later: Sequence[Screen], visitor: Person) -> str:
    poll = next((it.shown.poll for it in later if it.shown.poll), None)
    votes = [answer.vote_count for answer in poll.answers] if poll else []
    if f"<@{visitor.id}>" not in proposal:
        vote = "Only those who answered have a vote that counts."
    elif votes == [2, 2]:
        vote = "The Sims are split, so **your vote decides**. A no sends the proxies back to work."
    else:
        vote = "Half must vote no to stop it, and a majority of yes settles it at once."
    is_a_turn = "turn, after giving way" in proposal and not _last_reply(later).message
    turns = "The group takes turns, so the majority doesn't win every week. " * is_a_turn
    return f"{turns}{_reading(later)} {vote}"


def _reading(later: Sequence[Screen]) -> str:
    reply = _last_reply(later)
    if "### Why?" in reply:
        return "Only you see that account."
    if "### Taking turns" in reply:
        return "Whoever gives way counts for more in the weeks that follow."
    if any("How the proxies argued" in screen for screen in later):
        return "Read how the proxies argued, and press **Why?** for your own account."
    return "Press **Why?** for your own account."
