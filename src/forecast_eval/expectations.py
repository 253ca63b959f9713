"""Runs Great Expectations suites on a dataset's rows of the package's tables."""

import json
import math
import os
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from forecast_eval.warehouse import Relation, Warehouse

# Some versions read this as they are imported.
os.environ["GX_ANALYTICS_ENABLED"] = "false"

import great_expectations as gx
from great_expectations.core import RunIdentifier
from great_expectations.data_context.types import base as gx_config
from great_expectations.data_context.types import resource_identifiers as gx_keys
from great_expectations.expectations.expectation_configuration import ExpectationConfiguration

Json = dict[str, Any]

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


@dataclass(frozen=True)
class Expectation:
    """An expectation as its suite has it, numbered from 1."""

    number: int
    type: str
    kwargs: Json
    given: Json

    @property
    def columns(self) -> list[str]:
        names = [self.kwargs.get(key) for key in ("column", "column_A", "column_B")]
        listed = self.kwargs.get("column_list") or self.kwargs.get("column_set")
        return [name for name in names + (listed if isinstance(listed, list) else []) if isinstance(name, str)]

    @property
    def condition(self) -> Json:
        """The arguments that narrow it to some rows."""
        return {key: self.kwargs[key] for key in ("row_condition", "condition_parser") if self.kwargs.get(key)}

    def build(self, parameters: Json) -> Any:
        # A terser result would hide the counts that show whether anything was judged, and an error must end as a row.
        kwargs = {key: value for key, value in self.kwargs.items() if key not in ("result_format", "batch_id")}
        kwargs["catch_exceptions"] = True
        extras = {key: self.given[key] for key in ("notes", "description", "severity") if self.given.get(key)}
        meta = (self.given.get("meta") or {}) | {"expectation_number": self.number}
        configuration = ExpectationConfiguration(type=self.type, kwargs=kwargs, meta=meta, **extras)
        configuration.process_suite_parameters(parameters)
        return configuration.to_domain_obj()


@dataclass(frozen=True)
class Suite:
    expectations: list[Expectation]
    parameters: Json = field(default_factory=dict)


@dataclass(frozen=True)
class Outcome:
    passed: bool
    reason: str
    n: int | None = None
    observed_value: float | None = None
    details: str | None = None


def run_suites(suites: pa.Table, warehouse: Warehouse, query: Callable[[str], Relation]) -> pa.Table:
    """The rows of forecast_expectations, from those of int_forecast_expectation_suites. `query` runs SQL."""
    rows: list[Json] = []
    sites: dict[Path, list[tuple[Any, Any]]] = defaultdict(list)
    for settings in suites.sort_by("suite_key").to_pylist():
        suite = read_suite(settings)
        table, frame = read_rows(suite, settings, warehouse, query)
        suite = Suite([each for each in suite.expectations if applies(each, frame)], suite.parameters)
        name = f"{settings['suite_key']} {settings['dataset']} {Path(settings['suite']).stem} {table}"
        outcomes, validation = validate(re.sub(r"\W+", "_", name), suite, frame)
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
                "severity": "warn" if str(each.given.get("severity")).lower() in ("warning", "info") else "error",
            }
            | vars(outcomes[each.number])
            for each in suite.expectations
        ]
    for folder, validations in sites.items():
        write_data_docs(folder, validations)
    return pa.Table.from_pylist(rows, RESULTS)


def read_suite(settings: Json) -> Suite:
    """The generated suite, or the one in the user's file."""
    content = {"expectations": json.loads(settings["expectations"])}
    path = Path(settings["project_dir"], settings["suite"]).absolute()
    if content["expectations"] is None:
        try:
            content = json.loads(path.read_text(encoding="utf-8-sig"))
        except (OSError, ValueError) as error:
            raise ValueError(f"forecast_eval: {settings['place']}: cannot read the suite {path}: {error}") from None

    listed = content.get("expectations") if isinstance(content, dict) else None
    expectations = []
    for number, given in enumerate(listed if isinstance(listed, list) else [], start=1):
        # Suites saved before Great Expectations 1.0 say expectation_type.
        kind = given.get("type") or given.get("expectation_type") if isinstance(given, dict) else None
        if isinstance(kind, str) and isinstance(given.get("kwargs", {}), dict):
            expectations.append(Expectation(number, kind, given.get("kwargs", {}), given))
    if not expectations or len(expectations) != len(listed or []):
        raise ValueError(
            f"forecast_eval: {settings['place']}: {path} is not a suite. "
            "It needs `expectations`, a list of one or more, each with `type` and `kwargs`."
        )
    return Suite(expectations, content.get("suite_parameters") or {})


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


def applies(expectation: Expectation, frame: pd.DataFrame) -> bool:
    """The default suite leaves out the range of a metric that is undefined on every row."""
    if not (expectation.given.get("meta") or {}).get("only_if_defined"):
        return True
    return any(column not in frame or frame[column].notna().any() for column in expectation.columns)


