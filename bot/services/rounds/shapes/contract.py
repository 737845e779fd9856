"""What differs between the shapes of question, as a round's life sees it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from datetime import datetime

from bot.services.app import App, Work
from bot.store.rounds import Proposal, Round


class Procedure(ABC):
    """How one shape is decided. It never sets a round's state: the life cycle asks, and moves."""

    by_vote = False
    """Whether members speak for themselves: no proxy asks or argues, and cases are dealt."""

    def quorum(self, work: Work, round_: Round) -> int:
        """With fewer answers than this, the round ends undecided and can be reopened."""
        return work.settings.quorum

    def waits(self, round_: Round) -> bool:
        """Whether it stays open although its club's whole roster has answered."""
        return False

    def latest(self, round_: Round) -> datetime | None:
        """The time after which there is nothing left to decide."""
        return round_.event_at

    async def adapt(self, app: App, round_: Round) -> bool:
        """Change what is asked to suit who is coming, outside any transaction. Say if it did."""
        return False

    @abstractmethod
    async def prepare(self, app: App, round_: Round) -> Callable[[], Proposal]:
        """Read what deciding needs. The result is called in a worker, outside any transaction."""

    async def review(self, work: Work, round_: Round, proposal: Proposal) -> str | None:
        """Give a new proposal its last touches, or say why it leaves the round undecided.

        Its rule says what comes next: settling at once, a poll, or the starter's choice.
        """
        return None

    async def settle(self, work: Work, round_: Round) -> None:  # noqa: B027
        """Write what is owed, or to be asked later. The winners and `settled_at` are set."""

    async def recount(self, work: Work, round_: Round) -> None:  # noqa: B027
        """Mend what is owed, when someone has said whether they come to a settled round."""
