"""Times a full `dbt build` against statsforecast with utilsforecast, and confirms that their scores agree.

    uv run python benchmarks/forecast.py [daily_large monthly daily demo]

Both sides are whole processes that start from one DuckDB file and run five baselines over 12 folds.
"""

import argparse
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from dbt_side import PACKAGE, Project, build, compare_builds, noise
from measure import measure

BASELINES = ["naive", "seasonal_naive", "drift", "mean", "moving_average"]
FOLDS = 12
# ours: (the peer's name, the factor between the two definitions)
METRICS = {"mae": ("mae", 1), "rmse": ("rmse", 1), "wape": ("nd", 1), "smape": ("smape", 2), "mase": ("mase", 1)}


@dataclass(frozen=True)
class Job:
    series: int
    periods: int
    frequency: str
    season: int
    horizon: int


JOBS = {
    "daily_large": Job(30_490, 1_941, "day", 7, 28),
    "monthly": Job(100_000, 120, "month", 12, 3),
    "daily": Job(10_000, 1_000, "day", 7, 28),
}


def prepare(folder: Path, job: Job) -> Project:
    """Seasonal counts around a level of each series' own, in order of series and date."""
    project = Project(folder)
    sales = project.load(
        "sales",
        f"""select 'item_' || lpad(cast(s as varchar), 6, '0') as id,
            cast(date '2015-01-01' + t * interval 1 {job.frequency} as date) as ds,
            floor((3 + 40 * {noise("s")}) * (1.3 + sin(2 * pi() * t / {job.season})) * 2 * {noise("s", "t")}) as y
        from (select i // {job.periods} as s, i % {job.periods} as t
            from range({job.series * job.periods}) as r (i))""",
    )
    dataset = {
        "frequency": job.frequency,
        "series": ["id"],
        "actuals": sales | {"period": "ds", "value": "y"},
        "baselines": BASELINES,
        "backtest": {"folds": FOLDS, "test_size": job.horizon},
    }
    project.configure(forecast_datasets={"sales": dataset})
    return project


def compare(folder: Path, job: Job) -> None:
    project = prepare(folder, job)
    scores = folder / "peer.parquet"
    arguments = [project.database, {"day": "1d", "month": "1mo"}[job.frequency], job.season, job.horizon, FOLDS, scores]
    rival = measure([sys.executable, Path(__file__).with_name("peer.py"), *map(str, arguments)])
    print(f"{job.series:,} series of {job.periods:,} {job.frequency}s, {job.horizon} ahead")
    compare_builds(project, "statsforecast", rival)

    expected = pd.read_parquet(scores).set_index("metric")[BASELINES]
    found = project.table("forecast_scores", averaging="series").set_index("model").loc[BASELINES]
    for metric, (name, factor) in METRICS.items():
        np.testing.assert_allclose(
            found[metric], expected.loc[name] * factor, rtol=1e-5, equal_nan=False, err_msg=metric
        )
    print("The scores agree.")


def compare_demo(folder: Path) -> None:
    smallest = Project(folder)
    smallest.write("models/one.sql", "select 1 as one")
    (folder / "packages.yml").unlink()
    (folder / "dbt_packages" / "forecast_eval").unlink()
    elsewhere = ["--target-path", folder / "demo_target", "--log-path", folder / "demo_logs"]
    for occasion in ("first build", "later build, with a saved parse"):
        print(f"The demo's {occasion}")
        one_model = build(folder, smallest.database)
        demo = build(PACKAGE, folder / "demo.duckdb", *elsewhere)
        print(f"{'demo':<16}{demo}\n{'one model':<16}{one_model}")
        print(f"demo / one model: {demo.seconds / one_model.seconds:.2f}x wall time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("jobs", nargs="*", default=[*JOBS, "demo"])
    for name in parser.parse_args().jobs:
        with tempfile.TemporaryDirectory() as folder:
            if name == "demo":
                compare_demo(Path(folder))
            else:
                compare(Path(folder), JOBS[name])


if __name__ == "__main__":
    main()
