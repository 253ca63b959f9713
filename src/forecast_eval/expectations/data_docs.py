"""Writes results as a Data Docs site."""

from pathlib import Path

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
        validation.result.meta["run_id"] = run
        key = gx_keys.ValidationResultIdentifier(gx_keys.ExpectationSuiteIdentifier(validation.suite.name), run, "rows")
        context.validation_results_store.set(key, validation.result)
    context.build_data_docs()
