"""Runs the queries under queries/, each once for all datasets, and sorts their rows by dataset."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from forecast_eval.report.project import Project, ProjectError, Row

# What keeps the page small. A query that cuts its rows also returns `n_total`, so that the page can say so.
LIMITS = {
    "table_rows": 50,
    "short_list": 10,
    "drawn_models": 5,
    "worst_series": 50,
    "all_series": 1000,
    "horizons": 1000,
    "folds": 200,
    "runs": 90,
    "largest_values": 4,
    "periods_in_all": 30_000,
    "fewest_periods": 60,
    "most_periods": 1500,
    "brief_periods": 16,
    "install_dates": 400,
    "install_periods": 52,
}
# A side is left out whole unless these are built: without them it would read as if nothing had been scored.
NEEDED = {
    "forecast": {"forecast_leaderboard", "forecast_comparisons", "forecast_metrics", "int_forecast_models"},
    "ltv": {"ltv_weighted_errors", "ltv_trusted_horizons"},
}
QUERIES = Environment(loader=PackageLoader("forecast_eval.report", "queries"), undefined=StrictUndefined)
# The macros that every query may call, by the name that it knows them under.
STEPS = {"steps": "steps.sql", "forecast": "forecast_steps.sql", "ltv": "ltv_steps.sql"}

UNFINISHED = "The last build failed, was stopped or is still running, so these results may be from an earlier one."
CHANGED = "The settings or the package have changed since the last build, so these results are out of date."

# One dataset's rows, by the name of their query. A query that was not run has none.
Dataset = defaultdict[str, list[Row]]


@dataclass(frozen=True)
class Side:
    """The forecast datasets or the LTV ones, and the reasons why their tables may not be current."""

    datasets: dict[str, Dataset]
    warnings: list[str]


@dataclass(frozen=True)
class Results:
    project: str
    target: str
    metrics: dict[str, Row]
    sides: dict[str, Side]

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(warning for side in self.sides.values() for warning in side.warnings))


class _Reader:
    """Runs a query unless a table that it refers to is not there."""

    def __init__(self, project: Project, limits: dict[str, int], metrics: dict[str, Row]) -> None:
        self.project = project
        self.limits = limits
        self.metrics = metrics
        self.wanted: set[str] = set()

    def rows(self, query: str, side: str) -> list[Row]:
        tables = set()

        def ref(name: str) -> str:
            tables.add(name)
            return self.project.relations.get(name, name)

        context = {"ref": ref, "limits": self.limits, "metrics": self.metrics, "side": side}
        steps = {name: QUERIES.get_template(file).make_module(context) for name, file in STEPS.items()}
        sql = QUERIES.get_template(query).render(context | steps)
        if tables <= self.project.unbuilt.union(self.project.relations):
            self.wanted |= tables
        return self.project.query(sql) if tables.issubset(self.project.relations) else []

    def datasets(self, side: str) -> dict[str, Dataset]:
        """A row that names a `metric` also says whether that `is_share`."""
        datasets: dict[str, Dataset] = defaultdict(lambda: defaultdict(list))
        for query in QUERIES.list_templates(filter_func=lambda path: path.startswith((f"{side}/", "both/"))):
            for row in self.rows(query, side):
                if "metric" in row:
                    row["is_share"] = self.metrics.get(row["metric"], {}).get("is_share", False)
                datasets[row["dataset"]][PurePosixPath(query).stem].append(row)
        return dict(sorted(datasets.items()))


def read_results(project: Project, n_worst_series: int | None) -> Results:
    if not any(tables.issubset(project.relations) for tables in NEEDED.values()):
        raise ProjectError(f"the tables are not built on target `{project.target}`. Run `dbt build` first.")
    limits = LIMITS | ({"worst_series": n_worst_series, "all_series": 0} if n_worst_series else {})
    metrics = {row["metric"]: row for row in _Reader(project, limits, {}).rows("metrics.sql", "forecast")}
    sides = {side: _read_side(_Reader(project, limits, metrics), side) for side in NEEDED}
    return Results(project.name, project.target, metrics, sides)


def _read_side(reader: _Reader, side: str) -> Side:
    project = reader.project
    datasets = reader.datasets(side) if NEEDED[side].issubset(project.relations) else {}
    runs = [run for dataset in datasets.values() for run in dataset["run"]]

    warnings = []
    # A build that fails in one of the user's own models begins no run of ours. Only dbt's own record shows it.
    was_skipped = project.models_that_last_run_missed() & reader.wanted.intersection(project.relations)
    was_cut_short = runs and project.skipped_a_run_after(runs[0]["run_id"], side)
    if was_skipped or was_cut_short or any(run["status"] == "unfinished" for run in runs):
        warnings.append(UNFINISHED)
    if any(run["build_fingerprint"] != project.fingerprint(side) for run in runs):
        warnings.append(CHANGED)
    if unbuilt := sorted((reader.wanted | NEEDED[side]) & project.unbuilt):
        warnings.append(f"Not built, and so left out: {', '.join(unbuilt)}.")
    return Side(datasets, warnings)


def grouped(rows: Iterable[Row], *columns: str) -> dict[Any, list[Row]]:
    """The rows by their value of a column, or their tuple of several, in the order in which the values come."""
    groups = defaultdict(list)
    for row in rows:
        values = tuple(row[column] for column in columns)
        groups[values if len(columns) > 1 else values[0]].append(row)
    return dict(groups)
