"""Times a nightly `dbt build` with `score_last: 4 weeks`, as the past vintages grow tenfold.

    uv run python benchmarks/window.py [--series 200]

Both jobs have the same actuals, and forecasts for 28 days from each day. They differ in how far back those go.
"""

import argparse
import tempfile
from pathlib import Path

from dbt_side import build
from forecast import Job, prepare
from measure import Cost
from support.datasets import audit

VINTAGES = 100


def night(folder: Path, series: int, vintages: int) -> tuple[Cost, int]:
    """The cost of a build with dbt's saved parse, and the predictions that it scored."""
    project = prepare(folder, Job(series, 1_081, "day", 7, 28, vintages, has_vintages=True), score_last="4 weeks")
    build(folder, project.database, "--select", "stg_forecast_settings")
    cost, counts = build(folder, project.database), audit(project, "sales")
    print(f"{vintages:>6,} vintages, {sum(counts.values()):>11,} rows, {counts['scored']:>9,} scored {cost}")
    return cost, counts["scored"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--series", type=int, default=200)
    series = parser.parse_args().series
    with tempfile.TemporaryDirectory() as folder:
        (few, scored), (many, also_scored) = (night(Path(folder, str(n)), series, n) for n in (VINTAGES, 10 * VINTAGES))
    assert scored == also_scored
    print(f"Ten times the vintages: {many.seconds / few.seconds:.2f}x wall time")


if __name__ == "__main__":
    main()
