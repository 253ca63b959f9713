"""The chart of a forecast dataset's series: actuals, predictions and what comes next."""

from forecast_eval.report.figures import INK, NEXT_COLOR, SHOWN_AT_FIRST, Chart, Json, line, rounded
from forecast_eval.report.formats import bias, count, moment, number, score
from forecast_eval.report.project import Row
from forecast_eval.report.results import Dataset, grouped

# Periods of history to show before the first prediction, unless more than this many were predicted.
RUN_UP = 36


def series_chart(dataset: Dataset, drawn: list[Row], has_clock: bool) -> Chart:
    points, coming = grouped(dataset["points"], "series_id"), grouped(dataset["next"], "series_id")
    listed = [series for series in dataset["series"] if series["series_id"] in points]
    options = [f"{count(row['place'])}. {row['series_id']} ({_error(row, drawn[0])})" for row in listed]
    xaxis = {"type": "date", "fixedrange": False, "hoverformat": "%a %Y-%m-%d %H:%M" if has_clock else "%Y-%m-%d"}
    layout = {"height": 380, "hovermode": "x unified", "dragmode": "zoom", "xaxis": xaxis}
    chart = Chart(layout, {"Series": options}, names=[row["series_id"] for row in listed])
    for index, series in enumerate(listed):
        rows = points[series["series_id"]]
        predicted_at = [i for i, row in enumerate(rows) if row["predicted_1"] is not None] or [0]
        rows = rows[max(0, predicted_at[0] - max(RUN_UP, len(predicted_at))) :]
        next_rows = coming.get(series["series_id"], [])
        actuals = [row["actual"] for row in rows]

        traces = [line("actual", INK, rounded(actuals, actuals)), *_predictions(rows, drawn, actuals)]
        traces += _coming(next_rows, actuals, has_clock)
        x = [moment(row["period"], has_clock) for row in rows]
        chart.add({"x": x, "data": traces, "note": _facts(series, len(rows), next_rows, has_clock)}, index)
    return chart


def _error(series: Row, lead: Row) -> str:
    if series["undefined_place"] and not series["sum_abs_actual"]:
        return "predicted, but all actuals are 0"
    return f"{lead['metric']} {score(series['error'], lead['is_share'])}"


def _facts(series: Row, n_shown: int, next_rows: list[Row], has_clock: bool) -> str:
    facts = []
    if series["finding"]:
        facts.append(f"Lately: {series['finding']}.")
    if series["bias_ratio"] is not None:
        facts.append(f"Bias: {bias(series['bias_ratio'])}.")
    if series["champion"]:
        facts.append(f"Champion: {series['champion']}.")
    if next_rows:
        first = next_rows[0]
        beside = (
            "" if first["benchmark"] is None else f", against {first['benchmark_model']}'s {number(first['benchmark'])}"
        )
        facts.append(
            f"Next, for {moment(first['period'], has_clock)}: {number(first['predicted'])} by {first['model']}{beside}."
        )
    if n_shown < (series["n_actuals"] or 0):
        facts.append(f"Shows {count(n_shown)} of {count(series['n_actuals'])} periods.")
    if next_rows and len(next_rows) < next_rows[0]["n_total"]:
        facts.append(f"Shows the first {count(len(next_rows))} of {count(next_rows[0]['n_total'])} coming periods.")
    return " ".join(facts)


def _predictions(rows: list[Row], drawn: list[Row], actuals: list[float]) -> list[Json]:
    traces = []
    for position, model in enumerate(drawn):
        predicted = [row[f"predicted_{model['slot']}"] for row in rows]
        if any(value is not None for value in predicted):
            trace = line(model["model"], model["color"], rounded(predicted, actuals), dash=model["dash"])
            trace["customdata"] = [row[f"horizon_{model['slot']}"] or 0 for row in rows]
            trace["hovertemplate"] += " (horizon %{customdata})"
            trace["visible"] = position < SHOWN_AT_FIRST or "legendonly"
            traces.append(trace)
    return traces


def _coming(rows: list[Row], actuals: list[float], has_clock: bool) -> list[Json]:
    """The champion's coming predictions, with their interval: whiskers if they are few, otherwise a band."""
    if not rows:
        return []
    x = [moment(row["period"], has_clock) for row in rows]
    predicted, low, high = (
        rounded([row[name] for row in rows], actuals) for name in ("predicted", "lower_80", "upper_80")
    )
    trace = line(f"next: {rows[0]['model']}", NEXT_COLOR, predicted, x=x)
    known = [i for i, value in enumerate(low) if value is not None]
    if not known:
        return [trace]
    interval: Json = {"type": "scatter", "name": "80% interval", "hoverinfo": "skip"}
    if len(rows) <= 12:
        interval |= {"mode": "lines", "line": {"color": NEXT_COLOR + "44", "width": 6}}
        interval["x"] = [value for i in known for value in (x[i], x[i], None)]
        interval["y"] = [value for i in known for value in (low[i], high[i], None)]
    else:
        interval |= {"mode": "none", "fill": "toself", "fillcolor": NEXT_COLOR + "22"}
        interval["x"] = [x[i] for i in known + known[::-1]]
        interval["y"] = [high[i] for i in known] + [low[i] for i in reversed(known)]
    return [interval, trace]
