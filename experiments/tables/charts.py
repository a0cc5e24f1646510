"""Charts, as SVG from matplotlib. With the pinned version, the same data always gives the same bytes."""

import io
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# In points. A chart is as wide as a phone, so that its text is not shrunk there.
WIDTH = 360
HEIGHT = 240
LEFT = 60
TOP = 12
_RIGHT = 14
_BOTTOM = 44
_ROW = 38  # a label, and the mark below it
_LEGEND_LINE = 18
_POINTS_AN_INCH = 72
_TICK_CHARACTERS = 40  # that fit side by side below a chart
COLOURS = ("#1f6fb2", "#c8501e", "#2e8b57", "#7a4fa3", "#8a6d00", "#555555")
_DASHES = ("solid", "dashed", "dotted", "dashdot")  # so that lines differ in print too
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "quotex",
    "font.size": 12,
    "font.sans-serif": ["DejaVu Sans", "Arial"],
    "text.parse_math": False,
    "path.simplify": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#dddddd",
    "legend.frameon": False,
}

Point = tuple[float, float]
Interval = tuple[float, float, float, float | None]  # a score, the ends of its interval, and a cited score


def columns(heights: Mapping[str, float], x_title: str, y_title: str) -> str:
    """An upright bar for each label. Where the labels are too many to print, every few are."""
    labels = list(heights)
    longest = max(map(len, labels), default=1)
    every = max(math.ceil(len(labels) * (longest + 1) / _TICK_CHARACTERS), 1)
    with _chart(HEIGHT) as axes:
        axes.bar(range(len(labels)), list(heights.values()), color=COLOURS[0])
        axes.set_xticks(range(0, len(labels), every), labels[::every])
        axes.locator_params(axis="y", integer=True)
        axes.set(xlabel=x_title, ylabel=y_title)
        axes.grid(axis="y")
        return _svg(axes, f"{y_title}, by {x_title}")


def distances(heights: Mapping[int, int], x_title: str, y_title: str) -> str:
    """An upright bar at each distance, on an axis that shows their signs."""
    with _chart(HEIGHT) as axes:
        axes.bar(list(heights), list(heights.values()), color=COLOURS[0])
        axes.locator_params(integer=True)
        axes.xaxis.set_major_formatter(lambda value, _: f"{value:+.0f}" if value else "0")
        axes.set(xlabel=x_title, ylabel=y_title)
        axes.grid(axis="y")
        return _svg(axes, f"{y_title}, by {x_title}")


def lines(series: Mapping[str, Sequence[Point]], x_title: str, y_title: str, bottom: float = 0) -> str:
    """Percentages, from `bottom` to 100. The axis begins lower if a point lies lower."""
    lowest = min((y for points in series.values() for _, y in points), default=bottom)
    legend = _LEGEND_LINE * math.ceil(len(series) / 2)
    with _chart(HEIGHT + legend, top=TOP + legend) as axes:
        for number, (name, points) in enumerate(series.items()):
            colour = COLOURS[number % len(COLOURS)]
            dashes = _DASHES[number % len(_DASHES)]
            axes.plot([x for x, _ in points], [y for _, y in points], ".", color=colour, linestyle=dashes, label=name)
        axes.set_xlim(left=0)
        axes.set(xlabel=x_title, ylabel=y_title, ylim=(min(bottom, _tens_below(lowest)), 100))
        axes.grid(axis="y")
        _legend(axes)
        return _svg(axes, f"{y_title}, by {x_title}")


def bars(lengths: Mapping[str, float], title: str) -> str:
    """A level bar for each label, with its value."""
    with _chart(_ROW * len(lengths) + TOP + _BOTTOM, left=_RIGHT) as axes:
        axes.barh(range(len(lengths)), list(lengths.values()), height=0.35, color=COLOURS[0])
        _label_rows(axes, [f"{label}: {length:g}" for label, length in lengths.items()])
        axes.set_xlabel(title)
        return _svg(axes, title)


def intervals(rows: Mapping[str, Interval], title: str) -> str:
    """A row for each label, with a score, its interval, and a cited score if there is one."""
    top = TOP + _LEGEND_LINE
    places = range(len(rows))
    values, lows, highs, cited = zip(*rows.values(), strict=True)
    cited_places = [place for place in places if cited[place] is not None]
    cited_values = [cited[place] for place in cited_places]
    with _chart(_ROW * len(rows) + top + _BOTTOM, left=_RIGHT, top=top) as axes:
        axes.hlines(places, lows, highs, color=COLOURS[0], linewidth=2)
        axes.plot(values, places, "o", color=COLOURS[0], label="here, 95% interval")
        axes.plot(cited_values, cited_places, "D", color=COLOURS[1], label="thesis (cited)")
        _label_rows(axes, [f"{label}: {value:.1f}" for label, value in zip(rows, values, strict=True)])
        axes.set(xlabel=title, xlim=(min(_tens_below(min([*lows, *cited_values])), 90), 100))
        axes.grid(axis="x")
        _legend(axes)
        return _svg(axes, title)


def _tens_below(value: float) -> int:
    return 10 * math.floor(value / 10)


def _label_rows(axes: "Axes", labels: Sequence[str]) -> None:
    """Each label stands above its mark, since a phone has no room for it at the side."""
    for place, label in enumerate(labels):
        axes.text(0, place - 0.28, label, transform=axes.get_yaxis_transform())
    axes.set(yticks=[], ylim=(len(labels) - 0.6, -0.8))
    axes.spines["left"].set_visible(False)


def _legend(axes: "Axes") -> None:
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, borderpad=0, columnspacing=1, handletextpad=0.4)


@contextmanager
def _chart(height: int, left: int = LEFT, top: int = TOP) -> Iterator["Axes"]:
    """Empty axes, with fixed margins and none of the user's own matplotlib settings."""
    from matplotlib import style
    from matplotlib.figure import Figure

    with style.context(["default", _STYLE]):
        figure = Figure(figsize=(WIDTH / _POINTS_AN_INCH, height / _POINTS_AN_INCH))
        figure.subplots_adjust(left / WIDTH, _BOTTOM / height, 1 - _RIGHT / WIDTH, 1 - top / height)
        yield figure.add_subplot()


def _svg(axes: "Axes", title: str) -> str:
    """The chart as an `<svg>` element, fit to be a file or to stand in a page."""
    for artist in axes.figure.findobj():
        artist.set_clip_on(False)  # a clip path's id hashes NumPy's repr of a number, which differs between versions
    drawn = io.StringIO()
    unstamped = dict.fromkeys(["Date", "Creator", "Format", "Type"])
    axes.figure.figure.savefig(drawn, format="svg", metadata=unstamped)
    text = drawn.getvalue()
    opening, rest = text[text.index("<svg") :].split(">", 1)
    rest = re.sub(r'<g id="[^"]*"', "<g", rest)
    return f'{opening} role="img"><title>{escape(title)}</title>{rest}'
