"""What the guide says, from what the visitor can see."""

from collections.abc import Sequence

from bot.demo.moments import Moment
from bot.demo.screen import Screen
from bot.demo.stage import Person

ONWARD = {
    Moment.ANSWERING: "Skip to closing time",
    Moment.CONFIRMING: "Skip to the end of the vote",
    Moment.DECIDED: "Skip to the day after",
    Moment.DAY_AFTER: "Next week",
    Moment.ENDED: "Next week",
}
_COMMANDS = "Every command works here too: try `/suggest`, `/proxy` or your own `/decide`."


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
        case Moment.DAY_AFTER:
            return "React to say how it was. Your proxy remembers that, and who gave way."
        case Moment.ENDED:
            return f"Nothing came of that one. {_COMMANDS}"


def _answering(card: Screen, later: Sequence[Screen], visitor: Person) -> str:
    reply = next((it for it in reversed(later) if it.private), Screen(None))
    if visitor.actor.name not in card:
        return (
            "The four Sims are simulated members, and have answered. Your turn: open "
            "**I'd be glad of…**, tick a few, and press **Apply**."
        )
    if "makes a case" in reply:
        return "Your proxy is back with the best argument that it has heard. Does it move you?"
    if "How do you feel about" in reply:
        return "Your proxy is back with the question that matters most. One tap answers it."
    if "In my own words" in reply.buttons:
        return "One more tap says why. What you put **In my own words**, the Sims will read."
    if "Rate it again" in reply.buttons:
        return "If it has changed your mind, **Rate it again**."
    if "Rebut" in reply.buttons:
        return "You can **Agree** with it or **Rebut** it, and see what the Sims make of that."
    if "Make a case" in reply.buttons and reply.choices:
        return "Open a case to agree with it or rebut it, or **Make a case** of your own."
    if "All cases" in reply.buttons:
        return "Argue on under **All cases**, or skip ahead to hear the proxies."
    if "Rate it" in reply.buttons:
        return "The Sims were asked about your option, and have answered. Now **Rate it**."
    argue = "**Pros and cons**" if "Pros and cons" in card.buttons else "**More**"
    return (
        f"You're in. Two of the Sims can be talked round: make a case under {argue}. "
        "Or **Add option**, or skip ahead to hear the proxies argue."
    )


def _confirming(proposal: Screen, later: Sequence[Screen], visitor: Person) -> str:
    poll = next((it.shown.poll for it in later if it.shown.poll), None)
    votes = [answer.vote_count for answer in poll.answers] if poll else []
    if f"<@{visitor.id}>" not in proposal:
        vote = "Only those who answered have a vote that counts."
    elif votes == [2, 2]:
        vote = "The Sims are split, so **your vote decides**. A no sends the proxies back to work."
    else:
        vote = "Half must vote no to stop it, and a majority of yes settles it at once."
    return f"{_reading(later)} {vote}"


def _reading(later: Sequence[Screen]) -> str:
    if any("How the proxies argued" in screen for screen in later):
        return "Read how the proxies argued, and press **Why?** for your own account."
    return "Press **Why?** for your own account."
