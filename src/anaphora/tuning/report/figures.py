"""The course of the search and the paper's Figure 2, as SVG to put inside a page."""

import io
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from anaphora.scoring import FIVE
from anaphora.settings.source import show
from anaphora.tuning.choice import title
from anaphora.tuning.report.table import triple
from anaphora.tuning.study import Tuned
from anaphora.tuning.trials import Trial

# The ink stands for the page's text colour, so that figures follow a dark theme.
_INK, _GREY = "#010101", "#8c8c8c"
# From Okabe and Ito's palette for colour-blind readers. Markers tell them apart in print.
_COLOURS = ("#2b83c6", "#d55e00", "#009e73", "#cc79a7", "#e69f00")
_MARKERS = "os^Dv"
_STYLE: dict[Any, Any] = {
    **dict.fromkeys(("text.color", "axes.labelcolor", "axes.edgecolor"), _INK),
    **dict.fromkeys(("xtick.color", "ytick.color"), _INK),
    **dict.fromkeys(("axes.spines.top", "axes.spines.right", "legend.frameon"), False),
    "font.size": 8.5,
    "svg.fonttype": "none",
    "text.parse_math": False,
}
MOST_DOTS = 3000
MEMORY = ("M", "memory")
"""The names that engines give to the source of the paper's own figure, which comes first."""

Points = NDArray[np.float64]


class Drawing(NamedTuple):
    """A figure with its caption."""

    label: str
    caption: str
    svg: str


def course(tuned: Tuned) -> Drawing:
    """Every trial's score in order, and the score of the settings adopted so far."""
    objective, (start, moves, _) = tuned.study.method.objective, tuned.course
    last = moves[-1].trials
    trials = [trial for trial in tuned.trials if trial.number <= last]
    trials = trials[:: 1 + len(trials) // MOST_DOTS]
    adopted = [100 * objective.value(trial) for trial in (start, *(move.after for move in moves))]
    scores = [100 * objective.value(trial) for trial in trials]
    rise = max(max(scores) - adopted[0], 2)
    floor = max(min(scores) - 0.05 * rise, adopted[0] - 2 * rise)
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(7.2, 3.1), layout="constrained")
        axes = figure.add_subplot()
        dots = [(t.number, score) for t, score in zip(trials, scores, strict=True) if score > floor]
        axes.plot(*zip(*dots, strict=True), ".", color=_GREY, ms=3, mew=0, label="Trial")
        ends = [start.number, *(move.trials for move in moves)]
        axes.step(ends, adopted, where="post", color=_COLOURS[0], lw=1.8, label="Adopted")
        axes.axhline(adopted[0], color=_COLOURS[1], lw=0.9, ls="--", label="A priori")
        for number, end in {move.round: move.trials for move in moves}.items():
            axes.axvline(end, color=_GREY, lw=0.6, ls=":")
            axes.text(end, 1, str(number), ha="center", transform=axes.get_xaxis_transform())
        axes.set(xlabel="Trial", ylabel=title(objective.measure), xlim=(0, 1.02 * last))
        axes.set_ylim(floor, max(*scores, *adopted) + 0.15 * rise)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        figure.legend(loc="outside lower center", ncols=3, markerscale=2)
        below = len(scores) - len(dots)
        caption = "The course of the search. Dotted lines end the numbered rounds."
        caption += f" Trials below the frame: {below:,}." if below else ""
        return Drawing("Figure 1", caption, _svg(figure, "course"))


def sweeps(tuned: Tuned) -> Iterator[Drawing]:
    """Figure 2 for each swept source, such as the size of working memory."""
    swept = [step for step in tuned.grids if step.kind == "sweep"]
    swept.sort(key=lambda step: step.name not in MEMORY)
    for index, step in enumerate(swept):
        (source,), grid = step.sources, tuned.grids[step]
        with matplotlib.rc_context(_STYLE):
            figure = Figure(figsize=(7.2, 3.5), layout="constrained")
            left, right = figure.subplots(1, 2, gridspec_kw={"wspace": 0.08})
            _recall_and_precision(left, source.name, grid, tuned.course.end)
            _five_measures(right, source.name, grid, tuned.course.end)
            yield Drawing(
                f"Figure 2{chr(ord('a') + index) if index else ''}",
                f"Influence of {source.name}. {source.help} Left: MUC recall and precision at "
                "each value, the chosen one ringed; along a dashed line F is equal. Right: the "
                "five measures, the chosen value dotted.",
                _svg(figure, f"sweep{index}"),
            )


