"""Inputs on which engines disagree unless the package takes care, and the settings that the demo does not use."""

import numpy as np
import pandas as pd

from support.datasets import daily, dataset, day, days, long_frame, predicted
from support.project import SHARED_DATA
from support.published import m4_dataset
from support.traps import trap_datasets

SPELLINGS = [
    "2024-3-1",
    "2024/03/02 7:05",
    "20240303",
    "2024-02",
    "2024-02-29T10:00:30",
    "2024-03-04 23:59:59.9999999",
    "2024-03-05T23:30Z",
    "2024-03-07 10:00:00 +0530",
    "2024-03-08T10:00-03",
    "2024-03-09 10:00:00.25+01:00",
    "2024-03-31 00:30",
    "2024-07-01T22:30:00Z",
    "2021",
    "2022-Q3",
    "5 Mar 2023",
    "April 12, 2023",
]
AWKWARD_TEXT = "a\\n'b' 100%s ${x} $1 é"

USER_MODEL = """
with rows_to_score as (
    select id, y as actual, y * 1.1 as predicted from {{ source('raw', 'everything_actuals') }}
)

{{ forecast_eval.score('rows_to_score', group_by=['id']) }}
"""

USER_MODULE = """
def predict(history, horizon):
    if history[0] > 15:
        raise ValueError("too large")
    return [history[-3:].mean()] * horizon
"""


def hard_cases(project, has_python):
    """Load the traps, for forecasts and LTV, and return the project's vars.

    Python models bring the settings that need them, and M4 Hourly, which would otherwise need a Spark build of its own.
    """
    project.write("models/forecast_user_scores.sql", "{{ config(materialized='table') }}" + USER_MODEL)
    forecasts = trap_datasets(project) | _dialects(project) | _settings(project) | _slices(project)
    if has_python:
        project.write("our_models.py", USER_MODULE)
        forecasts["monthly"]["forecasters"] = {"ours": {"function": "our_models.predict"}}
        if SHARED_DATA.is_dir():
            forecasts["m4"] = m4_dataset(project) | {"baselines": ["naive", "seasonal_naive"], "champion": False}
    return {"forecast_python_models": has_python, "forecast_datasets": forecasts, "ltv_datasets": _ltv(project)}


def _dialects(project):
    spelled = pd.DataFrame({"ds": SPELLINGS, "y": np.arange(len(SPELLINGS)) + 1.0})
    ties = long_frame({"a": [1, 2, 4, 8], "B": [1, 3, 9, 27], "_c": [2, 3, 5, 7]})
    tied = pd.concat(ties.assign(model=model, yhat=ties.y + 0.25) for model in ("a", "B", "_c"))
    hours = pd.DataFrame({"ds": pd.date_range("2024-03-29", periods=72, freq="h"), "y": np.arange(72) % 5})
    return {
        "spellings": dataset(
            project, "spellings", spelled, spelled.assign(yhat=spelled.y + 1), frequency="observed", timezone="CET"
        ),
        "tiny": daily(project, "tiny", [1, 0, 0, 0, 0], [1e-170, 5e-324, 0.5], counts=True, metric="rmse"),
        "large_counts": daily(project, "large_counts", [5000, 90_000, 3e6], [5100.5, 80_000, 2e6], counts=True),
        "ties": dataset(project, "ties", ties, tied),
        AWKWARD_TEXT: daily(project, "literals", [1, 2], [3], prediction_keys={"name": AWKWARD_TEXT}),
        "skipped_hour": dataset(
            project,
            "skipped_hour",
            hours.assign(order="keyword"),
            frequency="hour",
            series=["order"],
            season_length=24,
            backtest={"test_size": "1 day"},
            rollups={"daily": {"frequency": "day"}},
        ),
    }


