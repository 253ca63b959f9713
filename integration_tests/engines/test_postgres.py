"""Postgres gives the tables that DuckDB does without Python models."""

import pandas as pd
import pytest
from support.datasets import daily, dataset
from support.engine_traps import hard_cases
from support.engines import PostgresProject
from support.failures import assert_a_retry_reads_the_mended_input, assert_bad_input_stops_the_run
from support.parity import assert_same_marts
from support.readers import assert_read_rightly, readers_query


@pytest.fixture
def project(tmp_path, postgres_port):
    return PostgresProject(tmp_path, postgres_port)


def test_the_demo_matches_duckdb_when_built_twice(project, duckdb_demo):
    project.become_the_demo()
    project.dbt("build", "--warn-error")
    project.dbt("run", "--threads", "8")
    assert_same_marts(project.marts(), duckdb_demo(has_python=False))
    assert "trend_model" in project.report()


def test_the_traps_match_duckdb_and_survive_bad_input(project, duckdb_traps):
    project.configure(**hard_cases(project, has_python=False))
    project.write("models/readers.sql", readers_query())
    project.dbt("build")
    assert_read_rightly(row.values() for row in project.fetch("readers").to_pylist())
    assert_same_marts(project.marts(), duckdb_traps(has_python=False))
    assert_bad_input_stops_the_run(project)


def test_impossible_times_get_our_message_beside_a_uuid_key(project):
    times = ["2024-13-01", "1900-02-29", "2024-04-31", "0000-01-01", "2024-01-01 25:00", "2024-01-01T10:00+99"]
    datasets = {
        f"bad_{number}": dataset(
            project, f"bad_{number}", f"select uuid() as id, '{time}' as ds, 1 as y", series=["id"]
        )
        for number, time in enumerate(times)
    }
    datasets["good"] = dataset(project, "good", pd.DataFrame({"ds": ["2000-02-29", "2024-12-31 23:59"], "y": 1}))
    project.configure(forecast_datasets=datasets)
    output = project.dbt("run", "--warn-error", "--select", "+int_forecast_profile", succeeds=False)
    for time in times:
        assert f"`{time}` in ds is not a date" in output
    assert "dataset 'good'" not in output


@pytest.mark.parametrize(
    "settings",
    [
        {"forecasters": {"ours": {"function": "our_models.predict"}}},
        {"signals": {"source": "raw.sales_actuals", "period": "ds", "columns": ["y"]}},
        {"expectations": "default"},
    ],
    ids=lambda settings: next(iter(settings)),
)
def test_a_setting_that_needs_python_stops_the_parse(project, settings):
    project.configure(forecast_datasets={"sales": daily(project, "sales", [1, 2], [3], **settings)})
    output = project.dbt("parse", succeeds=False)
    assert "forecast_datasets.sales" in output
    assert "needs dbt Python models, which are off on postgres" in output


def test_python_models_cannot_be_turned_on(project):
    project.configure(forecast_python_models=True, forecast_datasets={"sales": daily(project, "sales", [1, 2], [3])})
    assert "the Python models need DuckDB or Spark" in project.dbt("parse", succeeds=False)


def test_a_retry_reads_the_mended_input(tmp_path, postgres_port):
    assert_a_retry_reads_the_mended_input(PostgresProject(tmp_path, postgres_port))
