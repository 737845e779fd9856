"""What is shown of a round of dates. Timestamps are for messages; menus name their zone."""

from collections.abc import Collection, Iterable

import discord
from discord import ButtonStyle

from bot.chat.messages import frame, night
from bot.chat.parts import GREEN, GREY, Panel, Part, Piece, action, button, menu, picture
from bot.chat.pictures.availability import Chart, Row, say_who
from bot.chat.text import bold, count, fit, listing, mentions, plain
from bot.services.dates.answering import Receipt, takes_answers
from bot.services.parsing import zones
from bot.services.rounds.shapes.date import Facts, Slot, passed_over, silent, slot_of, slots
from bot.store.rounds import Availability, Participant, Round, State
from engine.dates import say_ground

EMOJI = "📅"
MENUS = {Availability.YES: "Yes, I can come…", Availability.IF_NEED_BE: "If need be…"}

_SPELT_OUT = 5


def card(round_: Round) -> Panel:
    if not takes_answers(round_):
        about = f"-# {count(len(round_.slots), 'date')} on offer"
        return frame.closed_card(round_, EMOJI, _outcome(round_), about)
    listed = "\n".join(f"{slot.number}. {_when(slot)}" for slot in slots(round_))
    if round_.state is not State.OPEN:
        return frame.closed_card(round_, EMOJI, _outcome(round_), listed, *_controls(round_))
    needed = f"**Needed:** {mentions(round_.needed)}" if round_.needed else None
    return frame.open_card(
        round_,
        EMOJI,
        [listed, needed],
        _controls(round_),
        "Tick all that you can make; the rest count as can't. The result shows who can come when. "
        f"The largest turnout {'with all who are needed ' * bool(round_.needed)}wins, "
        "and a tie goes to whoever missed out before.",
    )


def receipt(answer: Receipt) -> Panel:
    round_, mine = answer.round, answer.mine
    rest = len(round_.slots) - len(mine.dates)
    if not mine.dates:
        said = "None of these suits you."
    else:
        said = (
            f"You can't make the other{f' {rest}' * (rest > 1)}." if rest else "You can make any."
        )
    parts: list[Part] = [f"### Got it.\n-# {plain(round_.topic, 100)}"]
    for how in Availability:
        chosen = [slot for slot in slots(round_) if mine.dates.get(slot.key) == how]
        # The menu shows them too, so a long list is not spelt out twice.
        lines = [f"\n- {_when(slot)}" for slot in chosen]
        listed = "".join(lines) if len(lines) <= _SPELT_OUT else f" {len(lines)} dates"
        parts += [f"**{how.capitalize()}:**{listed or ' none'}", _menu(round_, how, chosen)]
    notes = [
        "You're needed, so only a date that you can make will do."
        * (mine.member_id in round_.needed),
        "Your answer is secret, but for whether you can come on the date that wins."
        * round_.hides(mine),
        "You can change it here until the round is over.",
    ]
    small_print = f"{said}\n-# {' '.join(filter(None, notes))}"
    return Panel(*parts, small_print, _all_or_none(round_), colour=GREEN)


def ping(round_: Round, member_ids: Collection[int]) -> Panel:
    return Panel(
        f"{mentions(member_ids)}\nYou're needed for [{bold(round_.topic)}]"
        f"(<{night.link_to(round_)}>), so please say when you can come."
    )


def choice(round_: Round) -> Panel:
    """The question to the starter, and what is left of it afterwards."""
    topic = f"-# {plain(round_.topic, 100)}"
    if not takes_answers(round_):
        return Panel(
            f"{topic}\nThe wait for those who are needed is over.\n{_outcome(round_)}", colour=GREY
        )
    ranking, shown = Facts.of(round_).ranking, chart(round_)
    labels = {
        slot.number: f"{_entry(round_, slot)} · {shown.turnout(row)}"
        for slot, row in zip(slots(round_), shown.rows, strict=True)
        if slot.key == ranking[0] or (slot.key in ranking and row.yes | row.if_need_be)
    }
    starter = f"<@{round_.starter_id}>, choose" if round_.starter_id else "A manager can choose"
    best = slot_of(round_, ranking[0])
    return Panel(
        f"{topic}\n### No word from {mentions(silent(round_)) or 'someone who was needed'}\n"
        f"Best for the others: **{_when(best)}**. {starter} a date now, or wait: "
        "I'll settle it once all who are needed have answered.",
        menu("Go ahead on…", action("date-chosen", round_.id), labels),
        [_who_button(round_), button("Cancel the round", action("cancel", round_.id))],
    )


