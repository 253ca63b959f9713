"""Inputs as they come: the spellings of dates and keys, and the recipes of the manual, all in one build."""

import re
from datetime import date

import numpy as np
import pandas as pd
import pytest
import yaml
from support.datasets import dataset, day, days
from support.project import PACKAGE
from support.readers import assert_read_rightly, readers_query

RECIPES = (PACKAGE / "docs" / "recipes.md").read_text()
MONTHS = pd.DataFrame({"ds": pd.date_range("2023-01-01", periods=15, freq="MS"), "y": np.arange(15) + 1})
CONSTANTS = {"yaml_date": date(2023, 12, 15), "slashes": "2023/12/15", "timed": "2023-12-15 09:30", "month": "2023-12"}


def recipe_tables():
    history = pd.DataFrame({"ds": days(12), "y": np.arange(12) * 10})
    folds = pd.concat(history[cutoff + 1 : cutoff + 3].assign(cutoff=day(cutoff)) for cutoff in (8, 9))
    bands = {
        f"{model}-{side}-80": folds.y + by for model in ("AutoETS", "Theta") for side, by in [("lo", -5), ("hi", 5)]
    }
    saturdays = pd.date_range("2024-01-06", periods=6, freq="7D")
    hub = [
        ("team", saturdays[3], "wk inc covid hosp", horizon, "01", saturdays[3 + horizon], kind, level, value)
        for horizon in (-1, 0, 1)
        for kind, level, value in [
            ("quantile", "0.1", 0),
            ("quantile", "0.5", 9),
            ("quantile", "0.9", 99),
            ("pmf", "up", 1),
        ]
    ]
    hub_columns = "model_id reference_date target horizon location target_end_date output_type output_type_id value"
    hours = pd.DataFrame([(f"2024-07-0{n}", h, 100 * n + h) for n in (1, 2, 3) for h in range(1, 25)])
    hours.columns = ["day", "hour_ending", "mw"]
    return {
        "item_sales": MONTHS.rename(columns={"ds": "month", "y": "units"}).assign(item="a"),
        "plan_sheet": pd.DataFrame({"item": ["a"], "Jan 2024": 14, "Feb 2024": 16, "Mar 2024": 18}),
        "target_data": pd.DataFrame({"location": "01", "target_end_date": saturdays, "observation": range(6)}),
        "model_output": pd.DataFrame(hub, columns=hub_columns.split()),
        "prophet_history": history,
        "prophet_cv": folds.assign(yhat=folds.y + 1, yhat_lower=folds.y - 5, yhat_upper=folds.y + 5),
        "nixtla_history": history.assign(unique_id="a"),
        "nixtla_cv": folds.assign(unique_id="a", AutoETS=folds.y + 2, Theta=folds.y - 3, **bands),
        "metered_load": hours.assign(hour_ending=hours.day + hours.hour_ending.map(" {:02}:00".format)),
        "load_forecasts": hours[48:].assign(issued_at="2024-07-03 00:00", mw=hours.mw + 2),
        "visits": history.rename(columns={"ds": "day", "y": "visits"}),
        "paths": pd.DataFrame({"day": day(11), "cutoff": day(9), "value": [*range(100, 110), 155]}),
        "readings": pd.DataFrame({"step": range(1, 11), "y": range(1, 11)}),
        "step_forecasts": pd.DataFrame({"step": [9, 10], "last_step": 8, "yhat": 8}),
    }


def other_datasets(project):
    plan = MONTHS[12:].assign(yhat=20)
    datasets = {
        name: dataset(
            project, "plan", MONTHS, plan, frequency="month", prediction_keys={"made_at": made, "horizon": None}
        )
        for name, made in CONSTANTS.items()
    }
    keyed = pd.DataFrame({"id": ["7", "7.0", "7.00", "007"], "ds": days(4), "y": [1, 2, 3, 4]})
    datasets["keys"] = dataset(project, "keys", keyed, pd.DataFrame({"id": [7], "ds": day(2), "yhat": 5}))

    # Days are summed into fortnights, which the predictions name by their last day.
    for name, start in [("even_weeks", 0), ("odd_weeks", 7)]:
        sales = pd.DataFrame({"ds": days(56, day(start)), "y": np.repeat([1, 2, 3, 4], 14)})
        guesses = pd.DataFrame({"ds": [day(start + 41), day(start + 55)], "yhat": [43, 58]})
        settings = {"frequency": "2 weeks", "week_start": day(start + 140).date(), "actual_keys": {"aggregate": "sum"}}
        datasets[name] = dataset(project, name, sales, guesses, **settings)

    datasets["pinned"] = dataset(project, "plan", MONTHS, frequency="month")
    datasets["pinned"]["predictions"] = [
        {"ref": "guess", "period": "ds", "value": "yhat", "horizon": 1} | keys
        for keys in ({"name": "first", "version": 1}, {"name": "latest"})
    ]
    project.write("models/guess.yml", {"models": [{"name": "guess", "versions": [{"v": 1}, {"v": 2}]}]})
    for version in (1, 2):
        project.write(f"models/guess_v{version}.sql", f"select date '2024-03-01' as ds, {15 + version} as yhat")
    return datasets


