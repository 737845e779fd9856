"""A pick's link, line of description and cover, with the credit that their source asks for."""

from collections.abc import Sequence

from bot.chat.text import fit, plain
from bot.sources.titles import Blurb
from bot.store.rounds import Option

_CREDITS = {
    "wikidata": "[Wikidata](<{page}>)",
    "open-library": "[Open Library](<{page}>)",
    "tmdb": "[TMDB](<{page}>). This product uses the TMDB API "
    "but is not endorsed or certified by TMDB.",
}


def about(picks: Sequence[Option], most: int) -> tuple[str, str | None]:
    """What to say of the picks, and the address of the first cover among them."""
    lines, cover = [], None
    for pick in picks:
        name = f"{plain(pick.label, 40)}: " * (len(picks) > 1)
        blurb = Blurb(**pick.item.blurb) if pick.item.blurb else None
        link = pick.item.link
        small = (
            [f"[More about it](<{link}>)"] if link and not (blurb and link == blurb.page) else []
        )
        if blurb:
            if blurb.cover_page and not cover:
                small.append(f"[Picture and its licence](<{blurb.cover_page}>)")
            small.append("From " + _CREDITS[blurb.source].format(page=blurb.page))
            cover = cover or blurb.cover
        said = f"{name}{plain(blurb.text, 160)}\n-# " if blurb and blurb.text else f"-# {name}"
        if small:
            lines.append(said + " · ".join(small))
    # An entry is kept or dropped whole, so that nothing is shown without its credit.
    shown = fit(lines, most, rest=lambda _left_out: "").strip()
    return shown, cover if lines and shown.endswith(lines[-1]) else None
