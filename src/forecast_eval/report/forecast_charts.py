"""The charts of a forecast dataset."""

from itertools import cycle

from forecast_eval.report import figures
from forecast_eval.report.figures import Chart, Json, bar_rows, bars, line, rounded, score_axis, text
from forecast_eval.report.formats import count, moment, plural, ratio, score
from forecast_eval.report.project import Row
from forecast_eval.report.results import Dataset, grouped

# Periods of history to show before the first prediction, unless more than this many were predicted.
RUN_UP = 36
# More models than this crowd a chart; the legend turns the others on.
SHOWN_AT_FIRST = 3


def forecast_charts(dataset: Dataset) -> dict[str, Chart]:
    """The charts that have something to show."""
    scored = [row for row in dataset["leaderboard"] if row["slot"] and row["n"]]
    if not scored:
        return {}
    drawn = _styled(scored)
    charts = {
        "series": _series(dataset, drawn),
        "baseline": _against("baseline", drawn),
        "benchmark": _against("benchmark", drawn),
        "bias": _bias(drawn),
        "horizons": _along("horizon", dataset["horizons"], drawn),
        "folds": _along("fold", dataset["folds"], drawn),
        "segments": _segments(dataset["segments"], drawn),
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


def _series(dataset: Dataset, drawn: list[Row]) -> Chart:
    metric = drawn[0]["metric"]
    points, coming = grouped(dataset["points"], "series_id"), grouped(dataset["next"], "series_id")
    listed = [series for series in dataset["series"] if series["series_id"] in points]
    options = [f"{count(row['place'])}. {row['series_id']} ({metric} {score(row['error'], metric)})" for row in listed]
    layout = {
        "height": 380,
        "hovermode": "x unified",
        "dragmode": "zoom",
        "xaxis": {"type": "date", "fixedrange": False},
    }
    chart = Chart(layout, {"Series": options})
    for index, series in enumerate(listed):
        rows = points[series["series_id"]]
        predicted_at = [i for i, row in enumerate(rows) if row["predicted_1"] is not None] or [0]
        rows = rows[max(0, predicted_at[0] - max(RUN_UP, len(predicted_at))) :]
        actuals = [row["actual"] for row in rows]

        traces = [line("actual", figures.INK, rounded(actuals, actuals))]
        for position, model in enumerate(drawn):
            predicted = [row[f"predicted_{model['slot']}"] for row in rows]
            if any(value is not None for value in predicted):
                trace = line(model["model"], model["color"], rounded(predicted, actuals), dash=model["dash"])
                trace["customdata"] = [row[f"horizon_{model['slot']}"] for row in rows]
                trace["hovertemplate"] += " (horizon %{customdata})"
                trace["visible"] = position < SHOWN_AT_FIRST or "legendonly"
                traces.append(trace)
        next_rows = coming.get(series["series_id"], [])
        traces += _coming(next_rows, actuals)

        notes = []
        if len(rows) < series["n_actuals"]:
            notes.append(f"Shows {count(len(rows))} of this series' {count(series['n_actuals'])} periods.")
        if next_rows and len(next_rows) < next_rows[0]["n_total"]:
            notes.append(f"Shows the first {count(len(next_rows))} of {count(next_rows[0]['n_total'])} coming periods.")
        chart.add({"x": [moment(row["period"]) for row in rows], "data": traces, "note": " ".join(notes)}, index)
    return chart


def _coming(rows: list[Row], actuals: list[float]) -> list[Json]:
    """The champion's coming predictions, with their interval: whiskers if they are few, otherwise a band."""
    if not rows:
        return []
    x = [moment(row["period"]) for row in rows]
    predicted, low, high = (
        rounded([row[name] for row in rows], actuals) for name in ("predicted", "lower_80", "upper_80")
    )
    trace = line(f"next: {rows[0]['model']}", figures.NEXT_COLOR, predicted, x=x)
    if len(rows) <= 12:
        reach = [None if row["upper_80"] is None else row["upper_80"] - row["predicted"] for row in rows]
        return [trace | {"error_y": {"array": reach, "color": figures.NEXT_COLOR, "thickness": 1, "width": 3}}]
    known = [i for i, value in enumerate(low) if value is not None]
    band = {
        "type": "scatter",
        "mode": "none",
        "name": "80% interval",
        "x": [x[i] for i in known + known[::-1]],
        "y": [high[i] for i in known] + [low[i] for i in reversed(known)],
        "fill": "toself",
        "fillcolor": figures.NEXT_COLOR + "22",
        "hoverinfo": "skip",
    }
    return [band, trace] if known else [trace]


def _against(role: str, drawn: list[Row]) -> Chart:
    """Each model beside its baseline or benchmark, both on the rows that they share."""
    metric = drawn[0]["metric"]
    rows = [row for row in drawn if row[f"{role}_error"] is not None]
    labels = [f"{text(row['model'], 26)}<br>vs {text(row[f'{role}_model'], 22)}" for row in rows]
    chart = Chart(bar_rows(labels, 2) | {"xaxis": score_axis(metric), "showlegend": False})
    if rows:
        own, other = ([row[name] for row in rows] for name in (f"error_on_{role}_rows", f"{role}_error"))
        color = (figures.BASELINE_COLORS if role == "baseline" else figures.BENCHMARK_COLORS)[0]
        traces = [
            bars("model", [row["color"] for row in rows], own, [score(value, metric) for value in own]),
            bars(role, color, other, [score(value, metric) for value in other]),
        ]
        chart.add({"data": traces})
    return chart


def _bias(drawn: list[Row]) -> Chart:
    rows = [row for row in drawn if row["bias_ratio"] is not None]
    chart = Chart(bar_rows([text(row["model"], 26) for row in rows]) | {"showlegend": False})
    if rows:
        # The bars start at 1, and the axis leaves room on both sides for their labels.
        lengths = [row["bias_ratio"] - 1 for row in rows]
        reach = 2 * max(0.02, *map(abs, lengths))
        chart.layout["xaxis"] = {"range": [1 - reach, 1 + reach]}
        labels = [ratio(row["bias_ratio"]) for row in rows]
        chart.add({"data": [bars("bias", [row["color"] for row in rows], lengths, labels, base=1)]})
    return chart


def _along(column: str, rows: list[Row], drawn: list[Row]) -> Chart:
    """Error by horizon or by fold, where there is more than one."""
    metric = drawn[0]["metric"]
    steps = sorted({row[column] for row in rows})
    xaxis = {"title": {"text": column}, "tickformat": "d", "showgrid": False} | (
        {"tickvals": steps} if len(steps) < 13 else {}
    )
    chart = Chart({"height": 280, "hovermode": "x unified", "xaxis": xaxis, "yaxis": score_axis(metric)})
    if len(steps) < 2:
        return chart
    scores = {(row["model"], row[column]): row for row in rows}
    traces = []
    for position, model in enumerate(drawn):
        own = [scores.get((model["model"], step)) for step in steps]
        hovers = [f"{score(row['error'], metric)} on {plural(row['n'], 'row')}" if row else "" for row in own]
        errors = [row["error"] if row else None for row in own]
        traces.append(
            line(model["model"], model["color"], errors, dash=model["dash"], text=hovers, hovertemplate="%{text}")
        )
        traces[-1]["visible"] = position < SHOWN_AT_FIRST or len(steps) <= 12 or "legendonly"
    note = ""
    if column == "horizon" and rows[0]["last_step"] > steps[-1]:
        note = f"Horizons past {count(steps[-1])}, up to {count(rows[0]['last_step'])}, are left out."
    if column == "fold" and rows[0]["last_step"] < steps[0]:
        note = f"Folds before {count(steps[0])} are left out."
    return chart.add({"x": steps, "data": traces, "note": note})


def _segments(rows: list[Row], drawn: list[Row]) -> Chart:
    metric = drawn[0]["metric"]
    segments = grouped(rows, "segment")
    chart = Chart({"xaxis": score_axis(metric)}, {"Segment": list(segments)})
    for index, scores in enumerate(segments.values()):
        values = list(grouped(scores, "segment_value"))
        errors = {(row["model"], row["segment_value"]): row["error"] for row in scores}
        traces = []
        for model in drawn[:SHOWN_AT_FIRST]:
            own = [errors.get((model["model"], value)) for value in values]
            traces.append(bars(model["model"], model["color"], own, [score(error, metric) for error in own]))
        n_total = scores[0]["n_total"]
        note = f"The {len(values)} largest of {count(n_total)} values, by actuals." if n_total > len(values) else ""
        layout = bar_rows([text(value, 22) for value in values], len(traces))
        chart.add({"data": traces, "layout": layout, "note": note}, index)
    return chart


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
