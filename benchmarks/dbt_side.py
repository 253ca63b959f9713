"""A user's project with the shipped DuckDB profile, and the cost of building it."""

import sys
from pathlib import Path

from measure import Cost, measure

sys.path.append(str(Path(__file__).resolve().parents[1] / "integration_tests"))

from support.project import PACKAGE, Project

DBT = Path(sys.executable).with_name("dbt")

__all__ = ["PACKAGE", "Project", "build", "noise"]


def noise(*keys: str) -> str:
    """SQL for a number in [0, 1) that depends on the keys alone, so that every run gets the same data."""
    return f"(hash(hash({', '.join(keys)}), 2027) % 1000003 / 1000003)"


def build(folder: Path, database: Path, *arguments: str | Path) -> Cost:
    """One whole `dbt build`, tests included. Unless the folder has been built before, there is no saved parse."""
    command = [DBT, "build", "--profiles-dir", PACKAGE / "profiles", "--profile", "forecast_eval", *arguments]
    return measure(command, cwd=folder, env={"FORECAST_EVAL_DUCKDB": str(database)})
