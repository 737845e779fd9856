"""The private reply to an answer: what the member has said, and their proxy's one prompt."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from discord import ButtonStyle, ui

from bot.chat.messages.card import facts
from bot.chat.messages.feedback import FACES, FEELINGS
from bot.chat.messages.motion import dealt
from bot.chat.parts import GREEN, Panel, Part, Piece, action, button
from bot.chat.picker import Purpose, pick
from bot.chat.text import STAR_WORDS, bold, fit, listing, plain
from bot.services.rounds.prompts import CaseDealt, FeedbackWanted, Question, ReasonWanted, Receipt
from bot.store.rounds import Option
from config import limits
from config.kinds import NO_KIND, Kind
from engine import Answer

_ROW = 5
_NAMED = 3


def receipt(reply: Receipt, kind: Kind, note: str = "") -> Panel:
    heading = "### Got it." if reply.answer.named else "### Got it, in secret."
    return Panel(
        heading if reply.round.participant(reply.member.id) else None,
        note,
        fit(list(_answers(reply, kind)), 1400),
        fit(list(_notes(reply, kind)), 1000),
        *([ui.Separator(), *_prompt(reply, kind), ui.Separator()] if reply.prompt else []),
        _more(reply),
        colour=GREEN,
    )


def reason_number(reason: str) -> int:
    """A control holds only numbers, and this one stays the same when a kind gains a reason."""
    return crc32(reason.encode())


def _answers(reply: Receipt, kind: Kind) -> Iterator[str]:
    answer = reply.answer
    marks = {option: answer.mark(str(option.item_id)) for option in reply.round.options}
    still_glad = {item for item in answer.ticks if answer.likes(item)}
    if ticks := [option.label for option in marks if str(option.item_id) in still_glad]:
        stop = "" if ticks[-1].endswith((".", "!", "?")) else "."
        yield f"You'd be glad of {fit([bold(label, 60) for label in ticks], 600, ', ')}{stop}"
    for option, mark in marks.items():
        item = str(option.item_id)
        if stars := answer.stars(item):
            reason = kind.reasons.get(answer.reasons.get(item, ""))
            because = f" ({plain(reason.text)})" if reason else ""
            yield f"- {bold(option.label, 60)}: {STAR_WORDS[round(stars)]}{because}"
        elif mark == "veto":
            yield f"- {bold(option.label, 60)}: Vetoed"


def _notes(reply: Receipt, kind: Kind) -> Iterator[str]:
    round_, check = reply.round, reply.limits
    if lifted := [option for option in round_.options if option.item_id in reply.lifted]:
        yield f"You no longer veto {_titles(lifted)}."
    if reply.answer.is_empty and reply.is_known is None:
        yield "You have rated nothing, which counts as abstaining."
    elif reply.answer.is_empty and round_.participant(reply.member.id):
        yield (
            "Your proxy will answer from what you've said and rated before."
            if reply.is_known
            else "I don't know your taste yet, so your proxy will go by the others."
        )
    if check.ruled_out:
        yield f"Your limits rule out {_titles(check.ruled_out)}."
    lacking: dict[str, list[str]] = {}
    for fact, some in check.unchecked.items():
        lacking.setdefault(_titles(some), []).append(fact)
    if unknown := [f"the {' or '.join(each)} of {titles}" for titles, each in lacking.items()]:
        yield f"-# I couldn't check your limits, as I don't know {', or '.join(unknown)}."
    if round_.kind == NO_KIND and (reply.member.avoids or reply.member.max_minutes):
        yield "-# I couldn't check your limits, as this round has no kind such as Film."
    if reply.all_in:
        yield "-# That's everyone. The round closes after two quiet minutes."


def _titles(some: Sequence[Option]) -> str:
    named = some if len(some) <= _NAMED + 1 else some[:_NAMED]
    others = [f"{len(some) - len(named)} others"] if len(named) < len(some) else []
    return listing([*(bold(option.label, 40) for option in named), *others])


def _prompt(reply: Receipt, kind: Kind) -> list[Part]:
    round_id = reply.round.id
    match reply.prompt:
        case Question(option, argument):
            heard = (int(argument.speaker), argument.favours) if argument else ()
            return [
                _question(reply.prompt, kind, reply.answer),
                [
                    button(words, action("answered", round_id, option.item_id, stars, *heard))
                    for stars, words in STAR_WORDS.items()
                ],
            ]
        case ReasonWanted(option, favours, reasons):
            ids = round_id, option.item_id
            choices = [
                button(_capital(reason.text), action("reason", *ids, reason_number(id_)))
                for id_, reason in reasons.items()
            ]
            ask = "What do you love about" if favours else "What puts you off"
            rows = [choices[start : start + _ROW] for start in range(0, len(choices), _ROW)]
            own = button("In my own words", action("case-form", *ids, favours))
            rows.append([own, button("Skip", action("skip", round_id))])
            return [f"{ask} {bold(option.label)}? It gives your proxy something to argue.", *rows]
        case CaseDealt(case):
            return dealt(reply.round, case)
        case FeedbackWanted(option):
            ids = option.round_id, option.item_id
            return [
                f"How was {bold(option.label)} last time?",
                [
                    button(f"{face} {FEELINGS[stars]}", action("felt", *ids, stars, round_id))
                    for face, stars in FACES.items()
                ],
                [button("I wasn't there", action("skip", round_id))],
            ]
    return []


def _question(question: Question, kind: Kind, answer: Answer) -> str:
    option, argument = question.option, question.argument
    if argument:
        said = f"{bold(argument.heading, 200)} {plain(argument.text, 500)}"
        return f"{said}\nHow do you feel about it?"
    about = facts(option.item, kind, option.label)
    asks = "How keen are you on" if answer.likes(str(option.item_id)) else "How do you feel about"
    return f"{asks} {bold(option.label)}?" + f"\n-# {' · '.join(about)}" * bool(about)


def _more(reply: Receipt) -> list[Piece | None]:
    round_, rated = reply.round, reply.answer.ratings
    is_long = len(round_.options) > limits.FORM_OPTIONS
    rate = action("rate", round_.id, False)
    cases = button("Pros and cons", action("cases", round_.id, 0))
    quiz = button("Take the style quiz", action("quiz"))
    return [
        button("Ask me more", action("ask", round_.id), ButtonStyle.primary)
        if reply.has_more
        else None,
        button("Rate more" if rated else "Rate", rate)
        if not rated or (is_long and len(rated) < len(round_.options))
        else None,
        button("Change my answer", pick(Purpose.RATE, round_) if is_long else rate)
        if rated or (is_long and reply.answer.ticks)
        else None,
        button("Veto", pick(Purpose.VETO, round_)) if reply.vetoes else None,
        cases
        if round_.cases
        else quiz
        if reply.prompt is None and not reply.member.style and reply.is_known is not None
        else None,
    ]


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