def result(round_: Round, drawn: discord.File | None = None) -> Panel:
    """Without a picture, the same is said in words."""
    topic, shown = f"-# {plain(round_.topic, 100)}", chart(round_)
    if round_.state is State.UNDONE:
        return Panel(f"{topic}\n## Called off: {night.time_of(round_)}", colour=GREY)
    who: list[Part] = [
        picture(drawn) if drawn else _in_words(round_, shown, 1800),
        _secrets(round_, shown),
    ]
    files = [drawn] if drawn else []
    if round_.state is not State.SETTLED:
        heading = f"{topic}\n### No date this time\n{plain(round_.ending or '')}"
        return Panel(heading, *who, [_who_button(round_)], colour=GREY, files=files)
    return Panel(
        f"{topic}\n## It's a date",
        *night.announcement(round_),
        _reason(round_),
        *who,
        [
            button("Decide what", action("decide-what", round_.id), ButtonStyle.primary),
            _who_button(round_),
            button("Call it off", action("undo", round_.id)),
        ],
        colour=GREEN,
        files=files,
    )


def who_can_come(round_: Round, number: int | None) -> Panel:
    """Every date in the reader's own zone or, given one, all of its names."""
    shown = chart(round_)
    said = _in_words(round_, shown, 3400)
    for slot, row in zip(slots(round_), shown.rows, strict=True):
        if slot.number == number:
            cannot = shown.names.keys() - row.yes - row.if_need_be
            groups = {"Yes": row.yes, "If need be": row.if_need_be, "Can't": cannot}
            lines = [
                f"**{label} ({len(ids)}):** "
                + fit(
                    [plain(name, 32) for id_, name in shown.names.items() if id_ in ids], 1100, ", "
                )
                for label, ids in groups.items()
                if ids
            ]
            said = "\n".join([_when(slot), *lines])
    labels = {slot.number: _entry(round_, slot) for slot in slots(round_)}
    return Panel(
        "### Who can come when",
        said,
        _secrets(round_, shown),
        menu("One date in full…", action("who-when", round_.id), labels),
    )


def chart(round_: Round) -> Chart:
    """The open answers, with the needed first."""
    people = [each for each in _answered(round_) if not round_.hides(each)]
    people.sort(key=lambda each: (each.member_id not in round_.needed, each.member.name.casefold()))
    ranking = Facts.of(round_).ranking
    # What is ruled out must not tell when one who answered in secret can come.
    is_veiled = any(
        round_.hides(each) for each in _answered(round_) if each.member_id in round_.needed
    )
    offered = set() if is_veiled else {key for each in people for key in each.dates}

    def saying(slot: Slot, how: Availability) -> frozenset[int]:
        return frozenset(each.member_id for each in people if each.dates.get(slot.key) == how)

    rows = [
        Row(
            _label(slot),
            saying(slot, Availability.YES),
            saying(slot, Availability.IF_NEED_BE),
            picked=round_.state is State.SETTLED and slot.key == ranking[0],
            ruled_out=slot.key in offered and slot.key not in ranking,
        )
        for slot in slots(round_)
    ]
    names = {each.member_id: each.member.name for each in people}
    has_times = not all(slot.whole_day for slot in slots(round_))
    is_all = len(people) == len(_answered(round_))
    return Chart(rows, names, frozenset(round_.needed), _zone(round_) * has_times, is_all)


