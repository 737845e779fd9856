"""The shapes of question. Each is one module here, and one in `bot.services.rounds.shapes`."""

from bot.chat.shapes.contract import Presenter
from bot.chat.shapes.date import Date
from bot.chat.shapes.motion import Motion
from bot.chat.shapes.pick import Pick
from bot.store.rounds import Shape

PRESENTERS: dict[Shape, Presenter] = {
    Shape.PICK: Pick(),
    Shape.MOTION: Motion(),
    Shape.DATE: Date(),
}
