"""The warehouse on Spark 4. It uses only the DataFrame interface, which Spark Connect and Databricks have too."""

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession, functions

from forecast_eval.warehouse import Batches, BatchFunction, Warehouse

BATCH_KEY = ["dataset_key", "batch"]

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


class Spark(Warehouse):
    def __init__(self, session: SparkSession) -> None:
        self._session = session

    def read(self, relation: DataFrame) -> pa.Table:
        return relation.toArrow()

    def write(self, table: pa.Table) -> DataFrame:
        return self._session.createDataFrame(table, _columns_of(table.schema))

    def map_batches(
        self, function: BatchFunction, batches: list[Batches], first: DataFrame, second: DataFrame, schema: pa.Schema
    ) -> DataFrame:
        datasets = {each.dataset.key: each.dataset for each in batches}

        def on_executor(key: tuple[pa.Scalar, ...], first_rows: pa.Table, second_rows: pa.Table) -> pa.Table:
            if not (first_rows.num_rows and second_rows.num_rows):
                return schema.empty_table()
            dataset = datasets[key[0].as_py()]
            result = function(dataset, first_rows.drop_columns(BATCH_KEY), second_rows.drop_columns(BATCH_KEY))
            return result.select(schema.names).cast(schema)

        widths = " ".join(f"when {each.dataset.key} then {each.width}" for each in batches)
        batch = functions.expr(f"series_key div case dataset_key when 0 then null {widths} end")
        first_groups, second_groups = (
            rows.withColumn("batch", batch).dropna(subset="batch").groupBy(*BATCH_KEY) for rows in (first, second)
        )
        return first_groups.cogroup(second_groups).applyInArrow(on_executor, _columns_of(schema))


def _columns_of(schema: pa.Schema) -> str:
    return ", ".join(f"`{field.name}` {TYPE_NAMES[field.type]}" for field in schema)
