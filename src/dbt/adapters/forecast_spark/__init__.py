"""The dbt adapter `forecast_spark`: dbt-spark's session method, with Python models run in that same session.

dbt-spark itself sends Python models only to Databricks.
"""

import os
import sys
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from dbt.adapters.base.impl import PythonJobHelper
from dbt.adapters.base.plugin import AdapterPlugin
from dbt.adapters.spark import impl
from dbt.adapters.spark.connections import SparkConnectionManager, SparkConnectionMethod, SparkCredentials
from dbt_common.exceptions import DbtRuntimeError
from pyspark.sql import SparkSession

ADAPTER_TYPE = "forecast_spark"


@dataclass
class SessionCredentials(SparkCredentials):
    host: str | None = "unused"
    method: SparkConnectionMethod = SparkConnectionMethod.SESSION

    def __post_init__(self) -> None:
        if self.method != SparkConnectionMethod.SESSION:
            raise DbtRuntimeError(f"{ADAPTER_TYPE} needs `method: session`. For `{self.method}`, use `type: spark`.")
        super().__post_init__()

    @property
    def type(self) -> str:
        return ADAPTER_TYPE


class SessionConnectionManager(SparkConnectionManager):
    TYPE = ADAPTER_TYPE

    @classmethod
    def open(cls, connection: Any) -> Any:
        # Local workers would otherwise start the first python3 on PATH, which may not have the library.
        if connection.credentials.server_side_parameters.get("spark.master", "").startswith("local"):
            os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        return super().open(connection)

    def add_query(self, sql: str, auto_begin: bool = True, bindings: Any = None, *args: Any, **kwargs: Any) -> Any:
        """dbt-spark's session would load a seed's empty cell as the text None, and fail on an apostrophe."""
        if bindings:
            sql %= tuple(_literal(value) for value in bindings)
        return super().add_query(sql, auto_begin, None, *args, **kwargs)


def _literal(value: Any) -> str:
    """A seed's value as text, which dbt casts to the column's type."""
    if value is None:
        return "null"
    text = format(value, "f") if isinstance(value, Decimal) else str(value)
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\u007b") + "'"


class SessionJob(PythonJobHelper):
    def __init__(self, parsed_model: dict[str, Any], credential: Any) -> None:
        self._name = parsed_model["name"]

    def submit(self, compiled_code: str) -> None:
        # dbt has listed the schema's tables by now, so the session exists with the profile's settings.
        scope = {"__name__": "__main__", "spark": SparkSession.builder.getOrCreate()}
        try:
            exec(compile(compiled_code.lstrip(), self._name, "exec"), scope)
        except Exception as error:
            raise DbtRuntimeError(f"Python model failed:\n{type(error).__name__}: {error}") from error


class SparkAdapter(impl.SparkAdapter):
    """dbt finds the module that holds the version by this name, so it stays that of its parent."""

    ConnectionManager = SessionConnectionManager

    @classmethod
    def convert_datetime_type(cls, agate_table: Any, col_idx: int) -> str:
        """A seed's times are wall-clock times, as on other engines, and not instants in the session's zone."""
        return "timestamp_ntz"

    @property
    def default_python_submission_method(self) -> str:
        return "session"

    @property
    def python_submission_helpers(self) -> dict[str, type[PythonJobHelper]]:
        return {"session": SessionJob}


Plugin = AdapterPlugin(
    adapter=SparkAdapter,  # type: ignore[arg-type]
    credentials=SessionCredentials,
    include_path=str(Path(__file__).with_name("include")),
    dependencies=["spark"],
    project_name="dbt_forecast_spark",
)
