"""The Great Expectations context in which suites run and Data Docs are built."""

from typing import Any

import great_expectations as gx
from great_expectations.data_context.types import base as gx_config

from forecast_eval.expectations.suites import Json


def new_context(sites: Json | None = None) -> Any:
    """A context that lives in memory, whatever project or cloud account the environment points to."""
    config = gx_config.DataContextConfig(
        store_backend_defaults=gx_config.InMemoryStoreBackendDefaults(),
        progress_bars=gx_config.ProgressBarsConfig(globally=False),
        analytics_enabled=False,
        data_docs_sites=sites,
    )
    return gx.get_context(project_config=config, mode="ephemeral")
