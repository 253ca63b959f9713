"""The manual's MetricFlow recipe re-aggregates WAPE and bias as pandas does."""

import os
import re
import subprocess

import numpy as np
import pandas as pd
from support.datasets import dataset, long_frame
from support.engines import install
from support.project import PACKAGE

SPINE = "select date '2024-01-01' + cast(day as integer) as date_day from range(366) as days (day)"


def test_wape_and_bias_by_month(project, tmp_path):
    random = np.random.default_rng(17)
    actuals = long_frame({key: random.gamma(2, size, 90) for key, size in {"a": 1, "b": 30}.items()})
    rows = actuals.assign(yhat=actuals.y * random.lognormal(0.1, 0.4, len(actuals)))
    recipe = re.search(
        r"(?s)```yaml\n# (models/\S+)\n(semantic_models.*?)```", (PACKAGE / "docs" / "tables.md").read_text()
    )
    project.write(recipe[1], recipe[2])
    project.write("models/time_spine.sql", SPINE)
    spine = {
        "time_spine": {"standard_granularity_column": "date_day"},
        "columns": [{"name": "date_day", "granularity": "day"}],
    }
    project.write("models/time_spine.yml", {"models": [{"name": "time_spine"} | spine]})
    project.configure(
        forecast_datasets={"sales": dataset(project, "sales", actuals, rows)}, forecast_python_models=False
    )

    python = install(tmp_path, "dbt-metricflow", "dbt-duckdb", "dbt-core<1.12")
    project.command = (python.with_name("dbt"),)
    project.dbt("run", "--select", "+forecast_scores_by_period", "time_spine")
    query = [
        "query",
        "--metrics",
        "wape,bias_ratio",
        "--group-by",
        "metric_time__month,score__model",
        "--csv",
        "found.csv",
    ]
    subprocess.run(
        [python.with_name("mf"), *query], cwd=project.folder, env=os.environ | project.environment, check=True
    )

    found = pd.read_csv(project.folder / "found.csv").query("score__model == 'm'").sort_values("metric_time__month")
    sums = (
        rows.assign(miss=(rows.yhat - rows.y).abs()).groupby(rows.ds.dt.month.to_numpy())[["y", "yhat", "miss"]].sum()
    )
    expected = np.column_stack([sums.miss / sums.y, sums.yhat / sums.y])
    np.testing.assert_allclose(found[["wape", "bias_ratio"]], expected, equal_nan=False)
