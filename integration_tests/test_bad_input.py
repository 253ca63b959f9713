"""Bad input stops `dbt run` with its cause, and the last good marts stay."""

import pandas as pd
import pytest
from support.datasets import dataset, day, days, long_frame

GOOD = long_frame({"AAPL": range(1, 21)})
GOOD_PREDICTIONS = GOOD[10:].assign(yhat=5)


@pytest.fixture(scope="module")
def good_errors(project):
    project.configure(forecast_datasets={"good": dataset(project, "good", GOOD, GOOD_PREDICTIONS)})
    project.dbt("run", "--select", "+forecast_errors")
    return errors(project)


def errors(project):
    return project.query("select * from forecast_errors order by all")


def stops(project, good_errors, cases, **variables):
    """Run all the cases at once: each is a dataset and the words that its line of the message must hold, if any."""
    project.configure(forecast_datasets={name: settings for name, (settings, _) in cases.items()}, **variables)
    lines = project.dbt("run", succeeds=False).splitlines()
    for name, (_, words) in cases.items():
        found = [line for line in lines if f"dataset '{name}'" in line]
        assert bool(found) == bool(words), (name, found or lines[-30:])
        assert all(word in found[0] for word in words), (name, found)
    assert len(good_errors) > 0
    pd.testing.assert_frame_equal(errors(project), good_errors)


def test_unreadable_actuals(project, good_errors):
    def case(name, ds, y, *words, **settings):
        return dataset(project, name, pd.DataFrame({"ds": ds, "y": y}), **settings), words

    signals = project.load("signals", GOOD.assign(x="n/a")) | {"period": "ds", "columns": ["x"]}
    cases = {
        "words": case("words", days(2), ["1", "n/a"], "`n/a` in y is not a number"),
        "commas": case("commas", days(2), ["1", "1,234"], "`1,234`"),
        "ambiguous": case("ambiguous", ["01/02/2024"], 1, "`01/02/2024` in ds", "2024-01-31"),
        "impossible": case("impossible", ["2023-02-29"], 1, "`2023-02-29`"),
        "nothing": case("nothing", days(2), float("nan"), "no row with both a past period and a value"),
        "past": case(
            "past", ["1900-01-01", "2024-01-01"], 1, "1900-01-01", "forecast_max_periods", frequency="15 minutes"
        ),
        "future": case(
            "future", ["9999-12-31", "2024-01-01"], 1, "9999-12-31", "actuals.where", frequency="15 minutes"
        ),
        "weights": case("weights", days(2), [1, -1], "negative weight", actual_keys={"weight": "y"}),
        "optional": case("optional", days(2), ["1", "n/a"], required=False),
        # Bad predictions are named in the same message, though their own check is not reached.
        "predicted": (dataset(project, "predicted", GOOD, GOOD.assign(yhat="n/a")), ["`n/a` in yhat"]),
        "torn": (dataset(project, "torn", GOOD, pd.concat([GOOD.assign(yhat=n) for n in (1, 2)])), ["predicts both"]),
        "lower": (dataset(project, "lower", GOOD, GOOD_PREDICTIONS.assign(id="aapl")), ["`aapl`", "`AAPL`"]),
        "typo": (
            dataset(project, "typo", GOOD, actual_keys={"value": "sales"}),
            ["raw.typo_actuals has no column `sales`. Its columns: id, ds, y."],
        ),
        "renamed": (dataset(project, "renamed", GOOD, GOOD_PREDICTIONS.rename(columns={"id": "key"})), ["column `id`"]),
        "signalled": (dataset(project, "signalled", GOOD, signals=signals), ["`n/a` in x"]),
        "sound": (dataset(project, "sound", GOOD, GOOD_PREDICTIONS), []),
    }
    stops(project, good_errors, cases)


