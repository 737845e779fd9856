"""The argument map: each leading option, with what spoke for it and what spoke against it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.chat.pictures.sheet import (
    BLUE,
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
from bot.chat.text import clip
from engine.public.view import MapNode, PublicView
from engine.public.wording import shorten

MAX_OPTIONS = 4
MAX_A_SIDE = 3
MAX_REPLIES = 2
MAX_DEPTH = 3

_TEXT, _TITLE, _NOTE = 11, 14, 9
_PAD, _GAP, _INDENT = 6, 7, 16
_COLUMN = (WIDTH - 2 * MARGIN - _GAP) / 2


@dataclass(frozen=True)
class _Argument:
    label: str
    favours: bool
    """Whether it speaks for the option. So does a reply to a point against it."""
    force: float
    replies: tuple["_Argument", ...]


@dataclass(frozen=True)
class _Option:
    node: MapNode
    pros: tuple[_Argument, ...]
    cons: tuple[_Argument, ...]


def argument_map(view: PublicView) -> bytes:
    """Draw the options, winners first, each above its strongest arguments."""
    sheet = Sheet()
    options = _options(view)
    y: float = MARGIN
    for option in options[:MAX_OPTIONS]:
        y = _draw_option(sheet, option, y) + 2 * _GAP
    if rest := [option.node.label for option in options[MAX_OPTIONS:]]:
        lines = sheet.wrap(f"Also: {', '.join(rest)}", WIDTH - 2 * MARGIN, _TEXT, lines=2)
        sheet.write(lines, (MARGIN, y), _TEXT, MUTED)
        y += len(lines) * _TEXT * LEADING + _GAP
    argued = any(option.pros or option.cons for option in options)
    if argued:
        _draw_key(sheet, y)
    else:
        sheet.write(["No open arguments to show."], (MARGIN, y), _NOTE, MUTED)
    return sheet.png(y + _NOTE * LEADING + MARGIN)


def describe_map(view: PublicView) -> str:
    """Say in words what `argument_map` draws."""
    sentences = ["Argument map."]
    for option in _options(view)[:MAX_OPTIONS]:
        picked = ", the pick" if option.node.role == "winner" else ""
        sentences.append(f"{shorten(option.node.label, 80)}{picked}.")
        for side, arguments in (("For", option.pros), ("Against", option.cons)):
            if arguments:
                told = "; ".join(map(_describe, arguments[:MAX_A_SIDE]))
                sentences.append(f"{side}: {told}.")
    return alt_text(sentences)


def _describe(argument: _Argument) -> str:
    replies = (
        f" ({'and' if reply.favours == argument.favours else 'but'}, "
        f"{'for' if reply.favours else 'against'} it: {_describe(reply)})"
        for reply in argument.replies
    )
    return shorten(argument.label, 100).rstrip(".") + "".join(replies)


def _options(view: PublicView) -> list[_Option]:
    """Unfold the graph into one tree an option, strongest arguments first."""
    labels = {node.id: clip(node.label, 300) for node in view.nodes}
    links = sorted(view.links, key=lambda link: -link.force)

    def about(target: str, depth: int, *, side: bool) -> Iterator[_Argument]:
        found = [link for link in links if link.target == target] if depth <= MAX_DEPTH else []
        for link in found if depth == 1 else found[:MAX_REPLIES]:
            favours = link.supports == side
            replies = tuple(about(link.source, depth + 1, side=favours))
            yield _Argument(labels[link.source], favours, link.force, replies)

    options = []
    for node in sorted(view.nodes, key=lambda node: node.role != "winner"):
        if node.role in ("winner", "option"):
            arguments = list(about(node.id, 1, side=True))
            pros = tuple(argument for argument in arguments if argument.favours)
            cons = tuple(argument for argument in arguments if not argument.favours)
            options.append(_Option(node, pros, cons))
    return options


def _draw_option(sheet: Sheet, option: _Option, top: float) -> float:
    won = option.node.role == "winner"
    width = WIDTH - 2 * MARGIN
    badge = "★ the pick"
    room = width - 4 * _PAD - (sheet.measure(badge, _TEXT) + _GAP if won else 0)
    lines = sheet.wrap(option.node.label, room, _TITLE, lines=2, bold=True)
    height = max(len(lines), 1) * _TITLE * LEADING + 2 * _PAD
    sheet.box((MARGIN, top), width, height, YELLOW if won else PANEL)
    sheet.write(lines, (MARGIN + 2 * _PAD, top + _PAD), _TITLE, PAPER if won else INK, bold=True)
    if won:
        at = (WIDTH - MARGIN - 2 * _PAD, top + (height - _TEXT * LEADING) / 2)
        sheet.write([badge], at, _TEXT, PAPER, align="right")
    return max(
        _draw_side(sheet, option.pros, (MARGIN, top + height)),
        _draw_side(sheet, option.cons, (MARGIN + _COLUMN + _GAP, top + height)),
    )


def _draw_side(sheet: Sheet, arguments: Sequence[_Argument], at: Point) -> float:
    y = _draw_arguments(sheet, arguments[:MAX_A_SIDE], at, _COLUMN)
    if len(arguments) > MAX_A_SIDE:
        more = f"and {len(arguments) - MAX_A_SIDE} more"
        sheet.write([more], (at[0] + _INDENT + _PAD, y + 3), _NOTE, MUTED)
        y += 3 + _NOTE * LEADING
    return y


def _draw_arguments(sheet: Sheet, arguments: Sequence[_Argument], at: Point, width: float) -> float:
    """Hang arguments from the box whose bottom left corner is `at`; return their lowest edge."""
    x, y = at
    left, width = x + _INDENT, width - _INDENT
    stem = x + _INDENT / 2
    for argument in arguments:
        y += _GAP
        colour = BLUE if argument.favours else ORANGE
        text_left = left + _PAD + _TEXT + 2
        lines = sheet.wrap(argument.label, left + width - _PAD - text_left, _TEXT, lines=4)
        height = max(len(lines), 1) * _TEXT * LEADING + 2 * _PAD + 3
        middle = y + _PAD + _TEXT * LEADING / 2
        sheet.line([(left, middle), (stem, middle), (stem, at[1] + 2)], MUTED, 1)
        sheet.box((left, y), width, height, colour, alpha=TINT)
        sheet.write([_sign(argument.favours)], (left + _PAD, y + _PAD), _TEXT, colour, bold=True)
        sheet.write(lines, (text_left, y + _PAD), _TEXT)
        bar = max(argument.force, 0.03) * (width - 2 * _PAD)
        sheet.box((left + _PAD, y + height - 6), bar, 2.5, colour)
        y = _draw_arguments(sheet, argument.replies, (left, y + height), width)
    if arguments:
        sheet.line([(stem - 3, at[1] + 6), (stem, at[1] + 2), (stem + 3, at[1] + 6)], MUTED, 1)
    return y


def _draw_key(sheet: Sheet, y: float) -> None:
    sheet.write([f"{_sign(True)} for the option"], (MARGIN, y), _NOTE, BLUE)
    sheet.write([f"{_sign(False)} against it"], (MARGIN + 92, y), _NOTE, ORANGE)
    sheet.write(["longer bar, stronger point"], (WIDTH - MARGIN, y), _NOTE, MUTED, align="right")


def _sign(favours: bool) -> str:
    return "+" if favours else "–"
