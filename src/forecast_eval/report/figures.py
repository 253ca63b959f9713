"""The parts that charts are made of, as plotly.js reads them."""

import html
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

INK = "#1b2434"
MODEL_COLORS = ["#2563eb", "#0d9488", "#db2777", "#65a30d", "#b91c1c"]
BENCHMARK_COLORS = ["#e08600", "#92400e"]
BASELINE_COLORS = ["#8a94a6", "#5b8fa8", "#b9a58c"]
NEXT_COLOR = "#7c3aed"
# More models than this crowd a chart; the legend turns the others on.
SHOWN_AT_FIRST = 3


@dataclass
class Chart:
    """A figure for each combination of the `choices`, a list of options by its label.

    A figure is {"data": traces}, with "layout" to add to the chart's, "x" for the traces that have none, and "note".
    A trace takes what it lacks from the one of the `styles` that it is `like`. With `names`, one for each option of the
    only choice, the options can be searched.
    """

    layout: Json
    choices: dict[str, list[str]] = field(default_factory=dict)
    figures: dict[str, Json] = field(default_factory=dict)
    styles: list[Json] = field(default_factory=list)
    names: list[str] = field(default_factory=list)

    def add(self, figure: Json, *chosen: int) -> "Chart":
        self.figures[",".join(map(str, chosen))] = figure | {"data": [self._shared(trace) for trace in figure["data"]]}
        return self

    def _shared(self, trace: Json) -> Json:
        """The trace's lists, and a pointer to the rest, which a thousand figures may have in common."""
        lists = {key: value for key, value in trace.items() if isinstance(value, list)}
        style = {key: value for key, value in trace.items() if key not in lists}
        if style not in self.styles:
            self.styles.append(style)
        return lists | {"like": self.styles.index(style)}


def text(value: object, width: int = 200) -> str:
    """A user's text for a label. plotly reads a subset of HTML there, and decodes these entities."""
    whole = str(value)
    short = whole if len(whole) <= width else f"{whole[: width // 2]}…{whole[-(width // 2 - 1) :]}"
    return html.escape(short, quote=False)


def line(name: str, color: str, y: Sequence[float | None], *, dash: str = "solid", **more: Any) -> Json:
    """Marks each point where they are few, or where one has no neighbour to be joined to."""
    padded = [None, *y, None]
    has_lone_point = any(
        a is None and b is not None and c is None for a, b, c in zip(padded, y, padded[2:], strict=False)
    )
    return {
        "type": "scatter",
        "mode": "lines+markers" if len(y) <= 70 or has_lone_point else "lines",
        "name": text(name, 40),
        "y": y,
        "line": {"color": color, "width": 2 if len(y) <= 200 else 1.2, "dash": dash},
        "marker": {"size": 5 if len(y) <= 200 else 3},
        "hovertemplate": "%{y:,.15~g}",
    } | more


def bars(name: str, color: str | list[str], x: Sequence[float | None], labels: Sequence[str], **more: Any) -> Json:
    """Horizontal bars, one for each of `bar_rows`, labelled with our own formatted numbers."""
    return {
        "type": "bar",
        "orientation": "h",
        "name": text(name, 40),
        "x": x,
        "y": list(range(len(x))),
        "text": labels,
        "textposition": "outside",
        "cliponaxis": False,
        "constraintext": "none",
        "marker": {"color": color},
        "hoverinfo": "skip",
    } | more


def bar_rows(labels: Sequence[str], bars_per_row: int = 1) -> Json:
    """The layout for `bars`. Rows are numbered, as two labels may shorten to the same text."""
    return {
        "height": 70 + len(labels) * (16 + 17 * bars_per_row),
        "margin": {"l": 8, "t": 8, "b": 8},
        "bargap": 0.3,
        "yaxis": {
            "tickvals": list(range(len(labels))),
            "ticktext": labels,
            "range": [len(labels) - 0.5, -0.5],
            "ticklabelstandoff": 8,
            "showgrid": False,
            "zeroline": False,
        },
    }


def score_axis(is_share: bool) -> Json:
    return {"rangemode": "tozero", "tickformat": ",~%" if is_share else ""}


def few_ticks(values: Sequence[Any], labels: Sequence[str]) -> Json:
    """Labels for up to three evenly spaced `values` of an axis, the last among them."""
    step = -math.ceil(len(values) / 3)
    return {"tickvals": values[::step], "ticktext": labels[::step], "showgrid": False}


def rounded(values: Iterable[float | None], like: Sequence[float]) -> list[float | None]:
    """Seven significant digits, and more where the values in `like` differ only in their last ones."""
    spread, size = max(like) - min(like), max(map(abs, like))
    digits = 7 + max(0, int(math.log10(size / spread))) if spread else 15
    kept = [None if value is None else float(f"{value:.{digits}g}") for value in values]
    return [int(value) if value is not None and value.is_integer() and abs(value) < 1e15 else value for value in kept]
