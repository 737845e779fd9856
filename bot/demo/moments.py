"""Where a round stands, as anyone can tell from its messages."""

from enum import Enum, auto

from bot.demo.screen import Screen


class Moment(Enum):
    """What a public message invites."""

    ANSWERING = auto()
    CONFIRMING = auto()
    DECIDED = auto()
    DAY_AFTER = auto()
    ENDED = auto()
    FINDING_A_DATE = auto()
    DATE_SET = auto()
    VOTING = auto()
    COUNTED = auto()

    @property
    def is_live(self) -> bool:
        """Whether the round still waits for members."""
        return self in (Moment.ANSWERING, Moment.CONFIRMING, Moment.FINDING_A_DATE, Moment.VOTING)

    @property
    def is_last(self) -> bool:
        """Whether nothing is to follow, so that it is not worth going back to."""
        return self in (Moment.ENDED, Moment.DATE_SET, Moment.COUNTED)


_BY_BUTTON = {
    "Answer for me": Moment.ANSWERING,
    "None of these": Moment.ANSWERING,
    "Lock in": Moment.CONFIRMING,
    "Answer in private": Moment.DAY_AFTER,
    "We didn't do it": Moment.DECIDED,
    "Any suits me": Moment.FINDING_A_DATE,
    "Decide what": Moment.DATE_SET,
    "Call it off": Moment.DECIDED,
    "Abstain": Moment.VOTING,
    "Export": Moment.COUNTED,
}


def is_listed(name: str, card: Screen, heading: str) -> bool:
    """Whether a card names someone after a heading such as "answered" or "Can't come"."""
    return any(f"{heading}:**" in line and name in line for line in card.text.splitlines())


def moment_of(screen: Screen) -> Moment | None:
    if "\nUndecided." in screen or "doesn't count" in screen:
        return Moment.ENDED
    buttons = screen.buttons
    return next((moment for label, moment in _BY_BUTTON.items() if label in buttons), None)
