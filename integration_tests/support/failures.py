"""Bad input, given to a project that has built hard_cases()."""

import pandas as pd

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
