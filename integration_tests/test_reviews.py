"""Segments that change, events, fiscal calendars, the exception list and stability equal pandas on public data."""

from functools import cache

import pytest
from support import reviews
from support.project import needs_shared_data

pytestmark = needs_shared_data


@pytest.fixture(scope="module")
def review(project):
    inputs = reviews.Review()
    project.configure(forecast_datasets=inputs.settings(project))
    project.dbt("build")
    return inputs, cache(project.table)


@pytest.mark.parametrize("check", reviews.CHECKS, ids=lambda check: check.__name__.removeprefix("check_"))
def test_equal_to_pandas(check, review):
    check(*review)