def test_actuals_that_do_not_make_series(project, good_errors):
    fiscal = pd.DataFrame({"ds": ["2023-04-01", "2023-07-01", "2023-09-30"], "y": 1})
    many = pd.DataFrame({"id": range(2000), "ds": day(0), "y": 1})
    filled = {"frequency": "1 minute", "complete_through": "2025-12-31", "actual_keys": {"missing": "zero"}}
    cases = {
        "twice": (
            dataset(project, "twice", pd.concat([GOOD, GOOD[3:4].assign(y=0)])),
            ["`AAPL` has 2 rows", "2024-01-04", "aggregate"],
        ),
        "fiscal": (dataset(project, "fiscal", fiscal, frequency="quarter"), ["2023-07-01", "frequency: observed"]),
        "moved": (
            dataset(
                project, "moved", GOOD.assign(region=["east"] * 10 + ["west"] * 10), rollups={"r": {"by": ["region"]}}
            ),
            ["`AAPL` has both `east` and `west` in region"],
        ),
        "events": (
            dataset(
                project,
                "events",
                pd.concat([GOOD.assign(known=day(30)), GOOD[:1].assign(known=day(31))]),
                actual_keys={"aggregate": "sum", "known_at": "known"},
            ),
            ["2024-01-31", "2024-02-01", "actuals.revisions"],
        ),
        "billions": (dataset(project, "billions", many, **filled), ["missing: zero", "forecast_max_rows"]),
    }
    stops(project, good_errors, cases)


def test_bad_predictions_and_backtests(project, good_errors):
    def case(name, predictions, *words, actuals=GOOD, **settings):
        return dataset(project, name, actuals, predictions, **settings), words

    sundays = long_frame({"AAPL": [1, 2, 3]}, lambda count: pd.date_range("2024-01-07", periods=count, freq="7D"))
    saturdays = sundays.assign(ds=sundays.ds + pd.Timedelta(days=6), yhat=1)
    conflict = pd.concat([GOOD_PREDICTIONS, GOOD_PREDICTIONS[:1].assign(yhat=6)])
    long_series = "select timestamp '2020-01-01' + to_minutes(i) as ds, 1 as y from range(200000) as t (i)"
    cases = {
        "conflict": case("conflict", conflict, "`m` predicts both 5.0 and 6.0", "2024-01-11", "`AAPL`"),
        "finer": case(
            "finer", GOOD_PREDICTIONS, "are one period", "rollups", frequency="week", actual_keys={"aggregate": "sum"}
        ),
        "lower": case("lower", GOOD_PREDICTIONS.assign(id="aapl"), "`aapl`", "`AAPL`", "series"),
        "weeks": case("weeks", saturdays, "saturday", "sunday", "week_start", actuals=sundays, frequency="week"),
        "text": case("text", GOOD_PREDICTIONS.assign(yhat="12%"), "`12%` in yhat"),
        "half": case("half", GOOD_PREDICTIONS.assign(horizon=1.5), "horizon 1.5"),
        "percent": case("percent", GOOD_PREDICTIONS.assign(q=90), "level 90", prediction_keys={"quantile_level": "q"}),
        "short": case("short", None, "no fold fits", "20 whole periods", backtest={"test_size": 11}),
        "huge": case(
            "huge",
            None,
            "forecast_max_rows",
            actuals=long_series,
            frequency="1 minute",
            backtest={"folds": "all", "step": 1},
        ),
    }
    stops(project, good_errors, cases)


def test_bad_sets_of_models(project, good_errors):
    namesake = dataset(project, "namesake", GOOD, GOOD_PREDICTIONS.assign(model="naive"))
    together = pd.concat([GOOD_PREDICTIONS.assign(model=f"m{number}") for number in range(20)])
    cases = {
        "namesake": (namesake, ["`naive` has the name of a baseline", "baselines"]),
        # 190 pairs on each of 10 rows.
        "crowd": (dataset(project, "crowd", GOOD, together), ["20 models", "1900 rows", "more than 100."]),
        "apart": (dataset(project, "apart", GOOD, GOOD[1:].assign(yhat=5, model=range(19))), []),
    }
    stops(project, good_errors, cases, forecast_max_rows=10)


def test_making_every_package_views_is_refused(project):
    project.configure(forecast_datasets={"good": dataset(project, "good", GOOD)})
    with (project.folder / "dbt_project.yml").open("a") as file:
        file.write("models: {+materialized: view}")
    assert "ours need tables" in project.dbt("run", "--select", "stg_forecast_settings", succeeds=False)


def test_an_empty_build_finds_a_missing_column(project):
    project.configure(forecast_datasets={"typo": dataset(project, "typo", GOOD, actual_keys={"value": "sales"})})
    output = project.dbt("run", "--empty", "--select", "+stg_forecast_actuals", succeeds=False)
    assert "forecast_datasets.typo.actuals: raw.typo_actuals has no column `sales`. Its columns: id, ds, y." in output
