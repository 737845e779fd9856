"""The shapes of question. Each is one module here, and one in `bot.chat.shapes`."""

from bot.services.rounds.shapes.contract import Procedure
from bot.services.rounds.shapes.date import Date
from bot.services.rounds.shapes.motion import Motion
from bot.services.rounds.shapes.pick import Pick
from bot.store.rounds import Shape

PROCEDURES: dict[Shape, Procedure] = {
    Shape.PICK: Pick(),
    Shape.MOTION: Motion(),
    Shape.DATE: Date(),
}
