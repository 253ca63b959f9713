"""Runs the library's functions, which take and return Arrow tables, on the engine behind a dbt Python model."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from forecast_eval.settings import COLUMNS, Dataset, read_datasets

Relation = Any
"""What dbt.ref() returns and a model may return: a DuckDB relation or a Spark DataFrame."""

ROW_GROUP_SIZE = 122_880

MOST_READS = 6
"""Each read scans all of a dataset's rows. Past this many batches, several share a read."""

KEY_RANGE = 16**15
"""A series_key is a hash, spread evenly below this."""

BatchFunction = Callable[[Dataset, pa.Table, pa.Table], pa.Table]


@dataclass(frozen=True)
class Batches:
    """A dataset's series, split into `count` equal ranges of series_key."""

    dataset: Dataset
    count: int

    @property
    def width(self) -> int:
        return KEY_RANGE // self.count + 1


class Warehouse(ABC):
    @abstractmethod
    def read(self, relation: Relation) -> pa.Table:
        """A small relation, whole."""

    @abstractmethod
    def write(self, table: pa.Table) -> Relation:
        """A small table as a model's result."""

    @abstractmethod
    def map_batches(
        self, function: BatchFunction, batches: list[Batches], first: Relation, second: Relation, schema: pa.Schema
    ) -> Relation:
        """Call `function` on the rows of `first` and `second` that belong to each batch, in no particular order.

        Both relations have a dataset_key and a series_key. A batch with no rows in either is skipped. Of each result,
        the columns of `schema` are kept.
        """

    def schema_of(self, relation: Relation) -> pa.Schema:
        return self.read(relation.limit(0)).schema

    def batches(self, datasets: Relation, cutoffs: Relation) -> list[Batches]:
        """Those of every dataset, from int_forecast_datasets and int_forecast_cutoffs."""
        by_key = read_datasets(self.read(datasets.select(*COLUMNS)))
        sizes = self.read(cutoffs.select("dataset_key", "n_batches").distinct()).to_pylist()
        return [Batches(by_key[size["dataset_key"]], size["n_batches"]) for size in sizes]


class DuckDB(Warehouse):
    def read(self, relation: Relation) -> pa.Table:
        return pa.table(relation)

    def write(self, table: pa.Table) -> Relation:
        return table

    def map_batches(
        self, function: BatchFunction, batches: list[Batches], first: Relation, second: Relation, schema: pa.Schema
    ) -> Relation:
        def computed() -> Iterator[pa.Table]:
            for each in batches:
                per_read = -(-each.count // MOST_READS)
                for start in range(0, each.count, per_read):
                    keys = f"between {start * each.width} and {(start + per_read) * each.width - 1}"
                    condition = f"dataset_key = {each.dataset.key} and series_key {keys}"
                    tables = [self.read(_without_dataset(relation.filter(condition))) for relation in (first, second)]
                    for least in range(start * each.width, (start + per_read) * each.width, each.width):
                        is_inside = (pc.field("series_key") >= least) & (pc.field("series_key") < least + each.width)
                        rows = [table.filter(is_inside) for table in tables] if per_read > 1 else tables
                        if all(table.num_rows for table in rows):
                            yield function(each.dataset, *rows).select(schema.names).cast(schema)

        def results() -> Iterator[pa.RecordBatch]:
            """Each batch is computed while DuckDB stores the one before."""
            tables = computed()
            with ThreadPoolExecutor(max_workers=1) as worker:
                done: pa.Table | None = schema.empty_table()
                while done is not None:
                    coming = worker.submit(next, tables, None)
                    yield from done.to_batches(max_chunksize=ROW_GROUP_SIZE)
                    done = coming.result()
            pa.default_memory_pool().release_unused()

        return pa.RecordBatchReader.from_batches(schema, results())


def _without_dataset(relation: Relation) -> Relation:
    return relation.select(*(name for name in relation.columns if name != "dataset_key"))


def history_of(actuals: Relation) -> Relation:
    """The columns of int_forecast_actuals that a backtest trains on."""
    wanted = ("dataset_key", "series_key", "period_index", "known_from_index", "value")
    return actuals.select(*(name for name in wanted if name in actuals.columns))


def connect(session: Any) -> Warehouse:
    """The warehouse behind the `session` that dbt hands to a Python model."""
    if hasattr(session, "createDataFrame"):
        from forecast_eval.spark import Spark

        return Spark(session)
    return DuckDB()
