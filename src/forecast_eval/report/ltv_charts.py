"""The chart of an LTV dataset."""

from itertools import groupby

from forecast_eval.report.figures import INK, MODEL_COLORS, Chart, line, rounded
from forecast_eval.report.formats import count, moment
from forecast_eval.report.results import Dataset, grouped

CHOICES = {"Model": "model", "Revenue type": "revenue_type", "Horizon": "horizon"}


def ltv_charts(dataset: Dataset) -> dict[str, Chart]:
    """Actual against predicted over install dates, unless no scheme has a date or a month."""
    if not dataset["points"]:
        return {}
    errors = sorted(dataset["errors"], key=lambda row: row["horizon_days"])
    chart = Chart(
        {
            "height": 340,
            "hovermode": "x unified",
            "dragmode": "zoom",
            "xaxis": {"type": "date", "fixedrange": False},
            "yaxis": {"rangemode": "tozero"},
        },
        {label: list(grouped(errors, column)) for label, column in CHOICES.items()},
    )
    for key, newest_first in groupby(dataset["points"], key=lambda row: [row[column] for column in CHOICES.values()]):
        rows = list(newest_first)[::-1]
        actuals = [row["actual"] for row in rows]
        traces = [
            line("actual", INK, rounded(actuals, actuals)),
            line("predicted", MODEL_COLORS[0], rounded([row["predicted"] for row in rows], actuals)),
        ]
        unit = "install date" if rows[0]["n_dated"] else "install month"
        note = f"One point per {unit}."
        if rows[0]["n_total"] > len(rows):
            note += f" Shows the newest {count(len(rows))} of {count(rows[0]['n_total'])}."
        chosen = [options.index(value) for options, value in zip(chart.choices.values(), key, strict=True)]
        chart.add({"x": [moment(row["installed_on"]) for row in rows], "data": traces, "note": note}, *chosen)
    return {"installs": chart}
