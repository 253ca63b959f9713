"""Each starter builds with the gates that it suggests, and its report tells its story. test_install.py has `demand`."""

import re

import duckdb
import pytest
from support.project import Project
from support.report import forecast_eval

from forecast_eval import cli
from forecast_eval.report.results import UNFINISHED

FAILING_GATE = "\n        - {metric: wape, max: 0.01}\n"


def _starter(folder, example):
    project = Project(folder)
    for name in ["dbt_project.yml", "packages.yml", "profiles.yml"]:
        (folder / name).unlink()
    cli.main(["init", str(folder), "--example", example])
    project.write("dbt_project.yml", re.sub(r"# (gates:|  - \{)", r"\1", (folder / "dbt_project.yml").read_text()))
    return project


def _report(project):
    assert "Warning" not in forecast_eval("report", cwd=project.folder)
    return (project.folder / "forecast_report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("example", "sayings"),
    [
        ("kpi", ["<h2>nowcast beats the ", "It beats the consensus benchmark", "<h3>Surprises called"]),
        ("ltv", ["<li>The partner Plover is ", "<h3>Payback"]),
    ],
)
def test_an_example_builds_and_reports(tmp_path, example, sayings):
    project = _starter(tmp_path, example)
    project.dbt("build", "--warn-error")
    page = _report(project)
    assert [saying for saying in sayings if saying not in page] == []


def test_a_failed_gate_comes_before_the_verdict(tmp_path):
    project = _starter(tmp_path, "contact_centre")
    project.write("dbt_project.yml", (tmp_path / "dbt_project.yml").read_text() + FAILING_GATE)
    assert "WARN=0 ERROR=1 SKIP=0" in project.dbt("build", succeeds=False)
    page = _report(project)
    first, second = re.findall(r"<h2>(.*?)</h2>", page)
    assert first.startswith("Gate newly failed: every model: wape at most 0.01 (workforce_plan). Its wape is 0.1")
    assert second.startswith("workforce_plan ")
    assert 'class="card verdict good"' not in page
    assert "<h3>Weekday by time of day" in page


def test_a_file_that_fails_the_build_warns_even_after_dbt_test(tmp_path):
    project = _starter(tmp_path, "ltv")
    project.dbt("build")
    project.write("models/cohorts.sql", "{{ read_file('data/gone.csv') }}")
    project.dbt("build", succeeds=False)
    project.dbt("test")
    assert UNFINISHED in forecast_eval("report", cwd=project.folder)


def test_an_unbuilt_starter_is_told_to_build(tmp_path):
    _starter(tmp_path, "demand")
    assert "no database at" in forecast_eval("report", cwd=tmp_path, succeeds=False)
    assert not (tmp_path / "forecasts.duckdb").exists()
    duckdb.connect(tmp_path / "forecasts.duckdb").close()
    assert "the tables are not built" in forecast_eval("report", cwd=tmp_path, succeeds=False)
