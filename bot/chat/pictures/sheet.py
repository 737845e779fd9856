"""A dark sheet as wide as a phone, measured in points from its top left corner."""

import math
import textwrap
import zlib
from collections.abc import Callable, Sequence
from functools import cache
from io import BytesIO
from typing import TYPE_CHECKING, Literal

import numpy as np

from bot.chat.pictures.fonts import drawable, has_bold, typeset

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageDraw import ImageDraw

WIDTH = 400
MARGIN = 14
LEADING = 1.35
ALT_TEXT_LIMIT = 1024
_SCALE = 2.5
"""Pixels to a point."""
_LONGEST_TEXT = 300
_MIDDLE = 0.26
"""How far the middle of a line is above its baseline, as a share of its size."""
_SHIFTS = {"left": 0, "center": 0.5, "right": 1}

PAPER, PANEL, INK, MUTED, SILVER = "#1e1f22", "#383a40", "#f2f3f5", "#b5bac1", "#d7d9dd"
# Okabe and Ito's colours, which stay apart under every common kind of colour blindness.
BLUE, ORANGE, YELLOW, GREEN = "#56b4e9", "#e69f00", "#f0e442", "#009e73"
TINT = 0.2
"""How strong a colour is behind text."""

Point = tuple[float, float]


class Sheet:
    """Collects shapes and text from the top down; its height is settled when it is saved."""

    def __init__(self) -> None:
        self._typeset = cache(typeset)  # A line is measured before it is written.
        self._boxes: list[Callable[[ImageDraw], None]] = []
        self._lines: list[Callable[[ImageDraw], None]] = []
        self._texts: list[tuple[Point, Image, str]] = []

    def wrap(
        self, text: str, width: float, size: float, *, lines: int = 1, bold: bool = False
    ) -> list[str]:
        """Break `text` into at most `lines` lines that fit, ending in "…" if it is cut."""
        text = drawable(text[:_LONGEST_TEXT])
        columns = max(len(text), 2)
        while True:
            wrapped = textwrap.wrap(text, columns)
            if len(wrapped) > lines:
                wrapped[lines - 1 :] = [
                    " ".join(wrapped[lines - 1 :])[: columns - 1].rstrip() + "…"
                ]
            widest = max((self.measure(line, size, bold=bold) for line in wrapped), default=0)
            if widest <= width or columns == 2:
                return wrapped
            columns = max(2, min(columns - 1, int(1.1 * columns * width / widest)))

    def measure(self, line: str, size: float, *, bold: bool = False) -> float:
        return self._typeset(line, size * _SCALE, bold=bold).ink.width / _SCALE

    def write(
        self,
        lines: Sequence[str],
        at: Point,
        size: float,
        colour: str = INK,
        *,
        bold: bool = False,
        align: Literal["left", "center", "right"] = "left",
    ) -> None:
        """Write wrapped lines, each `size` × LEADING high, with the first one's top at `at`."""
        bold = bold and all(map(has_bold, lines))
        for row, line in enumerate(lines):
            set_ = self._typeset(line, size * _SCALE, bold=bold)
            left = at[0] + (set_.bearing - _SHIFTS[align] * set_.ink.width) / _SCALE
            top = at[1] + size * (1.02 + row * LEADING) - set_.ascent / _SCALE
            self._texts.append(((left, top), set_.ink, colour))

    def write_upwards(self, line: str, foot: Point, size: float) -> None:
        """Write a line turned on its side, centred above a point."""
        set_ = self._typeset(line, size * _SCALE, bold=False)
        corner = foot[0] + size * _MIDDLE - set_.ascent / _SCALE, foot[1] - set_.ink.width / _SCALE
        self._texts.append((corner, set_.ink.rotate(90, expand=True), INK))

    def box(self, at: Point, width: float, height: float, colour: str, alpha: float = 1) -> None:
        (left, top), (right, bottom) = _pixel(at), _pixel((at[0] + width, at[1] + height))
        edges = left, top, max(left, right - 1), max(top, bottom - 1)
        radius = round(_SCALE * min(5, width / 2, height / 4))
        self._boxes.append(lambda pen: pen.rounded_rectangle(edges, radius, _paint(colour, alpha)))

    def dot(self, at: Point, radius: float, colour: str) -> None:
        self._boxes.append(lambda pen: pen.circle(_pixel(at), radius * _SCALE, colour))

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        path, thickness = list(map(_pixel, points)), math.ceil(width * _SCALE)
        self._lines.append(lambda pen: pen.line(path, colour, thickness))

    def png(self, height: float) -> bytes:
        from PIL import Image, ImageDraw

        picture = Image.new("RGB", _pixel((WIDTH, height)), PAPER)
        pen = ImageDraw.Draw(picture, "RGBA")
        for draw in (*self._boxes, *self._lines):
            draw(pen)
        for corner, ink, colour in self._texts:
            picture.paste(colour, _pixel(corner), ink)
        picture = picture.quantize(palette=_palette(), dither=Image.Dither.NONE)
        picture.save(file := BytesIO(), "png", compress_type=zlib.Z_RLE)
        return file.getvalue()


def alt_text(sentences: Sequence[str]) -> str:
    """Join as many whole sentences as Discord allows in an attachment's description."""
    text = " ".join(sentences)
    if len(text) <= ALT_TEXT_LIMIT:
        return text
    ending = " The picture shows more."
    kept = text[: ALT_TEXT_LIMIT - len(ending)]
    return kept[: kept.rfind(". ") + 1 or None] + ending


def _pixel(point: Point) -> tuple[int, int]:
    return round(point[0] * _SCALE), round(point[1] * _SCALE)


def _paint(colour: str, alpha: float) -> str:
    return f"{colour}{round(255 * alpha):02x}"


@cache
def _palette() -> "Image":
    """Each colour fading into what may lie behind it. Such a PNG is written six times as fast."""
    from PIL import Image, ImageColor

    paper, panel, ink, green, *others = np.array(
        [
            ImageColor.getrgb(each)
            for each in (PAPER, PANEL, INK, GREEN, BLUE, ORANGE, YELLOW, MUTED, SILVER)
        ]
    )
    colours = [ink, green, *others]
    fades = [
        *((ground, colour) for ground in (paper, panel) for colour in colours),
        *((paper + TINT * (colour - paper), ink) for colour in colours),
        (paper, panel),
        (green, ink),
    ]
    shades = np.concatenate([np.linspace(*ends, 11) for ends in fades])
    palette = Image.new("P", (1, 1))
    palette.putpalette(shades.round().astype(np.uint8).tobytes())
    return palette
