"""The public data sets in ../shared/data, as datasets."""

import pandas as pd

from support.project import SHARED_DATA


def published(folder):
    return pd.read_csv(SHARED_DATA / folder / "published.csv")


def _load(project, path):
    return project.load(path.replace("/", "_").split(".")[0], f"select * from '{SHARED_DATA / path}'")


def m4_dataset(project):
    timing = {"period": "hour", "cutoff": "cutoff"}
    return {
        "frequency": "hour",
        "season_length": 24,
        "series": ["series_id"],
        "actuals": _load(project, "m4_hourly/actuals.parquet") | {"period": "hour", "value": "y"},
        "predictions": [
            _load(project, "m4_hourly/forecasts.parquet") | timing | {"model": "model", "value": "yhat"},
            _load(project, "m4_hourly/naive_intervals.parquet")
            | timing
            | {"name": "Naive", "quantiles": {0.025: "lo95", 0.975: "hi95"}},
        ],
    }


def published_datasets(project):
    m4 = m4_dataset(project)
    carparts = _load(project, "carparts/actuals.parquet")
    fpp3 = _load(project, "fpp3/actuals.csv") | {"period": "ds", "value": "y"}
    dm_test = _load(project, "dm_test/forecasts.csv") | {"period": "date '2000-01-01' + cast(t as integer)"}
    covid_actuals = _load(project, "covid_hub/actuals.csv") | {"period": "target_end_date", "value": "observed"}
    covid_forecasts = _load(project, "covid_hub/forecasts.parquet") | {
        "period": "target_end_date",
        "model": "model",
        "value": "predicted",
        "quantile_level": "quantile_level",
        "made_at": "forecast_date",
    }

    def covid(where):
        return {
            "frequency": "week",
            "week_start": "sunday",
            "series": ["location", "target_type"],
            "metric": "mae",
            "averaging": "pooled",
            "actuals": covid_actuals | {"where": where},
            "predictions": [covid_forecasts | {"where": where}],
        }

    return {
        "m4": m4,
        "m4_backtest": m4 | {"predictions": [], "backtest": {"folds": 1, "test_size": 48, "align": "series"}},
        "carparts": {
            "frequency": "month",
            "series": ["series_id"],
            "actuals": carparts | {"period": "ds", "value": "y"},
            "predictions": [
                carparts
                | {"where": "split = 'test' and y is not null", "period": "ds", "value": 0, "name": "nothing"}
                | {"cutoff": "date '2001-03-01'"}
            ],
            "backtest": {"folds": 1},
            "segments": {"demand_class": "demand_class", "family": "right(series_id, 1)"},
            "rollups": {"family": {"by": ["family"]}, "total": {"by": []}},
        },
        "beer": {
            "frequency": "quarter",
            "actuals": fpp3 | {"where": "series_id = 'beer'"},
            "backtest": {"folds": 1, "test_size": 10},
        },
        "goog": {
            "frequency": "observed",
            "complete_through": "2016-01-31",
            "actuals": fpp3 | {"where": "series_id = 'goog'"},
            "backtest": {"folds": 1, "test_size": "1 month"},
        },
        "goog_cv": {
            "frequency": "observed",
            "actuals": fpp3 | {"where": "series_id = 'goog' and split = 'train'"},
            "backtest": {"folds": "all", "min_train_size": 3},
        },
        "covid": covid("true"),
        "covid_Cases": covid("target_type = 'Cases'"),
        "covid_Deaths": covid("target_type = 'Deaths'"),
        "dm_test": {
            "champion": False,
            "frequency": "day",
            "metric": "mae",
            "actuals": dm_test | {"value": "y", "where": "example = 'in_sample' and model = 'ets'"},
            "predictions": [
                dm_test | {"value": "yhat", "model": "model", "horizon": 1, "where": "example = 'in_sample'"}
            ],
        },
        "calls": {
            "frequency": "30 minutes",
            "actuals": _load(project, "calls/calls_6min.parquet")
            | {"period": "ts", "value": "calls", "aggregate": "sum"},
            "backtest": {"folds": "all", "test_size": "1 month"},
            "averaging": "folds",
            "metric": "mae",
            "rollups": {"daily": {"frequency": "day"}, "weekly": {"frequency": "week"}},
        },
    }