def history_line(round_: Round, most: int) -> str:
    return f"{EMOJI} {plain(round_.topic, most)} → **{night.time_of(round_)}**"


def _answered(round_: Round) -> list[Participant]:
    return [each for each in round_.everyone if each.answered]


def _when(slot: Slot) -> str:
    return night.say_time(slot.at, slot.whole_day)


def _label(slot: Slot) -> str:
    return f"{slot.at:%a} {slot.at.day} {slot.at:%b}" + (
        "" if slot.whole_day else f" {slot.at:%H:%M}"
    )


def _zone(round_: Round) -> str:
    return zones.say(round_.time_zone or "UTC")


def _entry(round_: Round, slot: Slot) -> str:
    """Its number ties it to the card's line, which the reader sees in their own zone."""
    return f"{slot.number}. {_label(slot)}" + ("" if slot.whole_day else f" {_zone(round_)}")


def _menu(round_: Round, how: Availability, chosen: Iterable[Slot] = ()) -> Part:
    labels = {slot.number: _entry(round_, slot) for slot in slots(round_)}
    control = action("dates", round_.id, how is Availability.YES)
    return menu(MENUS[how], control, labels, len(labels), [slot.number for slot in chosen])


def _all_or_none(round_: Round) -> list[Piece | None]:
    return [
        button("Any suits me", action("all-dates", round_.id, True)),
        button("None suits me", action("all-dates", round_.id, False)),
    ]


def _controls(round_: Round) -> list[Part]:
    more = button("More", action("more", round_.id)) if round_.state is State.OPEN else None
    return [*(_menu(round_, how) for how in Availability), [*_all_or_none(round_), more]]


def _who_button(round_: Round) -> Piece:
    return button("Who can come when", action("who-when", round_.id))


def _outcome(round_: Round) -> str:
    match round_.state:
        case State.SETTLED:
            return f"Decided: **{night.time_of(round_)}**"
        case State.UNDONE:
            return f"Called off: {night.time_of(round_)}. This round doesn't count."
        case State.UNDECIDED:
            return frame.undecided(round_)
        case _ if round_.proposals:
            return "Waiting for those who are needed, or for the starter to choose."
        case _:
            return "Finding the best date…"


def _reason(round_: Round) -> str:
    facts, answered = Facts.of(round_), _answered(round_)
    if facts.chosen:
        absent = mentions(silent(round_))
        return f"Chosen without word from {absent}." if absent else ""
    owed = [plain(each.member.name, 32) for each in answered if each.member_id in facts.turn_of]
    missed = [
        plain(each.member.name, 32)
        for each in passed_over(round_)
        if each.away and not round_.hides(each)
    ]
    who = listing(missed) if len(missed) <= 4 else count(len(missed), "member")
    remembered = f" {who} missed out; I'll remember." if missed else ""
    needed = f"It had to suit {mentions(round_.needed)}." * bool(round_.needed)
    return f"{say_ground(facts.ground, owed) or needed}{remembered}".strip()


def _in_words(round_: Round, shown: Chart, most: int) -> str | None:
    """With names where all of them fit, and otherwise with numbers."""
    pairs = list(zip(slots(round_), shown.rows, strict=True))

    def lines(whos: Iterable[str]) -> list[str]:
        return [
            f"- **{_when(slot)}: {who}**" if row.picked else f"- {_when(slot)}: {who}"
            for (slot, row), who in zip(pairs, whos, strict=True)
        ]

    if not shown.names:
        return None
    if shown.has_names:
        named = lines(plain(say_who(row, shown) or shown.turnout(row)) for row in shown.rows)
        if fit(named, most) == (whole := "\n".join(named)):
            return whole
    return fit(lines(map(shown.turnout, shown.rows)), most)


def _secrets(round_: Round, shown: Chart) -> str | None:
    hidden = len(_answered(round_)) - len(shown.names)
    return f"-# Counted but not shown: {count(hidden, 'secret answer')}." if hidden else None