@pytest.fixture(scope="module")
def built(project):
    for name, data in recipe_tables().items():
        project.load(name, data)
        project.write(f"models/{name}.sql", f"select * from {{{{ source('raw', '{name}') }}}}")
    for block, path in re.findall(r"(?s)```sql\n(-- (\S+)\n.*?)```", RECIPES):
        project.write(path, block)
    datasets = other_datasets(project)
    for block in re.findall(r"(?s)```yaml\n(.*?)```", RECIPES):
        datasets |= yaml.safe_load(block)["vars"]["forecast_datasets"]
    project.write("models/readers.sql", readers_query())
    project.configure(forecast_datasets=datasets, forecast_python_models=False)
    marts = ["+forecast_actuals", "+forecast_errors", "+forecast_intervals", "+forecast_scores_by_rollup"]
    project.dbt("run", "--select", "readers", *marts)
    return project


def errors(project, name, model):
    rows = project.table("forecast_errors", dataset=name, model=model).sort_values(["cutoff", "period"])
    return list(zip(rows.horizon, rows.predicted - rows.actual, strict=True))


def test_text_is_read_one_way_or_named_as_a_problem(built):
    rows = built.table("readers").astype(object)
    assert_read_rightly(rows.where(rows.notna(), None).to_numpy())


@pytest.mark.parametrize(
    ("name", "model", "expected"),
    [
        ("plan", "plan", [(1, 14 - 13), (2, 16 - 14), (3, 18 - 15)]),
        ("hub", "team", [(1, 9 - 3), (2, 9 - 4)]),
        ("prophet", "prophet", [(1, 1), (2, 1)] * 2),
        ("nixtla", "AutoETS", [(1, 2), (2, 2)] * 2),
        ("nixtla", "Theta", [(1, -3), (2, -3)] * 2),
        ("load", "day_ahead", [(hour, 2) for hour in range(1, 25)]),
        ("paths", "simulation", [(2, pytest.approx(1200 / 11 - 110))]),
        ("steps", "model", [(1, -1), (2, -2)]),
    ],
)
def test_each_recipe_gives_the_horizons_and_errors_of_its_data(built, name, model, expected):
    assert errors(built, name, model) == expected


@pytest.mark.parametrize(
    ("name", "model", "width"),
    [("hub", "team", 99), ("prophet", "prophet", 10), ("nixtla", "Theta", 10), ("paths", "simulation", 109 - 101)],
)
def test_each_recipe_with_quantiles_gives_its_interval(built, name, model, width):
    assert built.row("forecast_intervals", dataset=name, model=model).width == pytest.approx(width)


def test_the_hour_that_ends_at_24_belongs_to_its_own_day(built):
    assert built.row("forecast_scores_by_rollup", dataset="load", model="day_ahead").mae == 24 * 2


@pytest.mark.parametrize("name", CONSTANTS)
def test_a_date_in_a_column_setting_is_a_date(built, name):
    assert errors(built, name, "m") == [(2, 20 - 13), (3, 20 - 14), (4, 20 - 15)]


def test_whole_numbers_are_one_key_however_written_and_a_code_is_another(built):
    assert built.table("forecast_actuals", dataset="keys").series_id.value_counts().to_dict() == {"7": 3, "007": 1}
    assert errors(built, "keys", "m") == [(1, 5 - 3)]


@pytest.mark.parametrize("name", ["even_weeks", "odd_weeks"])
def test_fortnights_start_in_the_week_given(built, name):
    assert errors(built, name, "m") == [(1, 43 - 3 * 14), (1, 58 - 4 * 14)]


def test_a_version_pins_a_model(built):
    assert [errors(built, "pinned", model) for model in ("first", "latest")] == [[(1, 1)], [(1, 2)]]


def test_compile_shows_the_sql_that_ran(built):
    def compiled():
        files = (built.folder / "target" / "compiled" / "forecast_eval").rglob("stg_forecast_*.sql")
        # The time and the id of the run are in the SQL.
        return {file.name: re.sub(r"'\d{4}-[-\d :]+'|'[-\w]{36}'", "", file.read_text()) for file in files}

    ran = compiled()
    assert any('"target_end_date"' in sql for sql in ran.values())
    built.dbt("compile", "--select", *(name.removesuffix(".sql") for name in ran))
    assert compiled() == ran
