"""What can be checked of Snowflake, BigQuery and Databricks without an account. No test here can reach a host."""

import sys

import pytest
import sqlglot
from sqlfluff.core import dialect_selector
from sqlglot import exp
from support.engine_traps import hard_cases
from support.engines import OFFLINE_DBT, EngineProject, FakesnowProject, install
from support.parity import assert_same_marts
from support.readers import PERIODS, assert_read_rightly, readers_query

OUTPUTS = {
    "snowflake": {"account": "none", "user": "none", "password": "none", "database": "none"},
    # A token keeps Google's client from looking for default credentials.
    "bigquery": {"method": "oauth-secrets", "token": "none", "project": "none"},
    "databricks": {"host": "none.invalid", "http_path": "/sql/1.0/warehouses/none", "token": "none", "catalog": "none"},
}


@pytest.fixture(scope="module")
def pythons(tmp_path_factory):
    """dbt-databricks pins its own dbt-spark and pyarrow, so it gets an environment of its own."""
    return {"databricks": install(tmp_path_factory.mktemp("databricks"), "dbt-databricks")}


@pytest.mark.parametrize("engine", OUTPUTS)
def test_every_setting_compiles_to_the_dialect(engine, tmp_path, pythons):
    project = EngineProject(tmp_path)
    project.command = (pythons.get(engine, sys.executable), OFFLINE_DBT)
    project.connect_to({"type": engine, "schema": "marts", "threads": 1} | OUTPUTS[engine])
    settings = hard_cases(project, has_python=False)
    del settings["forecast_python_models"]
    project.configure(**settings)
    project.dbt("compile", "--no-populate-cache", "--no-introspect", "--quiet")

    compiled = tmp_path / "target" / "compiled"
    assert not list(compiled.rglob("*.py"))
    assert list(compiled.rglob("forecast_leaderboard.sql")) and list(compiled.rglob("ltv_cohorts.sql"))
    # Databricks reserves Spark's longer list in ANSI mode.
    dialects = [engine, "sparksql"] if engine == "databricks" else [engine]
    reserved = {word.lower() for name in dialects for word in dialect_selector(name).sets("reserved_keywords")}
    assert {"order", "lateral", "using"} <= reserved
    # `order` is a column of the user's, which is quoted once a run can see the table. `aggregate` is reserved only
    # in BigQuery's pipe syntax.
    reserved -= {"order", "aggregate"}
    for file in compiled.rglob("*.sql"):
        query = sqlglot.parse_one(file.read_text(), dialect=engine)
        bare_names = {name.name.lower() for name in query.find_all(exp.Identifier) if not name.quoted}
        assert not bare_names & reserved, file.name


def test_the_demo_on_fakesnow_matches_duckdb(tmp_path, duckdb_demo):
    project = FakesnowProject(tmp_path)
    project.become_the_demo()
    project.dbt("build")
    assert_same_marts(project.marts(), duckdb_demo(has_python=False))


def test_the_traps_on_fakesnow_match_duckdb(tmp_path, duckdb_traps):
    project = FakesnowProject(tmp_path)
    project.configure(**hard_cases(project, has_python=False))
    # fakesnow's try_cast raises an error on a date that does not exist.
    periods = [case for case in PERIODS if case[1] not in ("30 Feb 2024", "20241301")]
    project.write("models/readers.sql", readers_query(periods))
    project.dbt("run")
    assert_read_rightly([row.values() for row in project.fetch("readers").to_pylist()], periods)
    assert_same_marts(project.marts(), duckdb_traps(has_python=False))
