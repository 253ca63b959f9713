import os
import shutil
import socket
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import pytest
from support.engine_traps import hard_cases
from support.engines import EngineProject


def pytest_collection_modifyitems(items):
    """Spark's tests take as long as all the others, so they start first."""
    items.sort(key=lambda item: item.path.name != "test_spark.py")


@pytest.fixture(scope="session")
def duckdb_demo(tmp_path_factory):
    """The demo's marts on DuckDB, with or without Python models."""

    @cache
    def marts(has_python):
        project = EngineProject(tmp_path_factory.mktemp("duckdb_demo"))
        project.become_the_demo()
        project.dbt("build", "--exclude", "resource_type:test", "--vars", f"forecast_python_models: {has_python}")
        return project.marts()

    return marts


@pytest.fixture(scope="session")
def duckdb_traps(tmp_path_factory):
    """The marts of hard_cases() on DuckDB, with or without Python models."""

    @cache
    def marts(has_python):
        project = EngineProject(tmp_path_factory.mktemp("duckdb_traps"))
        project.configure(**hard_cases(project, has_python))
        project.dbt("run")
        return project.marts()

    return marts


@pytest.fixture(scope="module")
def postgres_port():
    """A server of its own on loopback. It sorts text in English, as most do, and not by bytes."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    assert found[0], "These tests need Postgres 15 or later. On Debian: apt-get install postgresql"
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        port = unused.getsockname()[1]
    # Postgres refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None

    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [Path(found[0]).with_name(program), "--pgdata", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True)

        run(
            "initdb",
            "--username=postgres",
            "--auth=trust",
            "--locale=C.UTF-8",
            "--locale-provider=icu",
            "--icu-locale=en",
        )
        options = f"-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off"
        run("pg_ctl", "start", "--log", "log", "--options", options)
        try:
            yield port
        finally:
            run("pg_ctl", "stop", "--mode", "immediate")
