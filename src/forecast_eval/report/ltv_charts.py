"""The charts of an LTV dataset."""

from collections.abc import Callable

from forecast_eval.report.figures import (
    BASELINE_COLORS,
    INK,
    MODEL_COLORS,
    Chart,
    Json,
    line,
    rounded,
    score_axis,
    text,
)
from forecast_eval.report.formats import count, moment, ratio
from forecast_eval.report.project import Row
from forecast_eval.report.results import Dataset, grouped

LABELS = {"model": "Model", "revenue_type": "Revenue type", "horizon": "Horizon", "install_period": "By"}


def ltv_charts(dataset: Dataset) -> dict[str, Chart]:
    """The charts that have something to show."""
    errors = dataset["errors"]
    colors = dict(zip(grouped(errors, "model"), MODEL_COLORS, strict=False))
    options = {
        "model": list(colors),
        "revenue_type": list(grouped(errors, "revenue_type")),
        "horizon": list(grouped(sorted(errors, key=lambda row: row["horizon_days"]), "horizon")),
        "install_period": ["month", "week"],
    }

    def chart(
        query: str, columns: list[str], layout: Json, figure: Callable[[list[Row], dict[str, str]], Json]
    ) -> Chart:
        """A figure of the query's rows for each combination of the `columns`."""
        choices = {
            column: [value for value in options[column] if value in grouped(dataset[query], column)]
            for column in columns
        }
        result = Chart(layout, {LABELS[column]: values for column, values in choices.items()})
        for rows in grouped(dataset[query], *columns).values():
            if all(rows[0][column] in values for column, values in choices.items()):
                result.add(figure(rows, colors), *(values.index(rows[0][column]) for column, values in choices.items()))
        return result

    dates = {"hovermode": "x unified", "xaxis": {"type": "date", "hoverformat": "%Y-%m-%d"}}
    amounts = dates | {"height": 340, "dragmode": "zoom", "yaxis": {"rangemode": "tozero"}}
    amounts["xaxis"] = {"type": "date", "hoverformat": "%Y-%m-%d", "fixedrange": False}
    shares = dates | {"height": 280, "yaxis": score_axis(is_share=True)}
    deciles = {"height": 340, "xaxis": {"title": {"text": "predicted"}}, "yaxis": {"title": {"text": "earned"}}}
    charts = {
        "installs": chart("points", ["model", "revenue_type", "horizon"], amounts, _installs),
        "drift": chart("drift", ["revenue_type", "horizon", "install_period"], shares, _drift),
        "calibration": chart("calibration", ["revenue_type", "horizon"], deciles, _calibration),
    }
    if len(grouped(dataset["history"], "built_at")) > 1:
        charts["history"] = chart("history", ["horizon"], shares | {"xaxis": {"type": "date"}}, _history)
    return {name: chart for name, chart in charts.items() if chart.figures}


def _installs(newest_first: list[Row], colors: dict[str, str]) -> Json:
    rows = newest_first[::-1]
    actuals = [row["actual"] for row in rows]
    predicted = rounded([row["predicted"] for row in rows], actuals)
    traces = [line("actual", INK, rounded(actuals, actuals)), line("predicted", colors[rows[0]["model"]], predicted)]
    note = f"One point per install {'date' if rows[0]['n_dated'] else 'month'}.{_cut(rows)}"
    return {"x": [moment(row["installed_on"]) for row in rows], "data": traces, "note": note}


def _drift(rows: list[Row], colors: dict[str, str]) -> Json:
    return _wape_over("period_start", rows, colors)


def _history(rows: list[Row], colors: dict[str, str]) -> Json:
    return _wape_over("built_at", rows, colors)


def _wape_over(column: str, rows: list[Row], colors: dict[str, str]) -> Json:
    models = grouped(rows, "model")
    traces = []
    for model in filter(models.__contains__, colors):
        own = models[model][::-1]
        errors = [row["wape"] and round(row["wape"], 6) for row in own]
        traces.append(
            line(model, colors[model], errors, x=[row[column].isoformat() for row in own], hovertemplate="%{y:,.1%}")
        )
    note = f"In the scheme {rows[0]['scheme']}.{_cut(max(models.values(), key=len))}"
    return {"data": traces, "layout": {"showlegend": True}, "note": note}


def _calibration(rows: list[Row], colors: dict[str, str]) -> Json:
    means = [row[name] for row in rows for name in ("mean_predicted", "mean_actual")]
    ends = [min(0, *means), max(means)]
    traces = [line("perfect", BASELINE_COLORS[0], ends, dash="dot", x=ends, mode="lines", hoverinfo="skip")]
    for model, own in grouped(rows, "model").items():
        predicted, actual = (rounded([row[name] for row in own], means) for name in ("mean_predicted", "mean_actual"))
        trace = line(model, colors[model], actual, x=predicted, hovertemplate="%{x:,.2f} earned %{y:,.2f}")
        traces.append(trace | {"name": f"{text(model, 30)} (Gini {ratio(own[0]['normalized_gini'])})"})
    return {"data": traces}


def _cut(rows: list[Row]) -> str:
    n_total = rows[0]["n_total"]
    return f" Shows the newest {count(len(rows))} of {count(n_total)}." if n_total > len(rows) else ""
