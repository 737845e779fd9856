"""A motion's map: the count, where each case stands between the sides, and the main arguments."""

import math
from collections.abc import Sequence

from bot.chat.pictures.sheet import (
    BLUE,
    GREEN,
    INK,
    LEADING,
    MARGIN,
    MUTED,
    ORANGE,
    PANEL,
    PAPER,
    TINT,
    WIDTH,
    YELLOW,
    Point,
    Sheet,
    alt_text,
)
from bot.chat.text import clip, count
from engine.motions.findings import Findings, Standing
from engine.motions.format import JudgedCase, Motion
from engine.motions.report import common_ground, in_numbers, side_names, verdict
from engine.public.wording import shorten

MOST_A_SIDE = 3

_TEXT, _TITLE, _NOTE = 10.5, 14, 9
_PAD, _GAP, _INDENT = 6, 7, 10
_ROOM = WIDTH - 2 * MARGIN
_COLUMN = (_ROOM - _GAP) / 2
_PLOT_HEIGHT, _AXIS = 190, 34
_BADGE, _DOT = 7.5, 2.8
_WORTH_A_PLOT = 3
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def motion_map(motion: Motion, found: Findings) -> bytes:
    """However many cases there are, each is a dot, and only the strongest are written out."""
    sheet = Sheet()
    cases = {case.id: case for case in motion.cases if case.id in found.cases}
    ground = common_ground(motion, found)
    pros, cons = (
        [case for case in found.strongest(motion, favour=favour) if case.id not in ground]
        for favour in (True, False)
    )
    written = [case.id for case in (*pros[:MOST_A_SIDE], *cons[:MOST_A_SIDE])]
    numbers = {id_: n for n, id_ in enumerate(dict.fromkeys([*ground, *written]), 1)}
    placed = [id_ for id_ in cases if all(asked for _, asked in found.cases[id_].sides)]

    y = _draw_count(sheet, motion, found) + 2 * _GAP
    if has_plot := len(placed) >= _WORTH_A_PLOT:
        y = _draw_plot(sheet, motion, found, [cases[id_] for id_ in placed], numbers, y)
    if ground:
        sheet.write(["Common ground"], (MARGIN, y), _TEXT, INK, bold=True)
        y += _TEXT * LEADING
        for id_ in ground:
            y = _draw_case(sheet, cases[id_].text, numbers[id_], (MARGIN, y), _ROOM, GREEN)
        y += 2 * _GAP
    if motion.options and found.subject and written:
        lines = sheet.wrap(f"On {motion.title(found.subject)}", _ROOM, _TEXT, bold=True)
        sheet.write(lines, (MARGIN, y), _TEXT, bold=True)
        y += _TEXT * LEADING + 3
    if written:
        y = max(
            _draw_side(sheet, motion, found, pros, numbers, (MARGIN, y), favour=True),
            _draw_side(
                sheet, motion, found, cons, numbers, (MARGIN + _COLUMN + _GAP, y), favour=False
            ),
        )
        key = [
            "A dot is a case that both sides judged: blue for, orange against, grey other.",
            "The fewer were asked, the nearer it stays to the middle.",
        ] * has_plot
        key.append("A longer bar is a stronger case, after rebuttals.")
        sheet.write(key, (MARGIN, y + _GAP), _NOTE, MUTED)
        y += _GAP + len(key) * _NOTE * LEADING
    return sheet.png(y + MARGIN)


def describe_motion_map(motion: Motion, found: Findings) -> str:
    sentences = [f"Map of {count(len(motion.cases), 'case')}.", f"{verdict(motion, found)}."]
    for side, favour in (("For", True), ("Against", False)):
        if some := found.strongest(motion, favour=favour)[:MOST_A_SIDE]:
            texts = "; ".join(shorten(case.text, 100).rstrip(".") for case in some)
            sentences.append(f"{side}: {texts}.")
    return clip(alt_text(sentences), 1024)


def _draw_count(sheet: Sheet, motion: Motion, found: Findings) -> float:
    lines = sheet.wrap(clip(motion.motion, 300), _ROOM, _TITLE, lines=3, bold=True)
    sheet.write(lines, (MARGIN, MARGIN), _TITLE, bold=True)
    y = MARGIN + len(lines) * _TITLE * LEADING + 3
    said = verdict(motion, found) + ("" if motion.options else f": {in_numbers(found.tally)}")
    lines = sheet.wrap(clip(said, 300), _ROOM, _TEXT, lines=2)
    sheet.write(lines, (MARGIN, y), _TEXT, YELLOW)
    y += len(lines) * _TEXT * LEADING
    if motion.options or not found.voters:
        return y
    x, tally = float(MARGIN), found.tally
    against = tally["disagree"] + tally["block"]
    for votes, colour in ((tally["agree"], BLUE), (tally["abstain"], PANEL), (against, ORANGE)):
        if width := _ROOM * votes / found.voters:
            sheet.box((x, y + 4), max(width - 1.5, 1), 9, colour)
            x += width
    return y + 13