def new_context(sites: Json | None = None) -> Any:
    """A context that lives in memory, whatever project or cloud account the environment points to."""
    config = gx_config.DataContextConfig(
        store_backend_defaults=gx_config.InMemoryStoreBackendDefaults(),
        progress_bars=gx_config.ProgressBarsConfig(globally=False),
        analytics_enabled=False,
        data_docs_sites=sites,
    )
    return gx.get_context(project_config=config, mode="ephemeral")


def validate(name: str, suite: Suite, frame: pd.DataFrame) -> tuple[dict[int, Outcome], tuple[Any, Any]]:
    """Each expectation's outcome by its number, and the suite and result as Great Expectations has them."""
    asset = new_context().data_sources.add_pandas("forecast_eval").add_dataframe_asset(name)
    batch = asset.add_batch_definition_whole_dataframe("rows").get_batch({"dataframe": frame})

    outcomes, built = {}, []
    for each in suite.expectations:
        try:
            built.append(each.build(suite.parameters))
        except (
            Exception
        ) as error:  # An unknown type or parameter, or arguments that do not fit: the error's class varies.
            outcomes[each.number] = raised(error)
    runnable = gx.ExpectationSuite(name, built)
    validation = batch.validate(runnable)

    results = {result.expectation_config.meta["expectation_number"]: result for result in validation.results}
    for each in suite.expectations:
        if each.number not in outcomes:
            outcomes[each.number] = judge(each, results[each.number], batch, frame)
            # Data Docs must not show as met what had nothing to judge.
            results[each.number].success = outcomes[each.number].passed
    n_passed = sum(outcome.passed for outcome in outcomes.values())
    validation.success = n_passed == len(outcomes)
    validation.statistics.update(
        evaluated_expectations=len(outcomes),
        successful_expectations=n_passed,
        unsuccessful_expectations=len(outcomes) - n_passed,
        success_percent=100 * n_passed / len(outcomes),
    )
    return outcomes, (runnable, validation)


def raised(error: object) -> Outcome:
    return Outcome(False, "It raised an error: " + " ".join(str(error).split())[:500])


def judge(expectation: Expectation, result: Any, batch: Any, frame: pd.DataFrame) -> Outcome:
    """Great Expectations passes most expectations on no rows. Here they fail, except for a count of rows."""
    errors = result.exception_info or {}
    for error in [errors] if "raised_exception" in errors else errors.values():
        if error["raised_exception"]:
            return raised(error["exception_message"])

    found = result.to_json_dict()["result"]
    observed = found.get("observed_value", found.get("unexpected_count"))
    number = float(observed) if isinstance(observed, int | float) and math.isfinite(observed) else None
    n = (
        int(observed)
        if expectation.type.startswith("expect_table_row_count")
        else count_judged(expectation, found, batch, frame)
    )
    if n == 0 and not expectation.type.startswith("expect_table_row_count"):
        passed, reason = False, "Nothing to judge: there are no rows, or only NULLs."
    elif result.success:
        passed, reason = True, "It was met."
    elif found.get("unexpected_count"):
        examples = json.dumps(found.get("partial_unexpected_list", [])[:3], ensure_ascii=False)
        passed, reason = False, f"Unexpected in {found['unexpected_count']} of {n} rows, such as {examples}."
    else:
        passed, reason = False, f"It was not met: observed {json.dumps(observed, ensure_ascii=False)[:200]}."
    return Outcome(passed, reason, n, number, json.dumps(found, ensure_ascii=False))


def count_judged(expectation: Expectation, found: Json, batch: Any, frame: pd.DataFrame) -> int:
    if "element_count" in found:
        return int(found["element_count"] - (found.get("missing_count") or 0))
    column = str(expectation.kwargs.get("column"))
    if column not in frame:
        return len(frame)
    n_rows, n_null = len(frame), int(frame[column].isna().sum())
    if expectation.condition:
        probe = Expectation(0, "expect_column_values_to_not_be_null", {"column": column} | expectation.condition, {})
        counts = batch.validate(probe.build({})).result
        n_rows, n_null = counts["element_count"], counts["unexpected_count"]
    counts_nulls = re.search("null|exist|type", expectation.type)
    return n_rows if counts_nulls else n_rows - n_null


def write_data_docs(folder: Path, validations: list[tuple[Any, Any]]) -> None:
    """A site with this run's suites and results."""
    backend = {"class_name": "TupleFilesystemStoreBackend", "base_directory": str(folder)}
    index = {"class_name": "DefaultSiteIndexBuilder"}
    site = {"class_name": "SiteBuilder", "store_backend": backend, "site_index_builder": index}
    context = new_context({"forecast_eval": site | {"show_how_to_buttons": False}})
    run = RunIdentifier(run_name="dbt")
    for suite, validation in validations:
        context.suites.add(suite)
        validation.meta["run_id"] = run
        key = gx_keys.ValidationResultIdentifier(gx_keys.ExpectationSuiteIdentifier(suite.name), run, "rows")
        context.validation_results_store.set(key, validation)
    context.build_data_docs()
