"""Spark gives the tables that DuckDB does, Python models included. A build takes minutes, so there are few."""

import pytest
from support.engine_traps import AWKWARD_TEXT, hard_cases
from support.engines import SparkProject
from support.failures import assert_a_retry_reads_the_mended_input, assert_bad_input_stops_the_run
from support.parity import assert_same_marts
from support.project import needs_shared_data
from support.published import published


def test_the_demo_matches_duckdb(tmp_path, duckdb_demo):
    project = SparkProject(tmp_path)
    project.become_the_demo()
    project.write("seeds/awkward.csv", f"name,number\n{AWKWARD_TEXT},9007199254740993\n,\n")
    project.dbt("build", "--warn-error")
    assert_same_marts(project.marts(), duckdb_demo(has_python=True))
    seeded = project.fetch("awkward").sort_by("name").to_pydict()
    assert seeded == {"name": [AWKWARD_TEXT, None], "number": [9007199254740993, None]}
    assert "trend_model" in project.report()


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = SparkProject(tmp_path_factory.mktemp("spark"))
    project.configure(**hard_cases(project, has_python=True))
    project.dbt("run")
    return project


def test_the_traps_match_duckdb(project, duckdb_traps):
    assert_same_marts(project.marts(), duckdb_traps(has_python=True))


@needs_shared_data
def test_m4_hourly_comes_out_as_published(project):
    figures = published("m4_hourly").pivot(index="model", columns="metric", values="value")
    scores = project.fetch("forecast_scores").to_pandas().query("dataset == 'm4' and averaging == 'series'")
    names = dict(zip(figures.index, figures.index, strict=True)) | {"naive": "Naive", "seasonal_naive": "sNaive"}
    for model, name in names.items():
        row = scores.set_index("model").loc[model]
        assert [row.smape * 100, row.mase] == pytest.approx(figures.loc[name, ["sMAPE", "MASE"]].tolist(), abs=6e-4)
    intervals = project.fetch("forecast_intervals").to_pandas().query("dataset == 'm4'")
    assert intervals.msis.tolist() == pytest.approx([figures.MSIS["Naive"]], abs=6e-4)


def test_bad_input_leaves_the_marts(project):
    assert_bad_input_stops_the_run(project)


def test_a_retry_reads_the_mended_input(tmp_path):
    assert_a_retry_reads_the_mended_input(SparkProject(tmp_path))
