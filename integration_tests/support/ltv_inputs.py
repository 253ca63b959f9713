"""Settings for LTV datasets over frames with the columns of ltv_reference."""

import pandas as pd


def installs_of(*rows, dimensions=()):
    return pd.DataFrame(rows, columns=["id", "install_date", *dimensions])


def revenue_of(*rows):
    return pd.DataFrame(rows, columns=["id", "date", "value", "revenue_type"][: len(rows[0])])


def predictions_of(*rows, others=()):
    return pd.DataFrame(rows, columns=["id", "horizon", "value", *others])


def same_names(frame, *keys):
    return {key: key for key in keys if key in frame}


def as_export(installs, revenue, predictions, horizons, complete_through):
    """The same data with a row per install and revenue type, and columns per horizon."""
    events = revenue[revenue.date.dt.normalize() <= complete_through].merge(installs[["id", "install_date"]])
    age = (events.date.dt.normalize() - events.install_date).dt.days
    rows = installs.merge(revenue[["revenue_type"]].drop_duplicates(), how="cross").set_index(["id", "revenue_type"])
    for name, n in (horizons | {"8d": 8}).items():
        rows[f"ltv_{name}"] = events[age.between(0, n - 1)].groupby(["id", "revenue_type"]).value.sum()
    for (model, horizon), values in predictions.groupby(["model", "horizon"]):
        rows[f"{model}_{horizon}"] = values.set_index(["id", "revenue_type"]).value
    return rows.reset_index()


def events_dataset(project, name, installs, revenue, predictions, **settings):
    """Loads the three frames and maps each of their columns to the setting of the same name."""
    dimensions = [column for column in installs if column not in ("id", "install_date", "project", "cost")]
    return {
        "complete_through": "2024-12-31",
        "installs": project.load(f"{name}_installs", installs)
        | same_names(installs, "id", "install_date", "project", "cost")
        | {"dimensions": dimensions},
        "revenue": project.load(f"{name}_revenue", revenue) | same_names(revenue, *revenue),
        "predictions": project.load(f"{name}_predictions", predictions) | same_names(predictions, *predictions),
    } | settings


def export_dataset(project, name, rows, export=None, **settings):
    """`rows` has install_date, ltv_1m and predicted_1m."""
    columns = {"install_date": "install_date", "actual": "ltv_{horizon}", "predicted": "predicted_{horizon}"}
    return {
        "complete_through": "2024-12-31",
        "horizons": ["1m"],
        "export": project.load(f"{name}_export", rows) | columns | (export or {}),
    } | settings
