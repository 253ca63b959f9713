"""Runs a suite on a DataFrame, and judges what Great Expectations found."""

import json
import math
import re
from dataclasses import dataclass
from typing import Any

import great_expectations as gx
import pandas as pd
from great_expectations.expectations.expectation_configuration import ExpectationConfiguration

from forecast_eval.expectations.context import new_context
from forecast_eval.expectations.suites import Expectation, Json, Suite


@dataclass(frozen=True)
class Outcome:
    passed: bool
    reason: str
    n: int | None = None
    observed_value: float | None = None
    details: str | None = None


@dataclass(frozen=True)
class Validation:
    """Each expectation's outcome by its number, and the suite and result as Great Expectations has them."""

    outcomes: dict[int, Outcome]
    suite: Any
    result: Any


def validate(name: str, suite: Suite, frame: pd.DataFrame) -> Validation:
    asset = new_context().data_sources.add_pandas("forecast_eval").add_dataframe_asset(name)
    batch = asset.add_batch_definition_whole_dataframe("rows").get_batch({"dataframe": frame})

    outcomes, built = {}, []
    for each in suite.expectations:
        try:
            built.append(build(each, suite.parameters))
        except Exception as error:
            # An unknown type or parameter, or arguments that do not fit: the error's class varies.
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
    return Validation(outcomes, runnable, validation)


def build(expectation: Expectation, parameters: Json) -> Any:
    # A terser result would hide the counts that show whether anything was judged, and an error must end as a row.
    kwargs = {key: value for key, value in expectation.kwargs.items() if key not in ("result_format", "batch_id")}
    kwargs["catch_exceptions"] = True
    given = expectation.given
    extras = {key: given[key] for key in ("notes", "description", "severity") if given.get(key)}
    meta = (given.get("meta") or {}) | {"expectation_number": expectation.number}
    configuration = ExpectationConfiguration(type=expectation.type, kwargs=kwargs, meta=meta, **extras)
    configuration.process_suite_parameters(parameters)
    return configuration.to_domain_obj()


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
    counts_rows = expectation.type.startswith("expect_table_row_count")
    n = int(observed) if counts_rows else count_judged(expectation, found, batch, frame)
    if n == 0 and not counts_rows:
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
        counts = batch.validate(build(probe, {})).result
        n_rows, n_null = counts["element_count"], counts["unexpected_count"]
    counts_nulls = re.search("null|exist|type", expectation.type)
    return n_rows if counts_nulls else n_rows - n_null
