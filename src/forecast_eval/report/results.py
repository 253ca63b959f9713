"""Runs the queries under queries/, each once for all datasets, and sorts their rows by dataset."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from jinja2 import Environment, PackageLoader, StrictUndefined

from forecast_eval.report.project import Project, ProjectError, Row

# What keeps the page small. A query that cuts its rows also returns `n_total`, so that the page can say so.
LIMITS = {
    "table_rows": 50,
    "drawn_models": 5,
    "largest_series": 10,
    "causes": 10,
    "horizons": 1000,
    "folds": 200,
    "segment_values": 12,
    "periods_in_all": 30_000,
    "fewest_periods": 60,
    "most_periods": 1500,
    "install_dates": 400,
}
# A side is left out whole unless these are built: without them it would read as if nothing had been scored.
NEEDED = {
    "forecast": {"forecast_leaderboard", "forecast_comparisons", "forecast_metrics", "int_forecast_models"},
    "ltv": {"ltv_weighted_errors", "ltv_trusted_horizons"},
}
QUERIES = Environment(loader=PackageLoader("forecast_eval.report", "queries"), undefined=StrictUndefined)

# One dataset's rows, by the name of their query. A query that was not run has none.
Dataset = defaultdict[str, list[Row]]


@dataclass(frozen=True)
class Results:
    project: str
    target: str
    metrics: dict[str, Row]
    forecasts: dict[str, Dataset]
    ltv: dict[str, Dataset]
    warnings: list[str]


class _Reader:
    """Runs a query unless a table that it refers to is not there."""

    def __init__(self, project: Project, limits: dict[str, int]) -> None:
        self.project = project
        self.limits = limits
        self.wanted: set[str] = set()

    def rows(self, query: str, **context: object) -> list[Row]:
        tables = set()

        def ref(name: str) -> str:
            tables.add(name)
            return self.project.relations.get(name, name)

        sql = QUERIES.get_template(query).render(ref=ref, limits=self.limits, **context)
        if tables <= self.project.unbuilt.union(self.project.relations):
            self.wanted |= tables
        return self.project.query(sql) if tables.issubset(self.project.relations) else []

    def datasets(self, side: str, metrics: Iterable[str] = ()) -> dict[str, Dataset]:
        datasets: dict[str, Dataset] = defaultdict(lambda: defaultdict(list))
        for query in QUERIES.list_templates(filter_func=lambda path: path.startswith((f"{side}/", "both/"))):
            name = PurePosixPath(query).stem
            for row in self.rows(query, side=side, metrics=metrics):
                datasets[row["dataset"]][name].append(row)
        return dict(sorted(datasets.items()))


def read_results(project: Project, n_worst_series: int) -> Results:
    sides = [side for side, tables in NEEDED.items() if tables.issubset(project.relations)]
    if not sides:
        raise ProjectError(f"the tables are not built on target `{project.target}`. Run `dbt build` first.")
    reader = _Reader(project, LIMITS | {"worst_series": n_worst_series})
    metrics = {row["metric"]: row for row in reader.rows("metrics.sql")}
    forecasts = reader.datasets("forecast", metrics) if "forecast" in sides else {}
    ltv = reader.datasets("ltv") if "ltv" in sides else {}

    warnings = []
    if project.models_that_last_run_missed() & reader.wanted.intersection(project.relations):
        warnings.append("The last dbt run did not finish, so some or all of these results are from an earlier one.")
    if unbuilt := sorted(reader.wanted.union(*NEEDED.values()) & project.unbuilt):
        warnings.append(f"Not built, and so left out: {', '.join(unbuilt)}. Run `dbt build`.")
    return Results(project.name, project.target, metrics, forecasts, ltv, warnings)


def grouped(rows: Iterable[Row], column: str) -> dict[str, list[Row]]:
    """The rows by their value of a column, in the order in which the values come."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return dict(groups)
