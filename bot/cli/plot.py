"""The plot of `palaver compare`."""

from collections.abc import Mapping
from io import BytesIO

from bot.chat.pictures.sheet import BLUE, ORANGE
from engine.comparison import Result


def plot_results(results: Mapping[str, Result], title: str, file_format: str) -> bytes:
    """One row a method: its worst-off and mean satisfaction and, if tried, its best lie's gain."""
    from matplotlib.figure import Figure

    names = list(results)
    worst, mean = zip(*((each.worst_off, each.mean) for each in results.values()), strict=True)
    gains = [each.lie_gain for each in results.values() if each.lie_gain is not None]
    figure = Figure((8, 1.6 + 0.28 * len(names)), dpi=150, layout="constrained")
    ratios = [3, 1] if gains else [1]
    panels = figure.subplots(1, len(ratios), sharey=True, width_ratios=ratios, squeeze=False)[0]
    panels[0].hlines(names, worst, mean, color="lightgrey", zorder=1)
    panels[0].scatter(worst, names, color=ORANGE, marker="D", label="worst-off member")
    panels[0].scatter(mean, names, color=BLUE, label="mean")
    panels[0].set(xlabel="Satisfaction (higher is better)", ylim=(len(names) - 0.5, -0.5))
    if gains:
        panels[1].barh(names, gains, height=0.5, color="grey")
        panels[1].set(xlabel="Best lie's gain", xlim=(0, None))
    for panel in panels:
        panel.spines[["top", "right"]].set_visible(False)
    figure.suptitle(title)
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    file = BytesIO()
    figure.savefig(file, format=file_format)
    return file.getvalue()
