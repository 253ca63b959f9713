"""dbt 2 parses the package, and builds it with SQL alone."""

import json
import shutil
import subprocess

import pytest
from support.engine_traps import hard_cases
from support.engines import EngineProject, install
from support.parity import assert_same_marts

VERSION = "2.0.0rc196"


@pytest.fixture(scope="module")
def dbt_2(tmp_path_factory):
    return install(tmp_path_factory.mktemp("dbt_2"), "--only-binary", "dbt", f"dbt=={VERSION}").with_name("dbt")


@pytest.fixture
def project(tmp_path, dbt_2):
    project = EngineProject(tmp_path)
    project.command = (dbt_2,)
    project.environment |= {"DBT_DISABLE_VERSION_CHECK": "true", "DBT_SEND_ANONYMOUS_USAGE_STATS": "false"}
    return project


def test_every_setting_parses_and_python_models_are_off_by_default(project):
    settings = hard_cases(project, has_python=False)
    del settings["forecast_python_models"]
    project.configure(**settings)
    project.dbt("parse")
    nodes = json.loads((project.folder / "target" / "manifest.json").read_text())["nodes"]
    assert {"model.forecast_eval.forecast_leaderboard", "model.forecast_eval.ltv_cohorts"} <= set(nodes)
    assert not [key for key, node in nodes.items() if node["original_file_path"].endswith(".py")]


@pytest.mark.skipif(not shutil.which("micromamba"), reason="dbt 2 needs libduckdb, which micromamba installs")
def test_the_demo_matches_dbt_1(project, tmp_path_factory, duckdb_demo):
    driver = tmp_path_factory.mktemp("driver") / "libduckdb"
    subprocess.run(["micromamba", "create", "--yes", "--prefix", driver, "-c", "conda-forge", "libduckdb"], check=True)
    project.environment["LD_LIBRARY_PATH"] = str(driver / "lib")
    project.become_the_demo()
    project.dbt("build")
    assert_same_marts(project.marts(), duckdb_demo(has_python=False))
