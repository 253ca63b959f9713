"""Mistakes in the settings stop the parse and name the dataset, the key and what is allowed."""

import json

import pytest
from dbt.cli.main import dbtRunner
from support.project import Project

ACTUALS = {"ref": "sales", "period": "ds", "value": "y"}
PREDICTIONS = {"ref": "guesses", "period": "ds", "value": "yhat", "name": "m", "horizon": 1}
VALID = {"frequency": "day", "actuals": ACTUALS}

MISTAKES = [
    ({"frequncy": "day"}, "forecast_datasets.sales: unknown key `frequncy`. Allowed keys: frequency, season_length"),
    ({"frequency": None}, "`frequency` is required"),
    ({"frequency": "7 minutes"}, "sales.frequency: expected N minutes"),
    ({"season_length": 0}, "sales.season_length: expected a whole number of at least 1"),
    ({"timezone": "Lisbon"}, "sales.timezone: expected a time zone"),
    ({"complete_through": "2024-02-30"}, "sales.complete_through: expected a date"),
    ({"match_within": "3 days"}, "with frequency: observed"),
    ({"metric": "actual_std"}, "sales.metric: expected one of mae, rmse"),
    ({"metric": "weighted_wape"}, "got `weighted_wape`"),
    ({"averaging": "mean"}, "expected one of series, folds, pooled"),
    ({"baselines": ["naive", "arima"]}, "got `arima`"),
    ({"baselines": ["naive"], "judge_against": "zero"}, "sales.judge_against: expected one of its baselines (naive)"),
    ({"series": ["Period"]}, "the name `Period` clashes"),
    ({"actuals": ACTUALS | {"source": "raw.sales"}}, "sales.actuals: set exactly one of ref, source"),
    ({"actuals": ACTUALS | {"revisions": "latest"}}, "needs known_at"),
    ({"actuals": "sales"}, "sales.actuals: expected keys and values"),
    ({"predictions": [PREDICTIONS | {"made_at": "at"}]}, "predictions[1]: set exactly one of made_at, cutoff, horizon"),
    ({"predictions": [PREDICTIONS | {"model": "who"}]}, "set exactly one of name, model, model_columns"),
    ({"predictions": [PREDICTIONS | {"series": ["id"]}]}, "predictions[1].series: expected 0 columns"),
    ({"predictions": [PREDICTIONS | {"quantiles": {"90": "hi"}}]}, "expected levels between 0 and 1"),
    ({"backtest": False}, "nothing to score"),
    ({"backtest": {"folds": 0}}, "backtest.folds: expected a whole number of at least 1, or all"),
    ({"backtest": {"test_size": "36 hours"}}, "backtest.test_size: expected at least 1 periods, or a span"),
    ({"frequency": "week", "rollups": {"monthly": {"frequency": "month"}}}, "not made of whole periods of `week`"),
    ({"tolerance": -1}, "tolerance.relative: expected a number of at least 0"),
]


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    """Check one dataset's settings in this process, which spares a start of dbt for each."""
    project = Project(tmp_path_factory.mktemp("settings"))
    folders = ["--project-dir", str(project.folder), "--profiles-dir", str(project.folder), "--quiet"]
    manifest = dbtRunner().invoke(["parse", *folders]).result

    def run(settings):
        arguments = ["--args", json.dumps({"given": {"sales": settings}})]
        return dbtRunner(manifest).invoke(["run-operation", "forecast_eval.forecast_datasets", *arguments, *folders])

    return run


def test_valid_settings_pass_in_any_letter_case(check):
    assert check(VALID | {"frequency": "15 Minutes", "metric": "MAE", "predictions": PREDICTIONS}).success


@pytest.mark.parametrize(("mistake", "message"), MISTAKES)
def test_a_mistake_is_named(check, capsys, mistake, message):
    assert not check(VALID | mistake).success
    assert message in capsys.readouterr().out


def test_a_mistake_stops_the_parse(project):
    project.configure(forecast_datasets={"sales": VALID | {"metric": "accuracy", "predictions": 3}})
    assert "forecast_datasets.sales.predictions[1]: expected keys and values" in project.dbt("parse", succeeds=False)


def test_with_nothing_configured_nothing_is_built(project):
    project.configure()
    project.write("models/own.sql", "select 1 as one")
    assert "TOTAL=1" in project.dbt("build", "--warn-error")
