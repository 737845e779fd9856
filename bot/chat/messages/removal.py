"""Word to those whose own words were removed. It never repeats them."""

from bot.chat.messages.night import link_to
from bot.chat.parts import GREY, Panel
from bot.chat.text import bold, mentions
from bot.services.rounds.cases import are_dealt
from bot.services.rounds.removals import Loss, Notice
from bot.store.rounds import Round


def removed(round_: Round, notice: Notice) -> Panel:
    where = f"[{bold(round_.topic, 100)}](<{link_to(round_)}>)"
    who = "A manager" if are_dealt(round_) else "The round's starter or a manager"
    said = {
        Loss.CASE: f"{who} removed a case of yours from {where}.",
        Loss.REPLY: f"A reply of yours in {where} is gone, along with the case that it answered.",
        Loss.OPTION: f"An option was removed from {where}, and with it your case about it.",
        Loss.BLOCK: f"{who} removed your reason for blocking {where}. No vote has changed.",
    }
    return Panel(f"{mentions(notice.authors)}\n{said[notice.loss]}", colour=GREY)
