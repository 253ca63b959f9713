"""Postgres scores and refuses the ordinary inputs as DuckDB does."""

from functools import cache

import pytest
from support import ordinary
from support.engines import PostgresProject


def test_ordinary_inputs_get_their_right_result(tmp_path, postgres_port):
    project = PostgresProject(tmp_path, postgres_port)
    project.configure(forecast_datasets=ordinary.scored_cases(project))
    log = project.dbt("build")
    table = cache(lambda name: project.fetch(name).to_pandas())
    for name, (_, expected) in ordinary.twins(project).items():
        ordinary.check_twin(table, name, expected)
    for check in ordinary.CHECKS:
        check(table, log)


@pytest.mark.parametrize("cases", [ordinary.refused_actuals, ordinary.refused_predictions])
def test_dates_that_do_not_fit_stop_the_run(cases, tmp_path, postgres_port):
    project = PostgresProject(tmp_path, postgres_port)
    ordinary.assert_refused(project, cases(project))
