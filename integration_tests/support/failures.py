"""Bad input, given to a project that has built hard_cases()."""

import pandas as pd

from support.datasets import dataset, days
from support.engine_traps import SPELLINGS
from support.parity import assert_same_marts
from support.traps import CLEAN_PREDICTIONS


def assert_bad_input_stops_the_run(project, *options):
    """One run fails at the last of the forecast checks, with most tables before it rebuilt, and one at the first."""
    before = project.marts()

    project.load("clean_predictions", pd.concat([CLEAN_PREDICTIONS, CLEAN_PREDICTIONS.assign(yhat=0.5)]))
    output = project.dbt("run", *options, succeeds=False)
    assert "dataset 'clean': raw.clean_predictions: model `m` predicts both 0.5 and" in output
    assert_same_marts(project.marts(), before)

    project.load("spellings_actuals", pd.DataFrame({"ds": [*SPELLINGS, "2023-02-29"], "y": 1.0}))
    project.load("revenue", pd.DataFrame({"id": ["1"], "ds": pd.Timestamp("2024-01-01"), "amount": "1,5"}))
    output = project.dbt("run", *options, succeeds=False)
    assert "dataset 'spellings': actuals: `2023-02-29` in ds is not a date" in output
    assert "dataset 'shop': revenue: `1,5` in amount is not a number" in output
    assert_same_marts(project.marts(), before)


def assert_a_retry_reads_the_mended_input(project):
    """On a new project. The actuals lack a column, and then the predictions have a bad value."""
    actuals, predictions = pd.DataFrame({"ds": days(3), "y": 1}), pd.DataFrame({"ds": days(3), "yhat": "n/a"})
    project.configure(forecast_datasets={"d": dataset(project, "d", actuals[["ds"]], predictions)})
    assert "has no column `y`" in project.dbt("run", "--select", "+int_forecast_prediction_profile", succeeds=False)
    project.load("d_actuals", actuals)
    assert "`n/a` in yhat" in project.dbt("retry", succeeds=False)
    project.load("d_predictions", predictions.assign(yhat="2"))
    project.dbt("retry")
