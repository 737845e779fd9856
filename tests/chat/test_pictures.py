import logging
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.colors import to_rgb
from matplotlib.image import imread

from bot.chat.pictures import (
    argument_map,
    describe_fairness,
    describe_map,
    fairness_chart,
    fonts,
    motion_map,
)
from bot.chat.pictures.sheet import BLUE, ORANGE, PAPER
from engine import JudgedCase, Motion, decide_motion
from engine.public.view import MapLink, MapNode, PublicView

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

AWKWARD = [
    "Dr. Strangelove or: How I Learned to Stop Worrying and Love the Bomb " * 9,
    "W" * 200,
    "千と千尋の神隠し 기생충 दंगल وجدة",
    "🍕👨‍👩‍👧 🇧🇷 👍🏽",
    r"$\frac{ for $5 or $6",
    "",
]


def view(winner="Alien", praise="Di loves it"):
    return PublicView(
        nodes=(
            MapNode(id="heat", role="option", label="Heat"),
            MapNode(id="alien", role="winner", label=winner),
            MapNode(id="di", role="reason", label=praise),
            MapNode(id="may", role="case", label="We saw it in May"),
            MapNode(id="half", role="case", label="Only half of us did"),
        ),
        links=(
            MapLink(source="di", target="alien", supports=True, force=1),
            MapLink(source="may", target="heat", supports=False, force=0.5),
            MapLink(source="half", target="may", supports=False, force=0.3),
        ),
    )


def where(png, colour):
    return np.isclose(imread(BytesIO(png))[..., :3], to_rgb(colour), atol=0.01).all(axis=-1)


def margins_are_clear(png):
    paper = where(png, PAPER)
    return paper[:, :25].all() and paper[:, -25:].all()


def test_the_alt_text_tells_the_map_with_the_winner_first():
    assert describe_map(view()) == (
        "Argument map. Alien, the pick. For: Di loves it. "
        "Heat. Against: We saw it in May (but, for it: Only half of us did)."
    )


@pytest.mark.parametrize("text", AWKWARD, ids=range(len(AWKWARD)))
def test_awkward_text_stays_inside_both_pictures_without_a_warning(text, caplog):
    with caplog.at_level(logging.WARNING):
        assert margins_are_clear(argument_map(view(text, text)))
        assert margins_are_clear(fairness_chart([(text, {"gave way": 1}), ("Bo", {})]))
    assert not [record for record in caplog.records if "findfont" in record.message]


@settings(max_examples=6)
@given(st.text(min_size=5, max_size=20))
def test_any_text_can_be_drawn(text):
    assert margins_are_clear(argument_map(view(text, text)))


def test_what_no_font_can_draw_is_put_in_words(monkeypatch):
    monkeypatch.setattr(fonts, "_family", lambda c: fonts.BUNDLED if c.isascii() else None)
    assert fonts.drawable("🍕 for दीपिका 🇮🇳 <:yum:123>") == "(slice of pizza) for dipika IN :yum:"


def test_a_crowded_map_stays_short_enough_to_read():
    options = [MapNode(id=f"o{i}", role="option", label=f"Option {i}") for i in range(25)]
    stances = [MapNode(id=f"s{i}", role="reason", label=f"Member {i} is keen") for i in range(40)]
    links = [
        MapLink(source=stance.id, target=option.id, supports=bool(i % 2), force=i / 40)
        for option in options
        for i, stance in enumerate(stances)
    ]
    crowded = PublicView(nodes=(*options, *stances), links=tuple(links))
    height, width = where(argument_map(crowded), PAPER).shape
    assert height < 2.2 * width
    assert "Member 39" in describe_map(crowded)
    assert len(describe_map(crowded)) <= 1024


def test_a_view_with_no_arguments_still_gives_a_picture():
    assert not where(argument_map(PublicView()), PAPER).all()


def test_cases_that_were_judged_alike_are_each_a_dot():
    def blue_in_the_map(cases):
        judged = {"by": "cy", "for_": "motion", "agreed": ("ana",), "disagreed": ("bo",)}
        motion = Motion(
            motion="Raise the dues",
            positions={"ana": "agree", "bo": "disagree"},
            cases=tuple(JudgedCase(id=f"c{n}", text="Because", **judged) for n in range(cases)),
        )
        return where(motion_map(motion, decide_motion(motion).findings), BLUE).sum()

    few, more, most = map(blue_in_the_map, (10, 20, 40))
    assert most - more == pytest.approx(2 * (more - few), rel=0.2)
    assert more - few > 1000


def test_bars_are_as_long_as_their_counts():
    chart = fairness_chart([("Ana", {"got their way": 9, "gave way": 3}), ("Bo", {})])
    longest = {colour: where(chart, colour).sum(axis=1).max() for colour in (BLUE, ORANGE)}
    assert longest[BLUE] / longest[ORANGE] == pytest.approx(3, abs=0.1)


def test_the_charts_alt_text_gives_the_counts_and_fits_discord():
    assert describe_fairness([("Ana", {"got their way": 2, "gave way": 1})]).endswith(
        "Ana: 2, 0, 1."
    )
    crowd = describe_fairness([(f"{'Long name ' * 3}{i}", {"gave way": 100}) for i in range(40)])
    assert len(crowd) <= 1024
    assert crowd.endswith("0, 0, 100. The picture shows more.")


def test_threads_draw_the_same_picture():
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(argument_map, [view()] * 3))) == 1
