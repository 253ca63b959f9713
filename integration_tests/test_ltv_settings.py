"""Bad LTV settings stop dbt at parse time, naming the dataset, the key and what is allowed."""

import json
import re

import pytest
from support import warm_dbt

END = {"complete_through": "2024-12-31"}
COLUMNS = {"ref": "rows", "install_date": "day", "actual": "a_{horizon}", "predicted": "p_{days}"}
EXPORT = END | {"export": COLUMNS}
SCORES = {"ref": "rows", "id": "id", "horizon": "horizon", "value": "value"}
EVENTS = END | {
    "installs": {"ref": "rows", "id": "id", "install_date": "day"},
    "revenue": {"ref": "rows", "id": "id", "date": "day", "value": "value"},
    "predictions": SCORES,
}
BAD_SETTINGS = [
    ({"export": COLUMNS}, ": `complete_through` is required"),
    (EXPORT | {"horizon": 1}, ": unknown key `horizon`. Allowed keys: .*horizons"),
    (EXPORT | EVENTS, ": set exactly one of export, installs"),
    (EXPORT | {"prediction_age": 7}, ": `prediction_age` goes with `predictions`"),
    (EXPORT | {"horizons": ["4m"]}, ".horizons: expected one of 1m, 2m"),
    (EXPORT | {"horizons": {"1m": 0}}, ".horizons.1m: expected a whole number of at least 1"),
    (EXPORT | {"horizons": {"1m": 30, "d30": 30}}, ".horizons: `1m` and `d30` are the same horizon"),
    (EXPORT | {"installs_from": "2025-01-01"}, ".installs_from: expected a date up to `complete_through`"),
    (EXPORT | {"revenue_types": {"iap": "Purchases"}}, ".revenue_types: .*Set `revenue_type` under `export`"),
    (EXPORT | {"schemes": {"mine": ["city"]}}, ".schemes.mine: expected any of project, date, month, got `city`"),
    (EXPORT | {"default_schemes": False}, ".schemes: .*give at least one"),
    (END | {"export": COLUMNS | {"actual": "ltv"}}, ".export.actual: expected a column for each horizon"),
    (END | {"export": COLUMNS | {"dimensions": ["Model"]}}, ".export.dimensions: the name `Model` clashes"),
    (EXPORT | {"predictions": SCORES}, ".export: set `predicted`, or give the dataset a table"),
    (EXPORT | {"target_roas": 1}, ".target_roas: there is no cost"),
    (EXPORT | {"cost": "spend"}, ".cost: expected a table of spend.*`export.cost`"),
    (END | {"export": COLUMNS | {"cost": "c"}, "target_roas": 120}, ".target_roas: expected revenue over cost"),
    (END | {"export": COLUMNS | {"horizon": "h"}}, ".export.predicted: with a `horizon` column"),
    (EVENTS | {"install_period": "week"}, ": `install_period` goes with `export`"),
    (EVENTS | {"revenue": None}, ": `revenue` is required with `installs`"),
    (EVENTS | {"prediction_age": 7}, ".predictions: `made_at` is required with `prediction_age`"),
    (EVENTS | {"predictions": [SCORES, SCORES | {"horizon": None}]}, r".predictions\[2\]: set `horizon`"),
    (EVENTS | {"predictions": SCORES | {"model": "m", "name": "n"}}, ".predictions: set `model`.* not both"),
    (EVENTS | {"predictions": SCORES | {"revenue_type": "t"}}, ".predictions.revenue_type: .*need revenue by type"),
]


def invoke(project, *arguments, manifest=None):
    folders = ["--project-dir", str(project.folder), "--profiles-dir", str(project.folder)]
    return warm_dbt.invoke([*arguments, *folders, "--warn-error", "--quiet"], manifest)


@pytest.fixture(scope="module")
def manifest(project):
    result = invoke(project, "parse")
    assert result.success, result.exception
    return result.result


def test_without_datasets_every_ltv_node_is_disabled(manifest):
    assert not [name for name in manifest.nodes if "ltv" in name]
    assert "model.forecast_eval.ltv_cohorts" in manifest.disabled


@pytest.mark.parametrize(("settings", "message"), BAD_SETTINGS, ids=[message for _, message in BAD_SETTINGS])
def test_a_bad_setting_is_named(project, manifest, capsys, settings, message):
    arguments = json.dumps({"name": "games", "given": settings})
    invoke(project, "run-operation", "ltv_dataset", "--args", arguments, "--no-write-json", manifest=manifest)
    assert re.search(f"ltv_datasets.games{message}", capsys.readouterr().out)


def test_settings_are_checked_when_dbt_parses(project):
    project.configure(ltv_datasets={"games": EXPORT | {"tolerance": 15}})
    assert "ltv_datasets.games.tolerance: expected a number of at least 0 up to 1" in str(
        invoke(project, "parse").exception
    )
