"""Chooses the table that a suite runs on, and reads the dataset's rows of it."""

import json
import re
from collections.abc import Callable
from typing import Any

import pandas as pd

from forecast_eval.expectations.suites import Json, Suite
from forecast_eval.warehouse import Relation, Warehouse


def read_rows(
    suite: Suite, settings: Json, warehouse: Warehouse, query: Callable[[str], Relation]
) -> tuple[str, pd.DataFrame]:
    """The first table that has the suite's columns (failing that, most of them), and its rows."""
    queries: dict[str, str] = dict(json.loads(settings["queries"]))
    named = {column for each in suite.expectations for column in each.columns}
    in_conditions = {
        word for each in suite.expectations for word in condition_columns(each.kwargs.get("row_condition"))
    }
    columns = {table: warehouse.schema_of(query(sql)).names for table, sql in queries.items()}
    table = max(columns, key=lambda table: len((named | in_conditions).intersection(columns[table])))

    # A table can be large, so only the columns named are read, unless an expectation may look at others.
    needs_all = any(
        each.condition or not each.columns or "table" in each.type or "exist" in each.type
        for each in suite.expectations
    )
    wanted = [settings["quoting"].format(name) for name in columns[table] if needs_all or name in {*named, "dataset"}]
    rows = query(f"select {', '.join(wanted)} from ({queries[table]}) as dataset_rows")
    frame: pd.DataFrame = warehouse.read(rows).to_pandas()
    return table, frame


def condition_columns(condition: Any) -> set[str]:
    """The words of a row condition, in any of its forms, that may name a column."""
    if isinstance(condition, list):
        return {word for part in condition for word in condition_columns(part)}
    if isinstance(condition, dict):
        parts = [condition.get(key) for key in ("conditions", "column", "name", "pass_through_filter")]
        return condition_columns(parts)
    if isinstance(condition, str):
        quoted = re.findall(r"""col\(["'](\w+)""", condition)
        return {*quoted, *re.findall(r"\w+", re.sub(r""""[^"]*"|'[^']*'""", " ", condition))}
    return set()
