"""Find installed fonts for members' text, and words for what no font can draw."""

import re
import unicodedata
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

BUNDLED = "DejaVu Sans"
UNREADABLE = "(…)"
_FLAG_LETTERS = {0x1F1E6 + offset: ord("A") + offset for offset in range(26)}
_CUSTOM_EMOJI = re.compile(r"<a?(:\w+:)\d+>")
# Presentation marks, keycaps, skin tones, and all but the first part of a joined emoji.
_EMOJI_MODIFIERS = re.compile(
    "[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff]|\u200d[\u2190-\u2bff\U0001f000-\U0001faff]"
)


def drawable(text: str) -> str:
    """Rewrite `text` on one line, with only characters that an installed font has."""
    text = _CUSTOM_EMOJI.sub(r"\1", _EMOJI_MODIFIERS.sub("", text)).translate(_FLAG_LETTERS)
    text = " ".join("".join(map(_stand_in, " ".join(text.split()))).split())
    return re.sub(f"(?:{re.escape(UNREADABLE)} ?)+(?={re.escape(UNREADABLE)})", "", text)


def families(text: str) -> list[str]:
    """List the font families that together can draw `text`, for Matplotlib to fall back on."""
    return list(dict.fromkeys([BUNDLED, *filter(None, map(_family, text))]))


def _stand_in(character: str) -> str:
    category = unicodedata.category(character)
    # Joiners shape Persian and Indic words; other invisible characters only disturb a line.
    if category.startswith("C") and character not in "\u200c\u200d":
        return ""
    if _family(character):
        return character
    # Matplotlib cannot draw colour emoji, and a pizza may be an option's whole name.
    return f" ({unicodedata.name(character).lower()}) " if category == "So" else UNREADABLE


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
    from matplotlib.font_manager import FontProperties, findfont, get_font

    font = get_font(findfont(FontProperties(family=[family])))
    return np.fromiter(font.get_charmap(), dtype=np.int32)
