"""The charts of a forecast dataset."""

import calendar
from collections.abc import Sequence
from itertools import cycle
from typing import Any

from forecast_eval.report import figures
from forecast_eval.report.figures import SHOWN_AT_FIRST, Chart, Json, bar_rows, bars, few_ticks, line, score_axis, text
from forecast_eval.report.formats import bias, count, moment, plural, score, span, words
from forecast_eval.report.project import Row
from forecast_eval.report.results import Dataset, grouped
from forecast_eval.report.series_chart import series_chart

WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


def forecast_charts(dataset: Dataset, has_clock: bool) -> dict[str, Chart]:
    """The charts that have something to show."""
    scored = [row for row in dataset["leaderboard"] if row["slot"] and row["n"]]
    if not scored:
        return {}
    drawn, times = _styled(scored), grouped(dataset["times"], "segment")
    charts = {
        "series": series_chart(dataset, drawn, has_clock),
        "baseline": _against("baseline", drawn),
        "benchmark": _against("benchmark", drawn),
        "horizons": _horizons(dataset["horizons"], drawn),
        "folds": _folds(dataset["folds"], drawn, has_clock),
        "history": _history(dataset["history"], drawn),
        "segments": _segments(dataset["segments"], drawn),
        "week": _week(times.pop("weekday_time", []), drawn[0]),
        "times": _times(times, drawn),
        "calibration": _calibration(dataset["calibration"], drawn),
    }
    return {name: chart for name, chart in charts.items() if chart.figures}


def _styled(models: list[Row]) -> list[Row]:
    """A colour and a dash by role. The lead always looks like a model."""
    colors = {
        "model": cycle(figures.MODEL_COLORS),
        "benchmark": cycle(figures.BENCHMARK_COLORS),
        "baseline": cycle(figures.BASELINE_COLORS),
    }
    lead, *others = models
    looks = [(lead, "model"), *((model, model["role"]) for model in others)]
    return [
        model | {"color": next(colors[role]), "dash": "dot" if role == "baseline" else "solid"} for model, role in looks
    ]


def _against(role: str, drawn: list[Row]) -> Chart:
    """Each model beside its baseline or benchmark, both on the rows that they share."""
    is_share = drawn[0]["is_share"]
    rows = [row for row in drawn if row[f"{role}_error"] is not None]
    labels = [f"{text(row['model'], 26)}<br>vs {text(row[f'{role}_model'], 22)}" for row in rows]
    chart = Chart(bar_rows(labels, 2) | {"xaxis": score_axis(is_share), "showlegend": False})
    if rows:
        own, other = ([row[name] for row in rows] for name in (f"error_on_{role}_rows", f"{role}_error"))
        color = (figures.BASELINE_COLORS if role == "baseline" else figures.BENCHMARK_COLORS)[0]
        traces = [
            bars("model", [row["color"] for row in rows], own, [score(value, is_share) for value in own]),
            bars(role, color, other, [score(value, is_share) for value in other]),
        ]
        chart.add({"data": traces})
    return chart


def _error_lines(rows: list[Row], column: str, steps: Sequence[Any], drawn: list[Row]) -> list[Json]:
    """Each model's error at the `steps`, which are values of `column`."""
    scores = {(row["model"], row[column]): row for row in rows}
    traces = []
    for position, model in enumerate(drawn):
        own = [scores.get((model["model"], step)) for step in steps]
        hovers = [
            f"{score(row['error'], model['is_share'])} on {plural(row['n'], 'row')}" if row else "" for row in own
        ]
        errors = [row["error"] if row else None for row in own]
        trace = line(model["model"], model["color"], errors, dash=model["dash"], text=hovers, hovertemplate="%{text}")
        traces.append(trace | {"visible": position < SHOWN_AT_FIRST or len(steps) <= 12 or "legendonly"})
    return traces


def _error_layout(drawn: list[Row], **xaxis: Any) -> Json:
    yaxis = score_axis(drawn[0]["is_share"])
    return {"height": 280, "hovermode": "x unified", "showlegend": True, "xaxis": xaxis, "yaxis": yaxis}


def _horizons(rows: list[Row], drawn: list[Row]) -> Chart:
    steps = sorted({row["horizon"] for row in rows})
    ticks = {"tickvals": steps} if len(steps) < 13 else {}
    chart = Chart(_error_layout(drawn, title={"text": "periods ahead"}, tickformat="d", showgrid=False, **ticks))
    if len(steps) < 2:
        return chart
    last = rows[0]["last_step"]
    note = f"Horizons past {count(steps[-1])}, up to {count(last)}, are left out." if last > steps[-1] else ""
    return chart.add({"x": steps, "data": _error_lines(rows, "horizon", steps, drawn), "note": note})


def _folds(rows: list[Row], drawn: list[Row], has_clock: bool) -> Chart:
    """Folds stand side by side, as two may begin on one date."""
    folds = {row["fold"]: row for row in sorted(rows, key=lambda row: row["fold"])}
    if len(folds) < 2:
        return Chart({})
    x = [f"Fold {fold}: {span(row['test_start'], row['test_end'], has_clock)}" for fold, row in folds.items()]
    ticks = few_ticks(x, [moment(row["test_start"]) for row in folds.values()])
    chart = Chart(_error_layout(drawn, type="category", title={"text": "first period tested"}, **ticks))
    note = f"Folds before {count(min(folds))} are left out." if rows[0]["last_step"] < min(folds) else ""
    return chart.add({"x": x, "data": _error_lines(rows, "fold", list(folds), drawn), "note": note})


