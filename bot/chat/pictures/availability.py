"""Who can come when: a row for each date, with a cell for each member or, for many, a bar."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from bot.chat.pictures.sheet import (
    BLUE,
    INK,
    LEADING,
    MARGIN,
    MUTED,
    ORANGE,
    PANEL,
    PAPER,
    WIDTH,
    Sheet,
    alt_text,
)
from config import limits
from engine import Round, Verdict
from engine.dates import IF_NEED_BE, YES, say_turnout
from engine.public.wording import shorten

MOST_COLUMNS = 16

_TITLE = "Who can come when"
_COUNT_WIDTH, _LONGEST_LABEL = 33, 150
_LONGEST_NAME, _READABLE_NAME = 64, 40


@dataclass(frozen=True)
class Row:
    """One date, and those who can make it."""

    label: str
    yes: frozenset[int]
    if_need_be: frozenset[int]
    picked: bool = False
    ruled_out: bool = False


@dataclass(frozen=True)
class Chart:
    """All that the picture shows."""

    rows: Sequence[Row]
    names: Mapping[int, str]
    needed: frozenset[int] = frozenset()
    zone: str = ""
    is_all: bool = True
    """False if some answered in secret."""

    @classmethod
    def of(cls, round_: Round, verdict: Verdict) -> Self:
        """The open answers in a round of the `decide` format, about its winners and first dates."""
        named = dict(enumerate(id_ for id_, each in round_.members.items() if each.named))
        shown = list(dict.fromkeys([*verdict.winners, *round_.options]))[: limits.SLOTS]

        def saying(date: str, stars: float) -> frozenset[int]:
            return frozenset(n for n, id_ in named.items() if verdict.estimates[id_][date] == stars)

        rows = [
            Row(
                round_.title(date),
                saying(date, YES),
                saying(date, IF_NEED_BE),
                picked=date in verdict.winners,
                ruled_out=date in verdict.ruled_out
                and bool(saying(date, YES) | saying(date, IF_NEED_BE)),
            )
            for date in round_.options
            if date in shown
        ]
        return cls(
            rows,
            {n: round_.members[id_].name or id_ for n, id_ in named.items()},
            frozenset(n for n, id_ in named.items() if round_.members[id_].needed),
            is_all=len(named) == len(round_.members),
        )

    def turnout(self, row: Row) -> str:
        return say_turnout(len(row.yes), len(row.if_need_be), is_all=self.is_all)

    @property
    def has_names(self) -> bool:
        return 0 < len(self.names) <= MOST_COLUMNS


def availability_chart(chart: Chart) -> bytes:
    sheet = Sheet()
    sheet.write([_TITLE], (MARGIN, MARGIN), 15, bold=True)
    zone = sheet.wrap(chart.zone, 160, 11)
    sheet.write(zone, (WIDTH - MARGIN, MARGIN + 4), 11, MUTED, align="right")
    _draw_key(sheet, chart, MARGIN + 26)
    size, step = (12, 26) if len(chart.rows) <= 10 else (11, 19)
    labels = ["".join(sheet.wrap(row.label, _LONGEST_LABEL, size, bold=True)) for row in chart.rows]
    left = MARGIN + 10 + max(sheet.measure(label, size, bold=True) for label in labels)
    width = WIDTH - MARGIN - _COUNT_WIDTH - left
    y: float = MARGIN + 50
    if chart.has_names:
        y += _draw_names(sheet, chart, left, width / len(chart.names), y)
    for row, label in zip(chart.rows, labels, strict=True):
        if row.picked:
            sheet.box((MARGIN - 7, y - 3), WIDTH - 2 * MARGIN + 14, step + 2, INK)
            sheet.box((MARGIN - 5.5, y - 1.5), WIDTH - 2 * MARGIN + 11, step - 1, PAPER)
        colour, top = MUTED if row.ruled_out else INK, y + (step - 4 - size * LEADING) / 2
        sheet.write([label], (MARGIN, top), size, colour, bold=row.picked)
        total = str(len(row.yes) + len(row.if_need_be))
        sheet.write([total], (WIDTH - MARGIN, top), size, colour, bold=row.picked, align="right")
        share, alpha = width / (len(chart.names) or 1), 0.45 if row.ruled_out else 1
        if chart.has_names:
            for column, id_ in enumerate(chart.names):
                x, cell = left + column * share, share - 2
                yes, maybe = cell * (id_ in row.yes), cell * (id_ in row.if_need_be)
                _draw_bar(sheet, (x, y, cell, step - 4), yes, maybe, alpha)
        else:
            yes, maybe = share * len(row.yes), share * len(row.if_need_be)
            _draw_bar(sheet, (left, y, width, step - 4), yes, maybe, alpha)
        y += step
    return sheet.png(y + MARGIN - 4)


def describe_availability(chart: Chart) -> str:
    """Say in words what `availability_chart` draws, the pick and the largest turnouts first."""
    rows = sorted(chart.rows, key=lambda row: (not row.picked, -len(row.yes | row.if_need_be)))
    sentences = [f"{_TITLE}, in {chart.zone}." if chart.zone else f"{_TITLE}."]
    for row in rows:
        who = say_who(row, chart) if chart.has_names else ""
        turnout = who or chart.turnout(row)
        sentences.append(f"{row.label}{' (picked)' * row.picked}: {turnout}.")
    return alt_text(sentences)


def say_who(row: Row, chart: Chart) -> str:
    yes, maybe = (
        ", ".join(shorten(name, 32) for id_, name in chart.names.items() if id_ in ids)
        for ids in (row.yes, row.if_need_be)
    )
    return "; ".join(filter(None, [yes, maybe and f"if need be {maybe}"]))


def _draw_bar(
    sheet: Sheet, box: tuple[float, float, float, float], yes: float, maybe: float, alpha: float
) -> None:
    """If need be is half as high as yes, so that they differ by more than colour."""
    x, y, width, height = box
    sheet.box((x, y), width, height, PANEL)
    if yes:
        sheet.box((x, y), yes, height, BLUE, alpha)
    if maybe:
        sheet.box((x + yes, y + height / 2), maybe, height / 2, ORANGE, alpha)


def _draw_names(sheet: Sheet, chart: Chart, left: float, share: float, y: float) -> float:
    """Write them across where they have room and upright where not, and return their height."""
    size, marked = 10, ["★" * (id_ in chart.needed) + name for id_, name in chart.names.items()]
    names = [sheet.wrap(name, _LONGEST_NAME, size) for name in marked]
    height = max(sheet.measure("".join(name), size) for name in names)
    if is_roomy := share - 3 >= min(height, _READABLE_NAME):
        names, height = [sheet.wrap(name, share - 3, size) for name in marked], size * LEADING
    for column, name in enumerate(names):
        middle = left + (column + 0.5) * share - 1
        if is_roomy:
            sheet.write(name, (middle, y), size, align="center")
        else:
            sheet.write_upwards("".join(name), (middle, y + height), size)
    return height + 7


def _draw_key(sheet: Sheet, chart: Chart, y: float) -> None:
    x: float = MARGIN
    for label, yes, maybe in (("yes", 10, 0), ("if need be", 0, 10), ("can't", 0, 0)):
        _draw_bar(sheet, (x, y + 2, 10, 10), yes, maybe, 1)
        sheet.write([label], (x + 14, y), 10, MUTED)
        x += sheet.measure(label, 10) + 26
    notes = [
        "★ needed" * bool(chart.has_names and chart.needed & chart.names.keys()),
        "dim: ruled out" * any(row.ruled_out for row in chart.rows),
    ]
    sheet.write(["    ".join(filter(None, notes))], (x, y), 10, MUTED)
