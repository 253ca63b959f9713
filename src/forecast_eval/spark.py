"""The warehouse on Spark 4. It uses only the DataFrame interface, which Spark Connect and Databricks have too."""

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession, functions

from forecast_eval.settings import read_datasets
from forecast_eval.warehouse import BatchFunction

BATCH_KEY = ["batch_dataset_key", "batch_first_series_key"]

TYPE_NAMES = {
    pa.bool_(): "boolean",
    pa.int32(): "int",
    pa.int64(): "bigint",
    pa.float64(): "double",
    pa.string(): "string",
    pa.large_string(): "string",
    pa.date32(): "date",
    pa.timestamp("us"): "timestamp_ntz",
}


class Spark:
    def __init__(self, session: SparkSession) -> None:
        self._session = session

    def read(self, relation: DataFrame) -> pa.Table:
        return relation.toArrow()

    def write(self, table: pa.Table) -> DataFrame:
        return self._session.createDataFrame(table, _columns_of(table.schema))

    def schema_of(self, relation: DataFrame) -> pa.Schema:
        return self.read(relation.limit(0)).schema

    def map_batches(
        self,
        function: BatchFunction,
        *,
        settings: DataFrame,
        batches: DataFrame,
        first: DataFrame,
        second: DataFrame,
        schema: pa.Schema,
    ) -> DataFrame:
        datasets = read_datasets(self.read(settings))

        def on_executor(key: tuple[pa.Scalar, ...], first_rows: pa.Table, second_rows: pa.Table) -> pa.Table:
            if not second_rows.num_rows:
                return schema.empty_table()
            dataset = datasets[key[0].as_py()]
            result = function(dataset, first_rows.drop_columns(BATCH_KEY), second_rows.drop_columns(BATCH_KEY))
            return result.select(schema.names).cast(schema)

        first_groups, second_groups = (_with_batch(rows, batches).groupBy(*BATCH_KEY) for rows in (first, second))
        return first_groups.cogroup(second_groups).applyInArrow(on_executor, _columns_of(schema))


def _with_batch(rows: DataFrame, batches: DataFrame) -> DataFrame:
    """The rows that are in a batch, with its key. A join on the ranges would hold every row against every batch."""
    members = batches.select(
        functions.col("dataset_key").alias(BATCH_KEY[0]),
        functions.col("first_series_key").alias(BATCH_KEY[1]),
        functions.explode(functions.sequence("first_series_key", "last_series_key")).alias("series_key"),
    )
    return rows.join(members, "series_key").select(*rows.columns, *BATCH_KEY)


def _columns_of(schema: pa.Schema) -> str:
    return ", ".join(f"`{field.name}` {TYPE_NAMES[field.type]}" for field in schema)
