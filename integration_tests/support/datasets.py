"""Short ways to load a dataset's tables and write its settings."""

import pandas as pd

START = pd.Timestamp("2024-01-01")


def days(count, start=START):
    return pd.date_range(start, periods=count)


def day(number):
    """The date of a daily series' value, counted from 0."""
    return START + pd.Timedelta(days=number)


def dataset(project, name, actuals, predictions=None, *, actual_keys=None, prediction_keys=None, **settings):
    """Settings for tables with the columns ds and y, and ds and yhat.

    The other columns are mapped if present: id for the series, and model, made_at, cutoff or horizon. The defaults
    are daily data and a model `m` that predicts one period ahead.
    """
    columns = set(getattr(actuals, "columns", []))
    result = {"frequency": "day", "series": ["id"] if "id" in columns else []}
    result["actuals"] = project.load(f"{name}_actuals", actuals) | {"period": "ds", "value": "y"} | (actual_keys or {})
    if predictions is not None:
        result["predictions"] = [predicted(project, f"{name}_predictions", predictions, **(prediction_keys or {}))]
    return result | settings


def predicted(project, table, predictions, **keys):
    """The settings of one predictions table. A key set to None is left out."""
    columns = set(getattr(predictions, "columns", []))
    timing = {key: key for key in ("made_at", "cutoff", "horizon") if key in columns} or {"horizon": 1}
    naming = {"model": "model"} if "model" in columns else {"name": "m"}
    settings = project.load(table, predictions) | {"period": "ds", "value": "yhat"} | timing | naming | keys
    return {key: value for key, value in settings.items() if value is not None}


def daily(project, name, actuals, predictions, **settings):
    """One daily series from START; the predictions are for its last days."""
    dates = days(len(actuals))
    return dataset(
        project,
        name,
        pd.DataFrame({"ds": dates, "y": actuals}),
        pd.DataFrame({"ds": dates[-len(predictions) :], "yhat": predictions}),
        **settings,
    )


def long_frame(series, dates=days):
    """Series, given as id: values, as a table of id, ds and y."""
    return pd.concat([pd.DataFrame({"id": key, "ds": dates(len(y)), "y": y}) for key, y in series.items()])


def audit(project, name, input="predictions"):
    """The counts of a dataset's input, by status."""
    rows = project.table("forecast_input_audit", dataset=name, input=input)
    return dict(zip(rows.status, rows.n_rows, strict=True))
