"""Ordinary tables are scored rightly or refused with the cause, and their near twins pass."""

from functools import cache

import pytest
from support import ordinary
from support.project import Project


@pytest.fixture(scope="module")
def log(project):
    project.configure(forecast_datasets=ordinary.scored_cases(project))
    return project.dbt("build")


@pytest.fixture(scope="module")
def table(project, log):
    return cache(project.table)


def test_each_twin_is_scored_whole_and_without_a_warning(project, table, log):
    for name, (_, expected) in ordinary.twins(project).items():
        ordinary.check_twin(table, name, expected)
        assert f"(warn): {name}:" not in log


@pytest.mark.parametrize("check", ordinary.CHECKS, ids=lambda check: check.__name__.removeprefix("check_"))
def test_the_right_result(check, table, log):
    check(table, log)


@pytest.mark.parametrize("cases", [ordinary.refused_actuals, ordinary.refused_predictions])
def test_dates_that_do_not_fit_stop_the_run(cases, tmp_path):
    project = Project(tmp_path)
    ordinary.assert_refused(project, cases(project))
