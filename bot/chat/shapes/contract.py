"""What differs between the shapes of question, as the channel sees it."""

from abc import ABC, abstractmethod

from bot.chat.delivery.progress import Delivery
from bot.chat.parts import Panel
from bot.services.app import App
from bot.services.clubs.history import Past
from bot.store.rounds import Round


class Presenter(ABC):
    """How one shape is shown."""

    @abstractmethod
    def card(self, app: App, round_: Round) -> Panel:
        """The card in any state, built with `messages.frame`."""

    @abstractmethod
    async def publish(self, delivery: Delivery) -> None:
        """Post or update every message besides the card. It is repeated at will, in any state."""

    @abstractmethod
    def history(self, app: App, past: Past, most: int) -> list[str]:
        """A settled round's lines in `/club history`, with `most` characters for each title."""
