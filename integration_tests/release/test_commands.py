"""Partial builds, slim CI and retries give right tables, and no mart shows a number under another's name."""

import json
import re
import shutil

import numpy as np
import pandas as pd
import pytest
import yaml
from support.datasets import days
from support.project import Project

NUMBERS = {"north": 1, "south": 2, "east": 3, "Amsterdam": 1, "Berlin": 2, "Cork": 3, "ann": 1, "bob": 2, "cy": 3}


def level(dataset, series):
    return 1000 * NUMBERS[dataset] + 100 * NUMBERS[series]


def miss(dataset, series, model):
    return NUMBERS[dataset] + NUMBERS[series] / 10 + NUMBERS[model] / 100


def arrange(project, plan, **settings):
    """`plan` is dataset: (series, models). Every value spells out whose it is."""
    datasets = {}
    for name, (keys, models) in plan.items():
        actuals = pd.concat(pd.DataFrame({"id": key, "ds": days(12), "y": level(name, key)}) for key in keys)
        rows = pd.concat(
            actuals.assign(model=model, yhat=[level(name, key) + miss(name, key, model) for key in actuals.id])
            for model in models
        )
        for table, data in {name: actuals, f"{name}_plan": rows[rows.ds >= days(12)[6]]}.items():
            project.load(table, data)
            project.write(f"models/{table}.sql", f"select * from {{{{ source('raw', '{table}') }}}}")
        datasets[name] = {
            "frequency": "day",
            "series": ["id"],
            "metric": "mae",
            "baselines": ["naive"],
            "actuals": {"ref": name, "period": "ds", "value": "y"},
            "predictions": {"ref": f"{name}_plan", "period": "ds", "value": "yhat", "model": "model", "horizon": 1},
            "gates": [{"metric": "mae", "max": 9, "per": "series"}],
        } | settings
    project.configure(forecast_datasets=datasets)


def assert_rightly_named(project):
    for row in project.query("from forecast_actuals").itertuples():
        assert row.actual == level(row.dataset, row.series_id)
    for row in project.query("from forecast_errors").itertuples():
        assert row.actual == level(row.dataset, row.series_id)
        if row.model != "champion":
            assert row.error == pytest.approx(
                0 if row.model == "naive" else miss(row.dataset, row.series_id, row.model)
            )
    for query in [
        "select dataset, series_id, model, mae from forecast_scores_by_series",
        "select dataset, series_id, model, recent_error from forecast_monitor",
        "select dataset, slice_value, model, observed_value from forecast_gates where observed_value is not null",
    ]:
        for dataset, series, model, error in project.query(query).itertuples(index=False):
            assert model in ("naive", "champion") or error == pytest.approx(miss(dataset, series, model))
    for row in project.query("from forecast_next").itertuples():
        assert row.predicted == level(row.dataset, row.series_id)
    for query in ["from forecast_leaderboard", "from forecast_comparisons"]:
        for row in project.query(f"{query} where model in ('ann', 'bob', 'cy')").itertuples():
            assert int(row.prediction_error) == NUMBERS[row.dataset]


def assert_whole(project, plan):
    assert_rightly_named(project)
    found = project.query(
        "select dataset, series_id, model from forecast_scores_by_series where model in ('ann', 'bob', 'cy')"
    )
    expected = {(name, key, model) for name, (keys, models) in plan.items() for key in keys for model in models}
    assert set(found.itertuples(index=False, name=None)) == expected


FIRST = {"south": (["Berlin", "Cork"], ["bob", "cy"])}
ADDED = {"north": (["Amsterdam"], ["ann"])} | FIRST


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("built"))
    arrange(project, FIRST)
    project.dbt("build")
    return project


@pytest.fixture
def project(built, tmp_path):
    project = Project(tmp_path)
    shutil.copy(built.database, project.database)
    return project


def test_a_build_that_stops_anywhere_misnames_nothing(project):
    random = np.random.default_rng(12)

    def some(names):
        return random.permutation(names)[: random.integers(1, 4)].tolist()

    for last in ["profile", "actuals", "series", "models", "predictions", "scored_series", "choices", "sums", "ranks"]:
        plan = {
            name: (some(["Amsterdam", "Berlin", "Cork"]), some(["ann", "bob", "cy"]))
            for name in some(["north", "south", "east"])
        }
        arrange(project, plan)
        project.dbt("run", "--select", f"+int_forecast_{last}")
        assert_rightly_named(project)
    # The marts alone, over tables of several different builds.
    arrange(project, FIRST)
    project.dbt("run", "--select", "forecast_eval.marts", "forecast_eval.gates")
    assert_rightly_named(project)


