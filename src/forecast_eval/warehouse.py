"""Runs the library's functions, which take and return Arrow tables, on the engine behind a dbt Python model."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol

import pyarrow as pa

from forecast_eval.settings import Dataset, read_datasets

Relation = Any
"""What dbt.ref() returns and a model may return: a DuckDB relation or a Spark DataFrame."""

ROW_GROUP_SIZE = 122_880

MOST_READS = 12
"""Unless rows are stored in order of series, each read scans them all. Past this many batches, several share a read."""

BatchFunction = Callable[[Dataset, pa.Table, pa.Table], pa.Table]


class Warehouse(Protocol):
    def read(self, relation: Relation) -> pa.Table:
        """A small relation, whole."""

    def write(self, table: pa.Table) -> Relation:
        """A small table as a model's result."""

    def schema_of(self, relation: Relation) -> pa.Schema: ...

    def map_batches(
        self,
        function: BatchFunction,
        *,
        settings: Relation,
        batches: Relation,
        first: Relation,
        second: Relation,
        schema: pa.Schema,
    ) -> Relation:
        """Call `function` on the rows of `first` and `second` that belong to each batch, in no particular order.

        A batch is a row of `batches`: dataset_key, first_series_key and last_series_key. Both relations have a
        series_key. A batch with no rows in `second` is skipped. Of each result, the columns of `schema` are kept.
        """


class DuckDB:
    def read(self, relation: Relation) -> pa.Table:
        return pa.table(relation)

    def write(self, table: pa.Table) -> Relation:
        return table

    def schema_of(self, relation: Relation) -> pa.Schema:
        return self.read(relation.limit(0)).schema

    def map_batches(
        self,
        function: BatchFunction,
        *,
        settings: Relation,
        batches: Relation,
        first: Relation,
        second: Relation,
        schema: pa.Schema,
    ) -> Relation:
        datasets = read_datasets(self.read(settings))
        ranges = self.read(batches.order("first_series_key")).to_pylist()

        def computed() -> Iterator[pa.Table]:
            per_read = max(-(-len(ranges) // MOST_READS), 1)
            for start in range(0, len(ranges), per_read):
                shared = ranges[start : start + per_read]
                keys = f"series_key between {shared[0]['first_series_key']} and {shared[-1]['last_series_key']}"
                tables = [self.read(relation.filter(keys)) for relation in (first, second)]
                for batch in shared:
                    first_rows, second_rows = (table if len(shared) == 1 else _of(batch, table) for table in tables)
                    if second_rows.num_rows:
                        result = function(datasets[batch["dataset_key"]], first_rows, second_rows)
                        yield result.select(schema.names).cast(schema)

        def results() -> Iterator[pa.RecordBatch]:
            """Each batch is computed while DuckDB stores the one before."""
            tables = computed()
            with ThreadPoolExecutor(max_workers=1) as worker:
                done: pa.Table | None = schema.empty_table()
                while done is not None:
                    coming = worker.submit(next, tables, None)
                    yield from done.to_batches(max_chunksize=ROW_GROUP_SIZE)
                    done = coming.result()

        return pa.RecordBatchReader.from_batches(schema, results())


def _of(batch: dict[str, int], rows: pa.Table) -> pa.Table:
    keys = rows["series_key"].to_numpy()
    return rows.filter((keys >= batch["first_series_key"]) & (keys <= batch["last_series_key"]))


def connect(session: Any) -> Warehouse:
    """The warehouse behind the `session` that dbt hands to a Python model."""
    if hasattr(session, "createDataFrame"):
        from forecast_eval.spark import Spark

        return Spark(session)
    return DuckDB()
