"""On DuckDB, every series reaches the library once, with its own dataset, however the batches are read."""

import duckdb
import numpy as np
import pyarrow as pa
import pytest

from forecast_eval.settings import Dataset
from forecast_eval.warehouse import KEY_RANGE, MOST_READS, Batches, DuckDB

SCHEMA = pa.schema([("series_key", pa.int64()), ("dataset", pa.string()), ("total", pa.float64())])


def totals(dataset, history, targets):
    assert set(targets["series_key"].to_pylist()) <= set(history["series_key"].to_pylist())
    sums = history.group_by("series_key").aggregate([("value", "sum")]).rename_columns(["series_key", "total"])
    return targets.join(sums, "series_key").append_column("dataset", pa.repeat(dataset.name, len(targets)))


@pytest.mark.parametrize("count", [1, MOST_READS, MOST_READS + 1, 3 * MOST_READS + 2])
def test_each_series_is_computed_once(count):
    random = np.random.default_rng(count)
    keys = np.sort([0, KEY_RANGE - 1, *random.integers(KEY_RANGE, size=40)])
    numbers = np.arange(len(keys))
    rows = random.permutation(np.repeat(numbers, 4))
    history = pa.table({"dataset_key": rows % 2, "series_key": keys[rows], "value": rows * 1.0})
    asked = numbers[numbers % 5 != 4]
    batches = [Batches(Dataset(key, name, 1, {}), count) for key, name in enumerate("ab")]
    with duckdb.connect() as connection:
        targets = connection.from_arrow(pa.table({"dataset_key": asked % 2, "series_key": keys[asked]}))
        result = DuckDB().map_batches(totals, batches, connection.from_arrow(history), targets, SCHEMA)
        found = result.read_all().sort_by("series_key").to_pylist()
    assert found == [{"series_key": keys[each], "dataset": "ab"[each % 2], "total": 4 * each} for each in asked]
