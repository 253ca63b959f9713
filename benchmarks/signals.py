"""Times the signal regressions against a scikit-learn loop over series and folds, and confirms that they agree.

Our side is a full `dbt build`: it checks the input, fits the individual and the panel models, and scores them. The
loop starts from arrays in memory, fits the individual models only and scores nothing. With --loop-series it runs on
some of the series and its time is scaled up, as each costs the same.
"""

import argparse
import tempfile
import time

import numpy as np
import pandas as pd
from dbt_side import Project, build
from sklearn.linear_model import LinearRegression

QUARTERS, SEASON, FOLDS = 40, 4, 20
SIGNALS = ["card_spend", "web_visits", "app_installs", "job_posts", "foot_traffic"]
MODELS = {"signals_individual": list(range(len(SIGNALS)))} | {
    f"signals_individual: {name}": [position] for position, name in enumerate(SIGNALS)
}


def make_data(count: int) -> tuple[np.ndarray, np.ndarray]:
    """Synthetic revenue by (series, quarter), and ever noisier signals of it by (series, quarter, signal)."""
    random = np.random.default_rng(0)
    growth = random.normal(0.02, 0.04, (count, QUARTERS)).cumsum(axis=1)
    revenue = np.exp(random.normal(5, 2, (count, 1)) + growth)
    return revenue, revenue[..., None] * random.lognormal(-3, [0.02, 0.05, 0.1, 0.3, 1], (*revenue.shape, len(SIGNALS)))


def loop(revenue: np.ndarray, signals: np.ndarray) -> np.ndarray:
    """Predictions by (model, series, fold)."""
    predicted = np.empty((len(MODELS), len(revenue), FOLDS))
    for series, (y, x) in enumerate(zip(revenue, signals, strict=True)):
        y_change, x_change = y[SEASON:] - y[:-SEASON], x[SEASON:] - x[:-SEASON]
        for fold, row in enumerate(range(len(y_change) - FOLDS, len(y_change))):
            for model, columns in enumerate(MODELS.values()):
                terms = np.column_stack([x_change[1:, columns], y_change[:-1]])
                fit = LinearRegression().fit(terms[: row - 1], y_change[1:row])
                predicted[model, series, fold] = y[row] + fit.predict(terms[row - 1 : row])[0]
    return predicted


def make_project(folder: str, revenue: np.ndarray, signals: np.ndarray) -> Project:
    quarters = pd.date_range("2010-01-01", periods=QUARTERS, freq="QS")
    index = pd.MultiIndex.from_product([range(len(revenue)), quarters], names=["company", "quarter"])
    rows = pd.DataFrame(signals.reshape(-1, len(SIGNALS)), index, SIGNALS).assign(revenue=revenue.ravel())
    project = Project(folder)
    table = project.load("companies", rows.reset_index()) | {"period": "quarter"}
    dataset = {
        "frequency": "quarter",
        "series": ["company"],
        "actuals": table | {"value": "revenue"},
        "backtest": {"folds": FOLDS, "test_size": 1},
        "signals": table | {"columns": SIGNALS},
    }
    project.configure(forecast_datasets={"revenue": dataset})
    return project


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=5000)
    parser.add_argument("--loop-series", type=int, help="default: all of them")
    arguments = parser.parse_args()
    count = arguments.series
    sample = min(arguments.loop_series or count, count)
    revenue, signals = make_data(count)

    start = time.perf_counter()
    expected = loop(revenue[:sample], signals[:sample])
    loop_seconds = (time.perf_counter() - start) * count / sample
    with tempfile.TemporaryDirectory() as folder:
        project = make_project(folder, revenue, signals)
        ours = build(project.folder, project.database)
        for model, predicted in zip(MODELS, expected, strict=True):
            found = project.query(
                "select predicted from int_forecast_regressions inner join int_forecast_series using (series_key)"
                " where model = ? and predicted is not null"
                " and cast(series_id as integer) < ? order by cast(series_id as integer), period_index",
                model,
                sample,
            )
            np.testing.assert_allclose(found.predicted, predicted.ravel(), rtol=1e-6)

    print(f"{count:,} series, {QUARTERS} quarters, {len(SIGNALS)} signals, {FOLDS} folds. The predictions agree.")
    print(f"{'forecast_eval':<16}{ours}")
    print(f"{'scikit-learn':<16}{loop_seconds:7.1f} s wall, from a run on {sample:,} series")
    print(f"scikit-learn / forecast_eval: {loop_seconds / ours.seconds:.1f}x wall time")


if __name__ == "__main__":
    main()
