"""What the group may know of a verdict, as facts. They are stored, and worded when shown.

All that is known of a member stands under their id in `Disclosure.voices`. Whatever is left
without that entry can still be worded, and is still true.
"""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from engine.schema import Model

Level = Literal["love", "like", "tick", "fine", "blank", "dislike", "hate"]
"""An answer about one option. A tick and a blank are no number of stars."""
GLAD: tuple[Level, ...] = ("love", "like", "tick")
AGAINST: tuple[Level, ...] = ("dislike", "hate")

Turn = Literal["got their way", "met halfway", "gave way"]
Cause = Literal["rejected", "players", "no_owner", "unseconded", "ruled_out"]
Ground = Literal[
    "only",
    "unanimous",
    "most_glad",
    "fewer_against",
    "keener",
    "ahead",
    "least_bad",
    "level",
    "tied",
    "behind",
    "guessed",
    "weighed",
]
Factor = Literal["secrets", "turns", "guesses"]
Leaning = Literal["winner", "runner_up", "split"]
Claim = Literal[
    "case",
    "reason",
    "swayed",
    "concern",
    "changed_mind",
    "backed",
    "refused",
    "seen",
    "precedent",
    "liked_once",
    "passed_over",
]
OWN_WORDS: tuple[Claim, ...] = ("case", "reason", "swayed")
"""What members said in this round. The other claims are memories."""

# Erasing a member blanks any text that is nothing but their id.
Typed = Annotated[str, BeforeValidator(lambda text: "someone" if text is None else text)]


class Title(Model):
    """An option or a remembered item, with the facts that may be said of it."""

    id: str
    name: Typed
    minutes: int | None = None
    year: int | None = None
    won_ago: int | None = None
    cause: Cause | None = None
    """Why the option could not win. Vetoes and limits are all "ruled_out"."""


class Point(Model):
    """One thing that a proxy can say for its own member."""

    claim: Claim
    option: str
    favours: bool
    """Whether it speaks for the option. So does a reply to a point against it."""
    number: int = 0
    answers: int | None = None
    """The number of the point that it replies to."""
    text: Typed = ""
    """A case, or the words of a reason."""
    about: Literal["minutes", "year", "tags", "seen"] | None = None
    """The fact that a reason is tied to."""
    item: Title | None = None
    """What is remembered, unless that is the option itself."""
    tag: str = ""
    """What the item and the option have in common."""
    level: Level | None = None
    """The answer that is remembered, or that the member moved to."""
    stars: float | None = None
    """A lasting rating."""
    when: str | None = None
    count: int = 0
    """How many agree with a case, or how often an option lost or was passed over."""


class Voice(Model):
    """A member who answered openly, or wrote a case."""

    name: Typed | None = None
    """None where the case is unsigned."""
    levels: dict[str, Level] | None = None
    """Their open answers about the tallied options. None if they gave no open answer."""
    turn: Turn | None = None
    credited: bool = False
    """Whether they are promised credit for giving way."""
    waited: int | None = None
    """If the pick is their turn, how often running they are known to have given way."""
    points: tuple[Point, ...] = ()


class Disclosure(Model):
    """The facts of a decided round."""

    seed: int = 0
    options: tuple[Title, ...] = ()
    winners: tuple[str, ...] = ()
    runner_up: str | None = None
    tallied: tuple[str, ...] = ()
    """The contenders, and then whichever other option the open answers put near the top."""
    picks: int = 1
    """How many winners were asked for."""
    participants: int = 0
    players: int | None = None
    """How many were coming, if not just the participants."""
    open_answers: int = 0
    voices: dict[str, Voice] = {}
    ties: dict[str, tuple[str, ...]] = {}
    """The options that a winner beat by lots."""
    ground: Ground = "weighed"
    """How the first pick stands against `rival` on the open answers."""
    rival: str | None = None
    factors: tuple[Factor, ...] = ()
    """What was weighed besides."""
    leaning: Leaning | None = None
    """Which contender more secret answers preferred, where enough of them hide each one."""
    method_reason: str = ""
    """A method's fixed sentence, which holds nothing of any member."""
    in_turn: bool = False
    """Whether each further pick leant to those who gave way on the ones before."""
    keeps_turns: bool = True
    """Whether giving way counts for anything later."""
    debated: bool = False

    def title(self, option: str) -> Title:
        return next(each for each in self.options if each.id == option)

    def name(self, option: str) -> str:
        return self.title(option).name
