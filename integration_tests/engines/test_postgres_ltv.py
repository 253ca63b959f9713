"""LTV on Postgres against pandas and DuckDB, and on both under dbt's partial builds."""

import shutil

import numpy as np
import pandas as pd
import pytest
from support.engines import EngineProject, PostgresProject
from support.ltv_cases import cases, daily
from support.ltv_inputs import events_dataset, export_dataset, installs_of, predictions_of, revenue_of
from support.ltv_retail import assert_retail_matches, retail_datasets
from support.parity import assert_same_marts
from support.project import needs_shared_data


@pytest.fixture(params=["duckdb", "postgres"])
def project(request, tmp_path):
    if request.param == "duckdb":
        return EngineProject(tmp_path)
    return PostgresProject(tmp_path, request.getfixturevalue("postgres_port"))


@needs_shared_data
def test_online_retail_matches_pandas(tmp_path, postgres_port):
    project = PostgresProject(tmp_path, postgres_port)
    project.configure(ltv_datasets=retail_datasets(project))
    project.dbt("build", "--warn-error")
    assert_retail_matches(lambda table: project.fetch(table).to_pandas())


def test_the_worked_cases_match_duckdb(tmp_path, postgres_port):
    projects = PostgresProject(tmp_path / "postgres", postgres_port), EngineProject(tmp_path / "duckdb")
    for project in projects:
        project.configure(ltv_datasets=cases(project))
        project.dbt("run", "--warn-error")
    assert_same_marts(*(project.marts() for project in projects))


def test_partial_builds_and_retries_follow_the_settings(project):
    def predicted():
        rows = project.fetch("ltv_weighted_errors").to_pandas().query("scheme == 'project_date'")
        return rows.set_index(["dataset", "horizon"]).predicted.to_dict()

    scores = predictions_of((1, "1m", 30), (1, "2m", 60))
    shop = events_dataset(project, "shop", installs_of((1, "2024-01-01")), revenue_of((1, "2024-01-01", 5)), scores)
    shop["horizons"] = ["2m"]
    project.configure(ltv_datasets={"shop": shop})
    project.dbt("build", "--warn-error", "--select", "+ltv_weighted_errors")
    assert predicted() == {("shop", "2m"): 60}

    # A dataset with a shorter horizon comes in above the other.
    games = export_dataset(project, "games", daily(2, freq="MS"), {"source": None, "ref": "games"})
    project.write("models/games.sql", "select * from {{ source('raw', 'games_export') }}")
    project.configure(ltv_datasets={"games": games, "shop": shop | {"revenue": shop["revenue"] | {"id": "id + 1"}}})
    output = project.dbt("build", "--select", "games+", succeeds=False)
    assert "`install_period: month`" in output and "no id of revenue matches" in output
    assert predicted() == {("shop", "2m"): 60}

    games["install_period"] = "month"
    project.configure(ltv_datasets={"games": games, "shop": shop})
    assert "the settings have changed" in project.dbt("retry", succeeds=False)
    project.dbt("build", "--select", "package:forecast_eval")
    assert predicted() == {("games", "1m"): 200, ("shop", "2m"): 60}

    shutil.copytree(project.folder / "target", project.folder / "before")
    project.configure(ltv_datasets={"shop": shop | {"horizons": ["1m", "2m"]}})
    project.dbt("build", "--warn-error", "--select", "state:modified+", "--state", "before")
    assert predicted() == {("shop", "1m"): 30, ("shop", "2m"): 60}


def test_equal_models_get_few_verdicts(tmp_path):
    """Each revenue type is a trial: a year of heavy-tailed cohorts, and two models whose errors are drawn alike."""
    rng = np.random.default_rng(0)
    n_trials, n_days = 500, 365

    def errors(memory):
        """Each calendar day's shock is shared by the cohorts of the `memory` days before it."""
        shocks = rng.normal(size=(n_trials, n_days + memory)).cumsum(axis=1)
        return np.exp(0.3 * (shocks[:, memory:] - shocks[:, :-memory]) / np.sqrt(memory)).ravel()

    rows = daily(n_days)[["install_date"]].merge(pd.DataFrame({"trial": range(n_trials)}), how="cross")
    rows = rows.sort_values(["trial", "install_date"])
    horizons = {"independent": (7, 1), "1m": (30, 30), "3m": (90, 90)}
    for name, (_, memory) in horizons.items():
        rows[f"ltv_{name}"] = actual = rng.lognormal(5, 1, len(rows))
        rows[f"a_{name}"], rows[f"b_{name}"] = actual * errors(memory), actual * errors(memory)
    project = EngineProject(tmp_path)
    columns = {"revenue_type": "trial", "predicted": {"a": "a_{horizon}", "b": "b_{horizon}"}}
    days = {name: days for name, (days, _) in horizons.items()}
    trials = export_dataset(project, "trials", rows, columns, horizons=days, complete_through="2025-12-31")
    project.configure(ltv_datasets={"trials": trials})
    project.dbt("run", "--select", "+ltv_comparisons")

    tested = project.table("ltv_comparisons", model="a").query("revenue_type != 'all'")
    assert len(tested) == n_trials * 6 and tested.p_value.notna().all()
    shares = tested.verdict.isin(["better", "worse"]).groupby([tested.scheme, tested.horizon]).mean()
    print(shares)
    assert shares.max() <= 0.08
