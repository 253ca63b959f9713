"""The dbt package and the Python library are released together, and a mismatch stops the run."""

import runpy
import tomllib

import duckdb
import pytest
import yaml
from support.project import PACKAGE


def test_the_package_and_the_library_have_one_version():
    version = tomllib.loads((PACKAGE / "pyproject.toml").read_text())["project"]["version"]
    assert yaml.safe_load((PACKAGE / "dbt_project.yml").read_text())["version"] == version
    assert f"return('{version}')" in (PACKAGE / "macros" / "settings" / "given.sql").read_text()


@pytest.mark.parametrize(("installed", "words"), [("0.0.1", "but that is 0.0.1"), (None, "but that is not installed")])
def test_a_missing_or_other_library_stops_with_the_install_command(installed, words):
    guard = runpy.run_path(PACKAGE / "python_models" / "int_forecast_python_settings.py")

    def version(name):
        if installed is None:
            raise guard["PackageNotFoundError"](name)
        return installed

    class Dbt:
        def ref(self, _):
            return duckdb.sql("select '0.1.0' as package_version")

    guard["model"].__globals__["version"] = version
    with pytest.raises(RuntimeError, match=f"{words}.*pip install ./dbt_packages/forecast_eval"):
        guard["model"](Dbt(), duckdb)