def _draw_plot(
    sheet: Sheet,
    motion: Motion,
    found: Findings,
    cases: Sequence[JudgedCase],
    numbers: dict[str, int],
    top: float,
) -> float:
    left, width, height = MARGIN + _AXIS, _ROOM - _AXIS, _PLOT_HEIGHT
    for_, against = side_names(motion)
    sheet.write([f"↑ agreement among {against}"], (MARGIN, top), _NOTE, ORANGE)
    sheet.write(["green: both sides agree"], (WIDTH - MARGIN, top), _NOTE, MUTED, align="right")
    top += _NOTE * LEADING + 4
    sheet.box((left, top), width, height, PANEL, alpha=0.5)
    sheet.box((left + width / 2, top), width / 2, height / 2, GREEN, alpha=0.3)
    for words, at in (("all", top), ("half", top + height / 2 - 7), ("none", top + height - 13)):
        sheet.write([words], (left - _PAD, at), _NOTE, MUTED, align="right")
    below = top + height + 3
    sheet.write(["none"], (left, below), _NOTE, MUTED)
    sheet.write(
        [f"agreement among {for_} →"], (left + width / 2, below), _NOTE, BLUE, align="center"
    )
    sheet.write(["all"], (left + width, below), _NOTE, MUTED, align="right")

    ground, taken = common_ground(motion, found), list[tuple[Point, float]]()
    for case in sorted(cases, key=lambda case: case.id not in numbers):
        across, up = _shares(found.cases[case.id])
        number = numbers.get(case.id)
        radius = _BADGE if number else _DOT
        at_ = _clear_of(taken, (left + across * width, top + (1 - up) * height), radius)
        taken.append((at_, radius))
        side = MUTED if case.target != found.subject else BLUE if case.for_ else ORANGE
        _draw_badge(sheet, at_, GREEN if case.id in ground else side, number)
    return below + _NOTE * LEADING + 2 * _GAP


def _shares(standing: Standing) -> Point:
    """Drawn towards the middle where few were asked, which also keeps dots off the edges."""
    across, up = (0.04 + 0.92 * (agreed + 0.5) / (asked + 1) for agreed, asked in standing.sides)
    return across, up


def _clear_of(taken: Sequence[tuple[Point, float]], at: Point, radius: float) -> Point:
    """The nearest place on a spiral that covers no other dot. Few judges make many ties."""
    turns = ((radius * math.sqrt(n) / 2, n * _GOLDEN_ANGLE) for n in range(500))
    spiral = ((at[0] - far * math.cos(turn), at[1] + far * math.sin(turn)) for far, turn in turns)
    return next((p for p in spiral if all(math.dist(p, q) > radius + r for q, r in taken)), at)


def _draw_badge(sheet: Sheet, at: Point, colour: str, number: int | None) -> None:
    sheet.dot(at, _BADGE if number else _DOT, colour)
    if number:
        ink = INK if colour == GREEN else PAPER
        sheet.write([str(number)], (at[0], at[1] - 5.6), 8.5, ink, bold=True, align="center")


def _draw_side(
    sheet: Sheet,
    motion: Motion,
    found: Findings,
    cases: Sequence[JudgedCase],
    numbers: dict[str, int],
    at: Point,
    *,
    favour: bool,
) -> float:
    x, y = at
    colour, other = (BLUE, ORANGE) if favour else (ORANGE, BLUE)
    heading = "For" if favour else "Against"
    sheet.write([heading] * bool(cases), at, _TEXT, colour, bold=True)
    y += _TEXT * LEADING
    for case in cases[:MOST_A_SIDE]:
        strength = found.cases[case.id].strength
        y = _draw_case(sheet, case.text, numbers[case.id], (x, y), _COLUMN, colour, strength)
        replies = found.strongest(motion, favour=False, of=case.id)
        for reply in replies[:1]:
            sheet.line([(x + 4, y), (x + 4, y + 15), (x + _INDENT, y + 15)], MUTED, 1)
            but = f"But{f' (1 of {len(replies)})' * (len(replies) > 1)}: {reply.text}"
            strength = found.cases[reply.id].strength
            y = _draw_case(sheet, but, None, (x + _INDENT, y), _COLUMN - _INDENT, other, strength)
    if more := len(cases[MOST_A_SIDE:]):
        sheet.write([f"and {more} more"], (x + _PAD, y + 3), _NOTE, MUTED)
        y += 3 + _NOTE * LEADING
    return y


def _draw_case(
    sheet: Sheet,
    text: str,
    number: int | None,
    at: Point,
    width: float,
    colour: str,
    strength: float | None = None,
) -> float:
    x, y = at[0], at[1] + 4
    inset = _PAD + (2 * _BADGE + 3 if number else 0)
    lines = sheet.wrap(clip(text, 300), width - inset - _PAD, _TEXT, lines=5 if number else 3)
    height = max(len(lines), 1) * _TEXT * LEADING + 2 * _PAD + 3 * (strength is not None)
    sheet.box((x, y), width, height, colour, alpha=TINT)
    sheet.write(lines, (x + inset, y + _PAD), _TEXT)
    if number:
        _draw_badge(sheet, (x + _PAD + _BADGE - 1, y + _PAD + _BADGE), colour, number)
    if strength is not None:
        sheet.box((x + _PAD, y + height - 6), max(strength, 0.03) * (width - 2 * _PAD), 2.5, colour)
    return y + height
