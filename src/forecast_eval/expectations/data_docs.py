"""Writes results as a Data Docs site."""

import copy
import html
from pathlib import Path
from typing import Any

from great_expectations.core import RunIdentifier
from great_expectations.data_context.types import resource_identifiers as gx_keys

from forecast_eval.expectations.context import new_context
from forecast_eval.expectations.validation import Validation


def write_data_docs(folder: Path, validations: list[Validation]) -> None:
    """A site with this run's suites and results."""
    backend = {"class_name": "TupleFilesystemStoreBackend", "base_directory": str(folder)}
    index = {"class_name": "DefaultSiteIndexBuilder"}
    site = {"class_name": "SiteBuilder", "store_backend": backend, "site_index_builder": index}
    context = new_context({"forecast_eval": site | {"show_how_to_buttons": False}})
    run = RunIdentifier(run_name="dbt")
    for validation in validations:
        context.suites.add(validation.suite)
        result = copy.deepcopy(validation.result)
        result.meta["run_id"] = run
        for each in result.results:
            each.result = escaped(each.to_json_dict()["result"])
        key = gx_keys.ValidationResultIdentifier(gx_keys.ExpectationSuiteIdentifier(validation.suite.name), run, "rows")
        context.validation_results_store.set(key, result)
    context.build_data_docs()


def escaped(found: Any) -> Any:
    """Great Expectations writes the values that it found into its pages as they are, so a key would become markup."""
    if isinstance(found, dict):
        return {escaped(key): escaped(value) for key, value in found.items()}
    if isinstance(found, list):
        return [escaped(value) for value in found]
    return html.escape(found, quote=False) if isinstance(found, str) else found
