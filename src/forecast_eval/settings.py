"""A dataset's settings as the Python models receive them."""

import json
from dataclasses import dataclass
from typing import Any

import pyarrow as pa


@dataclass(frozen=True)
class Dataset:
    """One row of int_forecast_python_settings. The package has checked `options` and filled in their defaults."""

    key: int
    name: str
    season_length: int
    options: dict[str, Any]


def read_datasets(settings: pa.Table) -> dict[int, Dataset]:
    """The datasets of the settings table, by key."""
    return {
        row["dataset_key"]: Dataset(
            row["dataset_key"], row["dataset"], row["season_length"], json.loads(row["python_settings"])
        )
        for row in settings.to_pylist()
    }
