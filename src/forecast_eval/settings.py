"""A dataset's settings as the Python models receive them."""

import json
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

import pyarrow as pa

COLUMNS = ("dataset_key", "dataset", "season_length", "python_settings", "package_version")
"""Those of int_forecast_datasets that read_datasets() needs."""


@dataclass(frozen=True)
class Dataset:
    """One row of int_forecast_datasets. The package has checked `options` and filled in their defaults."""

    key: int
    name: str
    season_length: int
    options: dict[str, Any]


def read_datasets(settings: pa.Table) -> dict[int, Dataset]:
    """The datasets of the settings table, by key, provided that this library is of the package's version."""
    rows = settings.to_pylist()
    installed = version("dbt-forecast-eval")
    if rows and rows[0]["package_version"] != installed:
        raise RuntimeError(
            f"forecast_eval {rows[0]['package_version']} needs its Python library at the same version, but that is "
            f"{installed}. Where dbt runs Python models, run: pip install ./dbt_packages/forecast_eval"
        )
    return {
        row["dataset_key"]: Dataset(
            row["dataset_key"], row["dataset"], row["season_length"], json.loads(row["python_settings"])
        )
        for row in rows
    }
