"""Runs Great Expectations suites on a dataset's rows of the package's tables."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import pandas as pd
import pyarrow as pa

# Some versions of Great Expectations read this as they are imported.
os.environ["GX_ANALYTICS_ENABLED"] = "false"

from forecast_eval.expectations.data_docs import write_data_docs
from forecast_eval.expectations.suites import Expectation, Json, Suite, read_suite
from forecast_eval.expectations.tables import read_rows
from forecast_eval.expectations.validation import Validation, validate
from forecast_eval.warehouse import Relation, Warehouse

RESULTS = pa.schema(
    {
        "dataset": pa.string(),
        "dataset_type": pa.string(),
        "suite": pa.string(),
        "table_name": pa.string(),
        "expectation_number": pa.int64(),
        "expectation": pa.string(),
        "column_name": pa.string(),
        "arguments": pa.string(),
        "severity": pa.string(),
        "n": pa.int64(),
        "observed_value": pa.float64(),
        "details": pa.string(),
        "passed": pa.bool_(),
        "reason": pa.string(),
    }
)


def run_suites(suites: pa.Table, warehouse: Warehouse, query: Callable[[str], Relation]) -> pa.Table:
    """The rows of forecast_expectations, from those of int_forecast_expectation_suites. `query` runs SQL."""
    rows: list[Json] = []
    sites: dict[Path, list[Validation]] = defaultdict(list)
    for settings in suites.sort_by("suite_key").to_pylist():
        suite = read_suite(settings)
        table, frame = read_rows(suite, settings, warehouse, query)
        suite = Suite([each for each in suite.expectations if applies(each, frame)], suite.parameters)
        name = f"{settings['suite_key']} {settings['dataset']} {Path(settings['suite']).stem} {table}"
        validation = validate(re.sub(r"\W+", "_", name), suite, frame)
        if settings["data_docs"]:
            sites[Path(settings["project_dir"], settings["data_docs"]).resolve()].append(validation)
        rows += [
            {key: settings[key] for key in ("dataset", "dataset_type", "suite")}
            | {
                "table_name": table,
                "expectation_number": each.number,
                "expectation": each.type,
                "column_name": ", ".join(each.columns) or None,
                "arguments": json.dumps(each.kwargs, ensure_ascii=False),
                "severity": each.severity,
            }
            | vars(validation.outcomes[each.number])
            for each in suite.expectations
        ]
    for folder, validations in sites.items():
        write_data_docs(folder, validations)
    return pa.Table.from_pylist(rows, RESULTS)


def applies(expectation: Expectation, frame: pd.DataFrame) -> bool:
    """The default suite leaves out the range of a metric that is undefined on every row."""
    if not (expectation.given.get("meta") or {}).get("only_if_defined"):
        return True
    return any(column not in frame or frame[column].notna().any() for column in expectation.columns)
