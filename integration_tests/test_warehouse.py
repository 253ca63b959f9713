"""On DuckDB, every series reaches the library once, with its own dataset, however the batches are read."""

import duckdb
import numpy as np
import pyarrow as pa
import pytest

from forecast_eval.warehouse import MOST_READS, DuckDB

SCHEMA = pa.schema([("series_key", pa.int64()), ("dataset", pa.string()), ("total", pa.float64())])


def totals(dataset, history, targets):
    assert set(targets["series_key"].to_pylist()) <= set(history["series_key"].to_pylist())
    sums = history.group_by("series_key").aggregate([("value", "sum")]).rename_columns(["series_key", "total"])
    return targets.join(sums, "series_key").append_column("dataset", pa.repeat(dataset.name, len(targets)))


@pytest.mark.parametrize("n_batches", [0, 1, MOST_READS, MOST_READS + 1, 3 * MOST_READS + 2])
def test_each_series_is_computed_once(n_batches):
    random = np.random.default_rng(n_batches)
    numbers, keys = np.arange(n_batches), np.arange(3 * n_batches)
    history = pa.table({"series_key": random.permutation(np.repeat(keys, 4))})
    history = history.append_column("value", [history["series_key"].to_numpy() * 1.0])
    # Every fifth batch has nothing to predict.
    asked = keys[keys // 3 % 5 != 4]
    settings = {"dataset_key": [0, 1], "dataset": ["a", "b"], "season_length": [1, 1], "python_settings": ["{}"] * 2}
    batches = {"dataset_key": numbers % 2, "first_series_key": 3 * numbers, "last_series_key": 3 * numbers + 2}
    with duckdb.connect() as connection:
        result = DuckDB().map_batches(
            totals,
            settings=connection.from_arrow(pa.table(settings)),
            batches=connection.from_arrow(pa.table(batches)),
            first=connection.from_arrow(history),
            second=connection.from_arrow(pa.table({"series_key": asked})),
            schema=SCHEMA,
        )
        rows = result.read_all().sort_by("series_key").to_pylist()
    assert rows == [{"series_key": key, "dataset": "ab"[key // 3 % 2], "total": 4 * key} for key in asked]