def _settings(project):
    random = np.random.default_rng(7)
    first = long_frame({key: random.gamma(5, 4, 40) for key in "abc"})
    first = first.assign(known=first.ds + pd.Timedelta(days=2), price=random.uniform(1, 3, len(first)))
    restated = first.sample(20, random_state=1).assign(y=lambda rows: rows.y + 1)
    restated["known"] += pd.Timedelta(days=5)
    unreported = pd.DataFrame({"id": ["d"], "ds": day(0), "y": np.nan, "known": day(2), "price": 1.0})
    actuals = pd.concat([first, restated, unreported])

    def guesses(days_ahead):
        rows = pd.concat([first, unreported.assign(y=1.0)])[["id", "ds", "y"]]
        rows = rows.assign(ds=rows.ds + pd.Timedelta(days=3), made_at=rows.ds - pd.Timedelta(days=days_ahead - 3))
        rows = rows.assign(yhat=rows.y + random.normal(0, 2, len(rows)))
        return rows.assign(low=rows.yhat - random.normal(4, 3, len(rows)), high=rows.yhat + 4)

    everything = dataset(
        project,
        "everything",
        actuals,
        pd.concat([guesses(1), guesses(4), guesses(-9).iloc[::7]]),
        actual_keys={"known_at": "known", "revisions": "latest", "weight": "price"},
        prediction_keys={"quantiles": {0.1: "low", 0.9: "high"}},
        tolerance=0.2,
        monitor_window=5,
        score_where="horizon < 6 or id = 'a'",
        segments=["demand_class"],
        rollups={"weekly": {"by": [], "frequency": "week"}},
        gates=[{"model": "m", "metric": "wape", "max": "500%", "per": "demand_class"}],
    )
    everything["predictions"].append(predicted(project, "consensus", guesses(5), name="consensus", role="benchmark"))

    months = long_frame(
        {"old": random.gamma(2, 2, 50), "new": 20 + random.normal(0, 1, 30)},
        lambda count: pd.date_range("1968-01-31", periods=count, freq="ME"),
    ).drop(index=[7, 20, 28])
    backtest = {"folds": 4, "test_size": "1 quarter", "gap": 1, "max_train_size": 18, "align": "series"}
    backtest["outlier_zscore"] = 2
    monthly = dataset(
        project, "monthly", months, months.assign(yhat=months.y * 0.9), frequency="month", backtest=backtest
    )
    return {"everything": everything, "monthly": monthly}


def _slices(project):
    """A fiscal calendar, events, and segments that change."""
    random = np.random.default_rng(8)
    sales = long_frame({key: random.gamma(3, 3, 182) for key in "ab"})
    sales = sales.assign(promotion=random.choice(["on", None], len(sales)))
    plans = pd.concat(
        sales.assign(horizon=ahead, yhat=sales.y + random.normal(0, ahead, len(sales))) for ahead in (1, 2)
    )
    events = pd.DataFrame({"since": [day(150), day(160)], "till": [day(152), day(160)], "what": ["sale", "storm"]})
    events = project.load("events", events)
    sliced = dataset(project, "sliced", sales, plans[plans.ds >= day(140)].drop(columns=["y", "promotion"]))
    sliced["segments"] = ["promotion", "weekday", "weekday_time", "month_of_year", "abc_class"]
    sliced["events"] = [
        events | {"start": "since", "end": "till", "event": "what"},
        events | {"date": "since", "name": "closed", "exclude": True, "where": "what = 'storm'"},
    ]
    months = np.repeat(np.arange(9), [28, 28, 35] * 3)
    dates = pd.DataFrame({"date_day": days(len(months)), "fiscal_month": months, "fiscal_quarter": months // 3})
    calendar = project.load("dates", dates) | {"date": "date_day", "month": "fiscal_month", "quarter": "fiscal_quarter"}
    fiscal = dataset(project, "fiscal", sales, frequency="month", actual_keys={"aggregate": "sum"}, calendar=calendar)
    fiscal |= {"backtest": {"folds": 2, "test_size": 1}, "rollups": {"quarterly": {"frequency": "quarter"}}}
    return {"sliced": sliced, "fiscal": fiscal}


def _ltv(project):
    """The young cohort and the refund, with predictions that are revised or late."""
    installs = pd.DataFrame({"id": [1, 2, 3], "ds": [day(0), day(1), day(60)], "country": ["a", "B", None]})
    revenue = pd.DataFrame({"id": ["1", "1", "2", "3", "x", "Y"], "ds": [*days(3), day(61), *days(2)]})
    scores = pd.DataFrame({"id": [1, 2, 3, 2, 2], "made": [day(0), day(1), day(60), day(3), day(45)]})
    scores = pd.concat(scores.assign(horizon=name, value=[4, 8, 1e-170, 9, 7]) for name in ("1m", "2m"))
    return {
        "shop": {
            "complete_through": f"{day(99):%Y-%m-%d}",
            "horizons": {"1m": 30, "2m": 60},
            "installs": project.load("installs", installs)
            | {"id": "id", "install_date": "ds", "dimensions": ["country"]},
            "revenue": project.load("revenue", revenue.assign(amount=[4, -5, 10, 0, 1, 1]))
            | {"id": "id", "date": "ds", "value": "amount"},
            "predictions": project.load("scores", scores)
            | {"id": "id", "horizon": "horizon", "value": "value", "made_at": "made"},
        }
    }
