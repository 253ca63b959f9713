"""A user's project with the shipped DuckDB profile, and the cost of building it."""

import os
import sys
from pathlib import Path

import duckdb
from measure import Cost, measure, print_comparison

sys.path.append(str(Path(__file__).resolve().parents[1] / "integration_tests"))

from support.project import DBT, PACKAGE, Project

DEFAULT_LIMIT = duckdb.sql("select current_setting('memory_limit')").fetchall()[0][0]
"""DuckDB's own memory limit, which applies unless FORECAST_EVAL_MEMORY is set."""

__all__ = ["PACKAGE", "Project", "build", "compare_builds", "noise"]


def noise(*keys: str) -> str:
    """SQL for a number in [0, 1) that depends on the keys alone, so that every run gets the same data."""
    return f"(hash(hash({', '.join(keys)}), 2027) % 1000003 / 1000003)"


def build(folder: Path, database: Path, *arguments: str | Path, memory: str | None = None) -> Cost:
    """One whole `dbt build`, tests included. Unless the folder has been built before, there is no saved parse."""
    command = [DBT, "build", "--profiles-dir", PACKAGE / "profiles", "--profile", "forecast_eval", *arguments]
    limit = memory or os.environ.get("FORECAST_EVAL_MEMORY") or DEFAULT_LIMIT
    return measure(command, cwd=folder, env={"FORECAST_EVAL_DUCKDB": str(database), "FORECAST_EVAL_MEMORY": limit})


def compare_builds(project: Project, rival_name: str, rival: Cost, memory: str | None = None) -> None:
    """Print the project's first build, and a second with dbt's saved parse, beside the rival."""
    for occasion in ("First build", "Later build"):
        print(occasion)
        print_comparison(build(project.folder, project.database, memory=memory), rival_name, rival)
        print(f"The database takes {project.database.stat().st_size / 1e9:.2f} GB, the inputs included.")
