"""Times a full `dbt build` against statsforecast with utilsforecast, and confirms that their scores agree.

    uv run python benchmarks/forecast.py [vintages daily_large monthly small]

Both sides are whole processes that start from one DuckDB file, whose rows are in order of date. `vintages` scores a
model's daily forecasts with the default settings. The next two run five baselines over 12 folds. `small` sets 20 series
against a dbt project of one model.
"""

import argparse
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from dbt_side import Project, build, compare_builds, noise
from measure import measure

BASELINES = ["naive", "seasonal_naive", "drift", "mean", "moving_average"]
# ours: (the peer's name, the factor between the two definitions)
METRICS = {"mae": ("mae", 1), "rmse": ("rmse", 1), "wape": ("nd", 1), "smape": ("smape", 2), "mase": ("mase", 1)}


@dataclass(frozen=True)
class Job:
    series: int
    periods: int
    frequency: str
    season: int
    horizon: int
    folds: int = 12
    has_vintages: bool = False


JOBS = {
    "vintages": Job(1_000, 1_081, "day", 7, 28, folds=688, has_vintages=True),
    "daily_large": Job(30_490, 1_941, "day", 7, 28),
    "monthly": Job(100_000, 120, "month", 12, 3),
}


def prepare(folder: Path, job: Job, **settings: object) -> Project:
    """Seasonal counts around a level of each series' own, in order of date."""
    project = Project(folder)
    sales = project.load(
        "sales",
        f"""select 'item_' || lpad(cast(s as varchar), 6, '0') as id,
            cast(date '2015-01-01' + t * interval 1 {job.frequency} as date) as ds,
            floor((3 + 40 * {noise("s")}) * (1.3 + sin(2 * pi() * t / {job.season})) * 2 * {noise("s", "t")}) as y
        from (select i % {job.series} as s, i // {job.series} as t
            from range({job.series * job.periods}) as r (i))""",
    )
    dataset = {"frequency": job.frequency, "series": ["id"], "actuals": sales | {"period": "ds", "value": "y"}}
    if job.has_vintages:
        first_day = job.periods - job.horizon - job.folds + 1
        forecasts = project.load(
            "forecasts",
            f"""select id, made_on, ds,
                y * (0.4 + 1.2 * {noise("id", "ds", "h")}) + 9 * {noise("id", "made_on")} as yhat
            from (select *, ds - cast(h as integer) as made_on from raw.sales cross join range({job.horizon}) as r (h))
            where made_on - date '2015-01-01' between {first_day} and {first_day + job.folds - 1}
            order by made_on, ds, id""",
        )
        dataset["predictions"] = [forecasts | {"name": "m", "period": "ds", "made_at": "made_on", "value": "yhat"}]
    else:
        dataset |= {"baselines": BASELINES, "backtest": {"folds": job.folds, "test_size": job.horizon}}
    project.configure(forecast_datasets={"sales": dataset | settings})
    return project


def compare(folder: Path, job: Job) -> None:
    project = prepare(folder, job)
    scores = folder / "peer.parquet"
    frequency, step = {"day": "1d", "month": "1mo"}[job.frequency], 1 if job.has_vintages else job.horizon
    arguments = [project.database, frequency, job.season, job.horizon, job.folds, step, scores]
    rival = measure([sys.executable, Path(__file__).with_name("peer.py"), *map(str, arguments)])
    print(f"{job.series:,} series of {job.periods:,} {job.frequency}s, {job.horizon} ahead from {job.folds} cutoffs")
    compare_builds(project, "statsforecast", rival)

    expected = pd.read_parquet(scores).set_index("metric")
    found = project.table("forecast_scores", averaging="series").set_index("model").loc[expected.columns]
    for metric, (name, factor) in METRICS.items():
        np.testing.assert_allclose(
            found[metric], expected.loc[name] * factor, rtol=1e-5, equal_nan=False, err_msg=metric
        )
    print("The scores agree.")


def compare_small(folder: Path) -> None:
    ours, smallest = prepare(folder / "ours", Job(20, 400, "day", 7, 7)), Project(folder / "smallest")
    smallest.write("models/one.sql", "select 1 as one")
    (smallest.folder / "packages.yml").unlink()
    (smallest.folder / "dbt_packages" / "forecast_eval").unlink()
    for occasion in ("First build", "Later build"):
        one_model, twenty = (build(project.folder, project.database) for project in (smallest, ours))
        print(f"{occasion}\n{'20 series':<16}{twenty}\n{'one model':<16}{one_model}")
        print(f"20 series / one model: {twenty.seconds / one_model.seconds:.2f}x wall time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("jobs", nargs="*", default=[*JOBS, "small"])
    parser.add_argument("--scale", type=float, default=1, help="multiply the number of series")
    arguments = parser.parse_args()
    for name in arguments.jobs:
        with tempfile.TemporaryDirectory() as folder:
            if name == "small":
                compare_small(Path(folder))
            else:
                compare(Path(folder), replace(JOBS[name], series=int(JOBS[name].series * arguments.scale)))


if __name__ == "__main__":
    main()
