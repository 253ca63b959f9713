"""The shape of the package: layers, size, and what dbt docs shows."""

import json
import re
from functools import cache

import pytest
from support.engines import EngineProject
from support.project import PACKAGE

LAYERS = ["staging", "series", "folds", "predictions", "backtest", "scoring", "comparisons", "marts", "ltv", "gates"]
LAYERS += ["history"]


@pytest.fixture(scope="module")
def manifest(tmp_path_factory):
    project = EngineProject(tmp_path_factory.mktemp("layers"))
    project.become_the_demo()
    project.dbt("parse")
    return json.loads((project.folder / "target" / "manifest.json").read_text())


@pytest.fixture(scope="module")
def models(manifest):
    return {key: node for key, node in manifest["nodes"].items() if node["resource_type"] == "model"}


def is_public(node):
    return not node["name"].startswith(("int_", "stg_"))


def test_no_layer_reads_a_later_one(models):
    for node in models.values():
        for parent in (models[key] for key in node["depends_on"]["nodes"] if key in models):
            assert LAYERS.index(parent["fqn"][1]) <= LAYERS.index(node["fqn"][1]), (node["name"], parent["name"])
            assert not is_public(parent) or is_public(node) or node["fqn"][1] == "gates", node["name"]


def test_the_package_stays_small_and_shallow(models):
    @cache
    def depth(key):
        return 1 + max((depth(parent) for parent in models[key]["depends_on"]["nodes"] if parent in models), default=0)

    assert len(models) <= 105
    assert max(map(depth, models)) <= 30
    assert len([*PACKAGE.glob("models/**/*.sql"), *PACKAGE.glob("python_models/**/*.py")]) <= 124


def test_internal_models_are_tagged_hidden_and_in_their_own_schema(models):
    for node in models.values():
        marks = [
            "forecast_eval_internal" in node["tags"],
            not node["docs"]["show"],
            node["schema"].endswith("_internal"),
        ]
        assert marks == [not is_public(node)] * 3, node["name"]


def test_dbt_docs_shows_only_the_macros_that_the_manual_does(manifest):
    manual = set(re.findall(r"\w+", (PACKAGE / "docs" / "extending.md").read_text()))
    macros = [macro for macro in manifest["macros"].values() if macro["package_name"] == "forecast_eval"]
    shown = {macro["name"].removeprefix("test_") for macro in macros if macro["docs"]["show"]}
    assert {"wape", "score"} <= shown
    assert not shown - manual, "Run scripts/hide_private_macros.py"


def test_every_ref_names_the_package():
    files = [file for folder in ("models", "macros", "tests") for file in (PACKAGE / folder).rglob("*.sql")]
    assert len(files) > 100
    assert not [file.name for file in files if re.search(r"\bref\([^,()*]+\)", file.read_text())]
