"""Setting members' text in the installed fonts, with words for what no font can draw."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

if TYPE_CHECKING:
    from PIL.Image import Image

BUNDLED = "DejaVu Sans"
_SUBPIXELS = 64
_FLAG_LETTERS = {0x1F1E6 + offset: ord("A") + offset for offset in range(26)}
_CUSTOM_EMOJI = re.compile(r"<a?(:\w+:)\d+>")
# Presentation marks, keycaps, skin tones, and all but the first part of a joined emoji.
_EMOJI_MODIFIERS = re.compile(
    "[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff]|\u200d[\u2190-\u2bff\U0001f000-\U0001faff]"
)


@dataclass(frozen=True)
class Line:
    """A line of text as a stencil, measured in pixels."""

    ink: "Image"
    ascent: int
    """From the stencil's top down to the baseline."""
    bearing: int
    """From where the line starts to the stencil's left edge."""


def drawable(text: str) -> str:
    """Rewrite `text` on one line, with only characters that an installed font has."""
    text = _CUSTOM_EMOJI.sub(r"\1", _EMOJI_MODIFIERS.sub("", text)).translate(_FLAG_LETTERS)
    return " ".join("".join(map(_stand_in, " ".join(text.split()))).split())


def has_bold(text: str) -> bool:
    """Only the bundled family is sure to have a bold face, and that face lacks a few characters."""
    return all(_family(c) == BUNDLED and (c < "\u0530" or c in "…‘’“”–—€") for c in text)


def typeset(text: str, pixels: float, *, bold: bool) -> Line:
    """Matplotlib does this, since it shapes any script and falls back from font to font."""
    from matplotlib.font_manager import get_font
    from matplotlib.ft2font import LoadFlags
    from PIL import Image

    needed = list(dict.fromkeys([BUNDLED, *filter(None, map(_family, text))]))
    heavy = bold and has_bold(text)
    font = get_font([_file(family, bold=heavy) for family in needed])
    font.set_size(pixels, 72)
    font.set_text(text, flags=LoadFlags.NO_HINTING)
    font.draw_glyphs_to_bitmap()
    ascent = font.get_width_height()[1] - font.get_descent()
    ink = Image.fromarray(font.get_image().copy())
    return Line(ink, ascent // _SUBPIXELS + 1, font.get_bitmap_offset()[0] // _SUBPIXELS)


def _stand_in(character: str) -> str:
    category = unicodedata.category(character)
    # Joiners shape Persian and Indic words; other invisible characters only disturb a line.
    if category.startswith("C") and character not in "\u200c\u200d":
        return ""
    if _family(character):
        return character
    # Matplotlib cannot draw colour emoji, and a pizza may be an option's whole name.
    if category == "So":
        return f" ({unicodedata.name(character).lower()}) "
    # Without a font for their script, two members' names would otherwise look the same.
    return anyascii(character)


@lru_cache(maxsize=20_000)
def _family(character: str) -> str | None:
    return next((name for name in _installed() if ord(character) in _code_points(name)), None)


@cache
def _installed() -> list[str]:
    """Name the upright text families, those that match the bundled one first."""
    from matplotlib.font_manager import fontManager

    names = {
        font.name
        for font in fontManager.ttflist
        if (font.style, font.weight) == ("normal", 400) and not font.name.startswith("Last Resort")
    }
    return sorted(names, key=lambda name: (name != BUNDLED, "Sans" not in name, name))


@cache
def _code_points(family: str) -> NDArray[np.int32]:
    """Read a family's characters into an array, since a set costs megabytes for a CJK font."""
    from matplotlib.font_manager import get_font

    return np.fromiter(get_font(_file(family, bold=False)).get_charmap(), dtype=np.int32)


@cache
def _file(family: str, *, bold: bool) -> str:
    from matplotlib.font_manager import FontProperties, findfont

    return findfont(FontProperties(family=[family], weight="bold" if bold else "normal"))
