"""Time the signal regressions against a scikit-learn loop over series and folds, and check that the two agree.

The package is timed as a whole `dbt run`: starting dbt, checking the input, cutting the folds, and fitting both the
individual and the panel models. The loop starts from arrays in memory and fits the individual models only. With
--loop-series it runs on some of the series and its time is scaled up, as each costs the same.
"""

import argparse
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

sys.path.append(str(Path(__file__).resolve().parents[1] / "integration_tests"))
from support.project import Project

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
                fit = LinearRegression().fit(x_change[:row, columns], y_change[:row])
                predicted[model, series, fold] = y[row] + fit.predict(x_change[row : row + 1, columns])[0]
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


@contextmanager
def timed(whose: int) -> Iterator[list[float]]:
    """Yields a list that then holds the seconds on the clock and on the processor."""

    def now() -> np.ndarray:
        usage = resource.getrusage(whose)
        return np.array([time.perf_counter(), usage.ru_utime + usage.ru_stime])

    seconds: list[float] = []
    start = now()
    yield seconds
    seconds.extend(now() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=5000)
    parser.add_argument("--loop-series", type=int, help="default: all of them")
    arguments = parser.parse_args()
    count = arguments.series
    sample = min(arguments.loop_series or count, count)
    revenue, signals = make_data(count)

    with timed(resource.RUSAGE_SELF) as loop_seconds:
        expected = loop(revenue[:sample], signals[:sample])
    with tempfile.TemporaryDirectory() as folder:
        project = make_project(folder, revenue, signals)
        with timed(resource.RUSAGE_CHILDREN) as package_seconds:
            output = project.dbt("run", "--select", "+int_forecast_fitted")
        for model, predicted in zip(MODELS, expected, strict=True):
            found = project.query(
                "select predicted from int_forecast_fitted inner join int_forecast_series using (series_key)"
                " where model = ? and cast(series_id as integer) < ? order by cast(series_id as integer), period_index",
                model,
                sample,
            )
            np.testing.assert_allclose(found.predicted, predicted.ravel(), rtol=1e-6)

    scaled = np.multiply(loop_seconds, count / sample)
    print(f"{count:,} series, {QUARTERS} quarters, {len(SIGNALS)} signals, {FOLDS} folds. The predictions agree.")
    print(f"{'':48}{'clock':>10}{'processor':>10}")
    for label, (clock, processor) in {
        f"scikit-learn loop (run on {sample:,} series), s": scaled,
        "dbt run, s": package_seconds,
        "times faster": scaled / package_seconds,
    }.items():
        print(f"{label:48}{clock:10.1f}{processor:10.1f}")
    print(next(line for line in output.splitlines() if "OK" in line and "int_forecast_regressions" in line))


if __name__ == "__main__":
    main()
