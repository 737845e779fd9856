"""A dark sheet as wide as a phone, measured in points from its top left corner."""

import math
import textwrap
import zlib
from collections.abc import Sequence
from io import BytesIO
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from bot.chat.pictures.fonts import BUNDLED, drawable, families

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.font_manager import FontProperties

WIDTH = 400
MARGIN = 14
LEADING = 1.35
ALT_TEXT_LIMIT = 1024
_DPI = 180
_SCALE = _DPI / 72
_LONGEST_TEXT = 300
_MIDDLE = 0.26
"""How far the middle of a line is above its baseline, as a share of its size."""
_SHIFTS = {"left": 0, "center": 0.5, "right": 1}

PAPER, PANEL, INK, MUTED = "#1e1f22", "#383a40", "#f2f3f5", "#b5bac1"
# Okabe and Ito's colours, which stay apart under every common kind of colour blindness.
BLUE, ORANGE, YELLOW = "#56b4e9", "#e69f00", "#f0e442"

Point = tuple[float, float]


class Sheet:
    """Collects shapes and text from the top down; its height is settled when it is saved."""

    def __init__(self) -> None:
        from matplotlib.backends.backend_agg import RendererAgg
        from matplotlib.transforms import Affine2D

        # A `Figure` would lay out each text again, and take twice as long.
        self._ruler: Any = RendererAgg(1, 1, _DPI)  # type: ignore[no-untyped-call]
        self._to_pixels = Affine2D()
        self._boxes: list[Artist] = []
        self._lines: list[Artist] = []
        self._texts: list[tuple[Point, str, FontProperties, str, int]] = []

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
        font = _font(line, size, bold=bold)
        pixels: float = self._ruler.get_text_width_height_descent(line, font, ismath=False)[0]
        return pixels / _SCALE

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
        for row, line in enumerate(lines):
            shift = _SHIFTS[align] and _SHIFTS[align] * self.measure(line, size, bold=bold)
            start = at[0] - shift, at[1] + size * (1.02 + row * LEADING)
            self._texts.append((start, line, _font(line, size, bold=bold), colour, 0))

    def write_upwards(self, line: str, foot: Point, size: float) -> None:
        """Write a line turned on its side, centred above a point."""
        baseline = foot[0] + size * _MIDDLE, foot[1]
        self._texts.append((baseline, line, _font(line, size, bold=False), INK, 90))

    def box(self, at: Point, width: float, height: float, colour: str, alpha: float = 1) -> None:
        from matplotlib.patches import FancyBboxPatch

        corners = f"round,pad=0,rounding_size={min(5, width / 2, height / 4)}"
        box = FancyBboxPatch(at, width, height, corners, color=colour, alpha=alpha, linewidth=0)
        box.set_transform(self._to_pixels)
        self._boxes.append(box)

    def dot(self, at: Point, radius: float, colour: str, alpha: float = 1) -> None:
        from matplotlib.patches import Circle

        dot = Circle(at, radius, color=colour, alpha=alpha, linewidth=0)
        dot.set_transform(self._to_pixels)
        self._boxes.append(dot)

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        from matplotlib.lines import Line2D

        xs, ys = zip(*points, strict=True)
        line = Line2D(xs, ys, linewidth=width, color=colour, solid_capstyle="round")
        line.set_transform(self._to_pixels)
        self._lines.append(line)

    def png(self, height: float) -> bytes:
        from matplotlib.backends.backend_agg import RendererAgg
        from matplotlib.colors import to_rgba_array
        from PIL import Image

        height = 2 * math.ceil(height / 2)  # a whole number of pixels
        self._to_pixels.translate(0, -height).scale(_SCALE, -_SCALE)
        size = round(WIDTH * _SCALE), round(height * _SCALE)
        canvas: Any = RendererAgg(*size, _DPI)  # type: ignore[no-untyped-call]
        paper = (255 * to_rgba_array(PAPER)).round().astype(np.uint8)
        np.asarray(canvas.buffer_rgba()).view(np.uint32)[:] = paper.view(np.uint32)
        for shape in (*self._boxes, *self._lines):
            shape.draw(canvas)
        pen = canvas.new_gc()
        for (x, y), line, font, colour, angle in self._texts:
            pen.set_foreground(colour)
            canvas.draw_text(pen, x * _SCALE, y * _SCALE, line, font, angle)
        picture = Image.frombytes("RGB", size, canvas.buffer_rgba(), "raw", "RGBX")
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


def _font(line: str, size: float, *, bold: bool) -> "FontProperties":
    from matplotlib.font_manager import FontProperties

    needed = families(line)
    # Only the bundled family is sure to have a bold face, and that face lacks a few characters.
    heavy = bold and needed == [BUNDLED] and all(c < "\u0530" or c in "…’“”–—" for c in line)
    return FontProperties(family=needed, size=size, weight="bold" if heavy else "normal")
