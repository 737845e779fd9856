"""A private, paged menu of a round's options."""

from enum import IntEnum

from bot.chat.parts import MENU_SIZE, Panel, action, menu, pager
from bot.store.rounds import Participant, Round
from config.limits import FORM_OPTIONS


class Purpose(IntEnum):
    """What the option is picked for. The numbers stand in buttons, so they never change."""

    TICK = 1
    VETO = 2
    REMOVE = 3
    CASE = 4
    RATE = 5
    EDIT = 6


_ASKS = {
    Purpose.TICK: ("favourite", "Which would you be glad of?"),
    Purpose.VETO: (
        "veto",
        "Which can't you live with? A veto rules it out, and I never say whose.",
    ),
    Purpose.REMOVE: ("remove-option", "Which option should go?"),
    Purpose.EDIT: ("edit-option", "Which option needs mending?"),
    Purpose.CASE: ("case-form", "Which option is your case about?"),
    Purpose.RATE: ("rate-chosen", f"Which would you like to rate? Pick up to {FORM_OPTIONS}."),
}


def pick(purpose: Purpose, round_: Round) -> str:
    """The action that opens the menu."""
    return action("pick", round_.id, purpose, 0)


def picker(purpose: Purpose, round_: Round, page: int, mine: Participant | None) -> Panel:
    name, question = _ASKS[purpose]
    vetoed = mine.vetoes if mine and purpose is Purpose.VETO else ()
    ticked = mine.ticks if mine and purpose is Purpose.TICK else ()
    last = (len(round_.options) - 1) // MENU_SIZE
    page = min(page, last)
    choices = {
        option.item_id: ("Take back my veto of " if option.item_id in vetoed else "") + option.label
        for option in round_.options[page * MENU_SIZE :][:MENU_SIZE]
    }
    most = {Purpose.RATE: FORM_OPTIONS, Purpose.TICK: MENU_SIZE}.get(purpose, 1)
    return Panel(
        question,
        menu("Choose…", action(name, round_.id), choices, most, ticked),
        pager("pick", page, len(round_.options), MENU_SIZE, round_.id, purpose),
    )
