"""dbt inside the test's own process, which spares each run its imports and the compiling of unchanged Jinja."""

import gc
import io
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, redirect_stderr, redirect_stdout
from unittest.mock import patch

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from dbt.selected_resources import set_selected_resources
from dbt_common.clients.jinja import MacroFuzzEnvironment
from dbt_common.tests import enable_test_caching

_compile = MacroFuzzEnvironment.compile
_compiled = {}


def _compile_once(environment, source, *arguments):
    key = (type(environment), source, arguments)
    if key not in _compiled:
        _compiled[key] = _compile(environment, source, *arguments)
    return _compiled[key]


def invoke(arguments, manifest=None):
    """dbt's result. With a `manifest`, the project is not parsed again."""
    enable_test_caching()
    # A retry selects nothing, and would see what the last run selected.
    set_selected_resources([])
    # Collections would walk all that earlier tests left, and dbt inspects its stack, which is short on a new thread.
    gc.freeze()
    try:
        with patch.object(MacroFuzzEnvironment, "compile", _compile_once), ThreadPoolExecutor(1) as thread:
            return thread.submit(dbtRunner(manifest).invoke, [*map(str, arguments)]).result()
    finally:
        DuckDBConnectionManager.close_all_connections()
        gc.unfreeze()


def run_dbt(arguments, cwd, environment):
    """Whether dbt succeeded, and what it printed."""
    output = io.StringIO()
    with (
        chdir(cwd),
        patch.dict(os.environ, environment),
        patch.object(sys, "path", sys.path.copy()),
        redirect_stdout(output),
        redirect_stderr(output),
    ):
        return invoke(arguments).success, output.getvalue()