def _recall_and_precision(axes: Axes, name: str, grid: list[Trial], chosen: Trial) -> None:
    def place(trial: Trial) -> tuple[float, float]:
        recall, precision, _ = triple(trial.total, "muc")
        return 100 * (recall or 0), 100 * (precision or 0)

    places = np.array([place(trial) for trial in grid])
    margin = np.maximum(0.14 * np.ptp(places, axis=0), 1)
    low, high = places.min(axis=0) - margin, places.max(axis=0) + 1.3 * margin
    recall, precision = np.meshgrid(*np.linspace(np.maximum(low, 0.01), high, 60).T)
    equal = axes.contour(
        recall,
        precision,
        2 * recall * precision / (recall + precision),
        levels=5,
        colors=_GREY,
        linewidths=0.7,
        linestyles="dashed",
    )
    lines = [line for level in equal.allsegs for line in level if len(line) > 20]
    clear = [_clearest(line[6:-6], places, high - low) for line in lines]
    axes.clabel(equal, fmt="F %g", fontsize=7.5, manual=clear)
    axes.plot(*places.T, "o-", color=_COLOURS[0], ms=3.5, lw=1.2)
    axes.plot(*place(chosen), "o", ms=9, mfc="none", mec=_COLOURS[1], mew=1.4)
    labels = {}
    for point, same in groupby(grid, place):
        first, *rest = (_tick(trial, name) for trial in same)
        labels[point] = f"{first}–{rest[-1]}" if rest else first
    taken: list[tuple[float, float]] = []
    for point in dict.fromkeys((place(chosen), place(grid[0]), place(grid[-1]), *labels)):
        if all((abs(np.subtract(point, other)) > (high - low) * 0.06).any() for other in taken):
            axes.annotate(labels[point], point, (5, 5), textcoords="offset points", fontsize=7.5)
            taken.append(point)
    axes.set(xlabel="MUC recall", xlim=(low[0], high[0]))
    axes.set(ylabel="MUC precision", ylim=(low[1], high[1]))


def _clearest(line: Points, places: Points, scale: Points) -> Points:
    """The point of a line that is farthest from the data, for its label."""
    gaps = np.linalg.norm((line[:, None] - places) / scale, axis=2)
    point: Points = line[gaps.min(axis=1).argmax()]
    return point


def _tick(trial: Trial, name: str) -> str:
    return show(trial.settings[name]).replace("unlimited", "∞")


def _five_measures(axes: Axes, name: str, grid: list[Trial], chosen: Trial) -> None:
    for measure, colour, marker in zip(FIVE, _COLOURS, _MARKERS, strict=True):
        scores = [100 * trial.total.value(measure) for trial in grid]
        axes.plot(scores, color=colour, marker=marker, ms=2.8, lw=1.1, label=title(measure))
    axes.axvline(grid.index(chosen), color=_GREY, lw=0.8, ls=":")
    values = [_tick(trial, name) for trial in grid]
    axes.set_xticks(range(len(grid)), values, fontsize=7, rotation=90 if len(grid) > 10 else 0)
    axes.set(xlabel=name, ylabel="F, or kappa")
    axes.legend(
        ncols=5, loc="lower center", bbox_to_anchor=(0.5, 1), columnspacing=0.9, handlelength=1.2
    )


def _svg(figure: Figure, name: str) -> str:
    stream = io.StringIO()
    with matplotlib.rc_context({"svg.hashsalt": name}):
        figure.savefig(stream, format="svg", transparent=True)
    svg = stream.getvalue()
    box = re.findall(r'viewBox="[^"]*"', svg)[0]
    # Within a page, the prologue is needless, its style would leak, and group ids would repeat.
    body = re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("</defs>") + len("</defs>") :])
    return f"<svg {box}>{body.replace(_INK, 'currentColor')}"
