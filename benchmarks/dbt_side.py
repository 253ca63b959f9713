"""A user's project with the shipped DuckDB profile, and the cost of building it."""

import sys
from pathlib import Path

from measure import Cost, measure, print_comparison

sys.path.append(str(Path(__file__).resolve().parents[1] / "integration_tests"))

from support.project import PACKAGE, Project

DBT = Path(sys.executable).with_name("dbt")

__all__ = ["PACKAGE", "Project", "build", "compare_builds", "noise"]


def noise(*keys: str) -> str:
    """SQL for a number in [0, 1) that depends on the keys alone, so that every run gets the same data."""
    return f"(hash(hash({', '.join(keys)}), 2027) % 1000003 / 1000003)"


def build(folder: Path, database: Path, *arguments: str | Path, memory: str | None = None) -> Cost:
    """One whole `dbt build`, tests included. Unless the folder has been built before, there is no saved parse."""
    command = [DBT, "build", "--profiles-dir", PACKAGE / "profiles", "--profile", "forecast_eval", *arguments]
    limit = {"FORECAST_EVAL_MEMORY": memory} if memory else {}
    return measure(command, cwd=folder, env={"FORECAST_EVAL_DUCKDB": str(database)} | limit)


def compare_builds(project: Project, rival_name: str, rival: Cost, memory: str | None = None) -> None:
    """Print the project's first build, and a second with dbt's saved parse, beside the rival."""
    for occasion in ("First build", "Later build"):
        print(occasion)
        print_comparison(build(project.folder, project.database, memory=memory), rival_name, rival)
