"""The fairness chart: how often each member got their way, met halfway and gave way."""

from collections.abc import Mapping, Sequence

from bot.chat.pictures.sheet import (
    BLUE,
    LEADING,
    MARGIN,
    MUTED,
    ORANGE,
    PAPER,
    SILVER,
    WIDTH,
    Sheet,
    alt_text,
)
from engine.public.view import Turn
from engine.public.wording import shorten

Turns = Sequence[tuple[str, Mapping[Turn, int]]]

_COLOURS: dict[Turn, str] = {"got their way": BLUE, "met halfway": SILVER, "gave way": ORANGE}
_TITLE = "Who got their way"
_NAME_WIDTH = 110


def fairness_chart(turns: Turns) -> bytes:
    """Draw one bar a member, in the order given, as long as the rounds that they took part in."""
    sheet = Sheet()
    sheet.write([_TITLE], (MARGIN, MARGIN), 15, bold=True)
    _draw_key(sheet, MARGIN + 26)
    size, step = (12, 26) if len(turns) <= 12 else (10, 17)
    names = [sheet.wrap(name, _NAME_WIDTH, size) for name, _ in turns]
    left = MARGIN + 8 + max((sheet.measure("".join(name), size) for name in names), default=0)
    most = max((sum(counts.values()) for _, counts in turns), default=0)
    y = MARGIN + 52
    for name, (_, counts) in zip(names, turns, strict=True):
        text_top = y + (step - 4 - size * LEADING) / 2
        sheet.write(name, (left - 8, text_top), size, align="right")
        if not any(counts.values()):
            sheet.write(["no rounds yet"], (left, text_top), size, MUTED)
        x = left
        for turn, colour in _COLOURS.items():
            if count := counts.get(turn, 0):
                width = (WIDTH - MARGIN - left) * count / most
                sheet.box((x, y), max(width - 1.5, 0.5), step - 4, colour)
                if sheet.measure(str(count), size) + 3 < width:
                    at = (x + (width - 1.5) / 2, text_top)
                    sheet.write([str(count)], at, size, PAPER, align="center")
                x += width
        y += step
    return sheet.png(y + MARGIN - 4)


def describe_fairness(turns: Turns) -> str:
    """Say in words what `fairness_chart` draws."""
    sentences = ["Rounds in which each member got their way, met halfway and gave way."]
    for name, counts in turns:
        numbers = ", ".join(str(counts.get(turn, 0)) for turn in _COLOURS)
        sentences.append(f"{shorten(name, 32)}: {numbers}.")
    return alt_text(sentences)


def _draw_key(sheet: Sheet, y: float) -> None:
    x: float = MARGIN
    for turn, colour in _COLOURS.items():
        sheet.box((x, y + 2), 10, 10, colour)
        sheet.write([turn], (x + 14, y), 10, MUTED)
        x += sheet.measure(turn, 10) + 30
