"""The message that asks how a pick turned out."""

from bot.chat.parts import GREY, Panel, action, button
from bot.chat.text import bold, plain
from bot.store.rounds import Option, Round, State

FACES = {"😍": 5, "🙂": 4, "😐": 3, "🙁": 2, "😖": 1}
FEELINGS = {5: "Loved it", 4: "Liked it", 3: "It was fine", 2: "Not for me", 1: "Really not for me"}


def feedback(round_: Round, option: Option, *, by_reaction: bool) -> Panel:
    if round_.state is not State.SETTLED:
        return Panel(f"We didn't do {bold(option.label)} after all. No harm done.", colour=GREY)
    how = "React below, or answer in private." if by_reaction else "Answer in private."
    return Panel(
        f"### How was {plain(option.label, 200)}?\n{how} Your proxy will remember.",
        [
            button("Answer in private", action("feedback", round_.id, option.item_id)),
            button("We didn't do it", action("undo", round_.id)),
        ],
    )