@pytest.mark.parametrize("model", ["north", "north_plan"])
def test_a_new_dataset_is_built_from_either_of_its_models(project, model):
    arrange(project, ADDED)
    project.dbt("run", "--select", "north", "north_plan")
    project.dbt("build", "--select", f"{model}+")
    assert_whole(project, ADDED)


def test_slim_ci_sees_a_new_dataset_and_a_changed_setting(project, built):
    state = ["--state", str(built.folder / "target")]
    arrange(project, FIRST)
    assert "forecast_leaderboard" not in project.dbt("ls", "--select", "state:modified+", *state)
    arrange(project, FIRST, averaging="pooled")
    assert "forecast_leaderboard" in project.dbt("ls", "--select", "state:modified+", *state)
    arrange(project, ADDED)
    project.dbt("build", "--select", "state:modified+", "--defer", *state)
    assert_whole(project, ADDED)


def test_one_mart_builds_with_its_tests_in_an_empty_warehouse(tmp_path):
    project = Project(tmp_path)
    arrange(project, FIRST)
    assert "PASS forecast_metrics_are_sound" in project.dbt("build", "--select", "+forecast_leaderboard")
    project.dbt("test", "--select", "forecast_leaderboard")
    assert set(project.table("forecast_leaderboard", role="model").model) == {"bob", "cy", "champion"}


@pytest.mark.parametrize(("table", "column"), [("north", "y"), ("north_plan", "yhat")])
def test_a_retry_reads_the_mended_input(project, table, column):
    arrange(project, ADDED)
    good = project.query(f"select * replace (cast({column} as varchar) as {column}) from raw.{table}")
    project.load(table, good.assign(**{column: "n/a"}))
    assert "`n/a` in" in project.dbt("build", succeeds=False)
    project.load(table, good)
    project.dbt("retry")
    assert_whole(project, ADDED)


def test_a_retry_runs_the_data_tests_on_the_marts(project):
    arrange(project, ADDED)
    good = project.query("from raw.north_plan")
    project.load("north_plan", good.assign(yhat="n/a"))
    project.dbt("build", succeeds=False)
    project.load("north_plan", pd.concat([good, good.assign(id="Nowhere")]))
    assert "WARN 1 forecast_predictions_have_actuals" in project.dbt("retry")


def test_a_retry_finds_the_columns_that_have_come_back(project):
    arrange(project, ADDED)
    good = {table: project.query(f"from raw.{table}") for table in ("north", "north_plan")}
    for table, rows in good.items():
        project.load(table, rows.rename(columns={"ds": "day"}))
    assert len(set(re.findall(r"\w+ has no column `ds`", project.dbt("build", succeeds=False)))) == 2
    for table, rows in good.items():
        project.load(table, rows)
    project.dbt("retry")
    assert_whole(project, ADDED)


def test_tables_of_other_settings_stop_a_partial_build(project):
    arrange(project, ADDED)
    assert "the settings have changed" in project.dbt("run", "--select", "int_forecast_models+", succeeds=False)


def test_users_models_of_our_names_and_dbts_own_configs(project):
    arrange(project, FIRST)
    project.write("models/stg_forecast_actuals.sql", "select 1 as mine")
    settings = yaml.safe_load((project.folder / "dbt_project.yml").read_text())
    header = "create or replace table header_ran as select 1 as one;"
    settings["models"] = {"forecast_eval": {"marts": {"scores": {"forecast_metrics": {"+sql_header": header}}}}}
    project.write("dbt_project.yml", settings)
    project.dbt("build")
    assert_whole(project, FIRST)
    assert (project.row("stg_forecast_actuals").mine, project.row("header_ran").one) == (1, 1)
    ours = project.query("select table_name from information_schema.tables where table_schema = 'main'").table_name
    assert [name for name in ours if name.startswith(("int_", "stg_"))] == ["stg_forecast_actuals"]

    ran = (project.folder / "target/compiled/forecast_eval/models/staging/stg_forecast_actuals.sql").read_text()
    project.dbt("compile")
    nodes = json.loads((project.folder / "target/manifest.json").read_text())["nodes"]
    without_times = [line for line in ran.splitlines() if "is_ahead" not in line]
    assert set(without_times) <= set(nodes["model.forecast_eval.stg_forecast_actuals"]["compiled_code"].splitlines())
