"""The LightGBM example of docs/forecasters.md gives what mlforecast's own cross-validation does."""

import re

import numpy as np
import pandas as pd
from support.datasets import dataset
from support.project import PACKAGE


def test_the_documented_function_equals_the_cross_validation_of_mlforecast(project):
    random = np.random.default_rng(3)
    months = pd.date_range("2019-01-01", periods=63, freq="MS")
    rows = pd.concat(pd.DataFrame({"id": f"s{i:02}", "ds": months[i:], "level": 50.0 + 9 * i}) for i in range(12))
    rows["price"] = random.uniform(1, 2, len(rows))
    rows["y"] = rows.pop("level") / rows.price + rows.ds.dt.month + random.normal(0, 2, len(rows))
    actuals = rows[rows.ds < months[60]]

    source = re.search(r"```python\n(# my_team/boosted.py.*?)```", (PACKAGE / "docs/forecasters.md").read_text(), re.S)[
        1
    ]
    project.write("my_team/boosted.py", source)
    settings = {
        "frequency": "month",
        "backtest": {"folds": 4, "test_size": 3},
        "signals": project.load("prices", rows) | {"period": "ds", "columns": ["price"], "fits": []},
        "forecasters": {
            "lightgbm": {"function": "my_team.boosted.predict", "scope": "dataset", "covariates": ["price"]}
        },
    }
    project.configure(forecast_datasets={"demand": dataset(project, "demand", actuals, **settings)})
    project.dbt("build", "--warn-error")

    example = {}
    exec(source, example)
    frame = actuals.rename(columns={"id": "unique_id"}).reset_index(drop=True)
    expected = example["make_model"]().cross_validation(frame, n_windows=4, h=3, static_features=[], dropna=False)
    expected = expected.sort_values(["unique_id", "ds"])
    found = project.table("forecast_errors", model="lightgbm").sort_values(["series_id", "period"])
    assert (list(found.cutoff), list(found.period)) == (list(expected.cutoff), list(expected.ds))
    np.testing.assert_allclose(found.predicted, expected["mean"], rtol=1e-9, equal_nan=False)
    assert project.table("forecast_next").model.tolist() == ["lightgbm"] * 36