def _history(rows: list[Row], drawn: list[Row]) -> Chart:
    runs = sorted({row["built_at"] for row in rows})
    chart = Chart(_error_layout(drawn, type="date", title={"text": "built, in UTC"}))
    if len(runs) < 2:
        return chart
    note = f"The newest {len(runs)} runs." if any(row["n_total"] > len(runs) for row in rows) else ""
    x = [run.isoformat() for run in runs]
    return chart.add({"x": x, "data": _error_lines(rows, "built_at", runs, drawn), "note": note})


def _segments(rows: list[Row], drawn: list[Row]) -> Chart:
    is_share = drawn[0]["is_share"]
    segments = grouped(rows, "segment")
    chart = Chart({"xaxis": score_axis(is_share), "showlegend": True}, {"Segment": list(segments)})
    for index, scores in enumerate(segments.values()):
        values = list(grouped(scores, "segment_value"))
        by_value = {(row["model"], row["segment_value"]): row for row in scores}
        traces = []
        present = [model for model in drawn if model["model"] in grouped(scores, "model")]
        for model in present[: SHOWN_AT_FIRST if len(values) <= 6 else 2]:
            own = [by_value.get((model["model"], value)) for value in values]
            labels = [
                "" if not row else "undefined" if row["error"] is None else score(row["error"], is_share) for row in own
            ]
            lengths = [row["error"] or 0 if row else None for row in own]
            traces.append(bars(model["model"], model["color"], lengths, labels))
        n_total = scores[0]["n_total"]
        note = f"The worst and the largest values, {len(values)} of {count(n_total)}." if n_total > len(values) else ""
        layout = bar_rows([text(value, 22) for value in values], len(traces))
        chart.add({"data": traces, "layout": layout, "note": note}, index)
    return chart


def _times(segments: dict[str, list[Row]], drawn: list[Row]) -> Chart:
    """Error by weekday, time of day and month of the year, each in its own order."""
    names = {day: day[:3].title() for day in WEEKDAYS} | {f"{m:02}": calendar.month_abbr[m] for m in range(1, 13)}
    chart = Chart(_error_layout(drawn, type="category", nticks=12), {"By": list(map(words, segments))})
    for index, (segment, rows) in enumerate(segments.items()):
        values = sorted(grouped(rows, "segment_value"), key=WEEKDAYS.index if segment == "weekday" else str)
        x = [names.get(value, value) for value in values]
        chart.add({"x": x, "data": _error_lines(rows, "segment_value", values, drawn)}, index)
    return chart


def _week(rows: list[Row], lead: Row) -> Chart:
    """The lead's bias and error in each weekday and time of day."""
    axes = {
        "xaxis": {"type": "category", "nticks": 12, "showgrid": False},
        "yaxis": {"autorange": "reversed", "showgrid": False},
    }
    chart = Chart({"height": 280} | axes, {"Show": ["Bias", lead["metric"]]})
    cells = {tuple(row["segment_value"].split(" ")): row for row in rows}
    if not cells:
        return chart
    days, clock = sorted({day for day, _ in cells}, key=WEEKDAYS.index), sorted({time for _, time in cells})
    grid = [[cells.get((day, time), {}) for time in clock] for day in days]
    heatmap = {"type": "heatmap", "x": clock, "y": [day[:3].title() for day in days], "ygap": 2, "hoverongaps": False}
    heatmap["hovertemplate"] = "%{y} %{x}: %{text}<extra></extra>"
    scale = {"thickness": 10, "outlinewidth": 0}

    biases = [[cell.get("bias_ratio") for cell in day] for day in grid]
    ticks = {"tickvals": [0.7, 1, 1.3], "ticktext": ["30%+ under", "none", "30%+ over"]}
    of_bias = {"z": biases, "text": [list(map(bias, day)) for day in biases], "zmin": 0.7, "zmax": 1.3}
    of_bias |= {"colorscale": [[0, "#b42331"], [0.5, "#f4f6fa"], [1, "#2563eb"]], "colorbar": scale | ticks}
    errors = [[cell.get("error") for cell in day] for day in grid]
    of_error = {"z": errors, "text": [[score(error, lead["is_share"]) for error in day] for day in errors]}
    of_error["colorscale"] = [[0, "#f4f6fa"], [1, figures.INK]]
    of_error["colorbar"] = scale | {"tickformat": score_axis(lead["is_share"])["tickformat"]}
    return chart.add({"data": [heatmap | of_bias]}, 0).add({"data": [heatmap | of_error]}, 1)


def _calibration(rows: list[Row], drawn: list[Row]) -> Chart:
    axis = {"range": [-0.02, 1.02], "tickformat": ".0%", "hoverformat": ".1~%"}
    chart = Chart(
        {
            "height": 300,
            "xaxis": axis | {"title": {"text": "quantile level"}},
            "yaxis": axis | {"title": {"text": "actuals at or below"}},
        }
    )
    models = grouped(rows, "model")
    if not models:
        return chart
    colors = {model["model"]: model["color"] for model in drawn}
    spare = cycle([color for color in figures.MODEL_COLORS if color not in colors.values()] or [figures.INK])
    shown = sorted(models, key=lambda model: model not in colors)[: len(figures.MODEL_COLORS)]
    traces = [line("perfect", figures.BASELINE_COLORS[0], [0, 1], dash="dot", x=[0, 1], mode="lines", hoverinfo="skip")]
    for model in shown:
        levels, shares = ([row[name] for row in models[model]] for name in ("quantile_level", "observed_share"))
        traces.append(line(model, colors.get(model) or next(spare), shares, x=levels, hovertemplate="%{y} at %{x}"))
    note = f"{len(shown)} of {count(len(models))} models." if len(models) > len(shown) else ""
    return chart.add({"data": traces, "note": note})
