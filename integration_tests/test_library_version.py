"""The dbt package and the Python library are released together, and a mismatch stops the run."""

import runpy
import sys
import tomllib

import pyarrow as pa
import pytest
import yaml
from support.project import PACKAGE

from forecast_eval.settings import read_datasets


def test_the_package_and_the_library_have_one_version():
    version = tomllib.loads((PACKAGE / "pyproject.toml").read_text())["project"]["version"]
    assert yaml.safe_load((PACKAGE / "dbt_project.yml").read_text())["version"] == version
    assert f"return('{version}')" in (PACKAGE / "macros" / "settings" / "given.sql").read_text()


def test_a_library_of_another_version_stops_with_the_install_command():
    with pytest.raises(RuntimeError, match=r"forecast_eval 9\.9\.9 needs.*pip install \./dbt_packages/forecast_eval"):
        read_datasets(pa.table({"package_version": ["9.9.9"]}))


@pytest.mark.parametrize(
    "file", sorted((PACKAGE / "python_models" / "backtest").glob("*.py")), ids=lambda file: file.stem
)
def test_a_missing_library_stops_with_the_install_command(file, monkeypatch):
    monkeypatch.setitem(sys.modules, "forecast_eval.warehouse", None)
    with pytest.raises(RuntimeError, match=r"pip install \./dbt_packages/forecast_eval"):
        runpy.run_path(file)["model"](None, None)
