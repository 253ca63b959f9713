"""`dbt deps` installs the package from a git URL, and it reproduces a published result."""

import subprocess

import pytest
from support.project import PACKAGE, needs_shared_data
from support.published import m4_dataset


@needs_shared_data
def test_m4_hourly_from_the_last_commit(project):
    revision = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=PACKAGE, text=True).strip()
    (project.folder / "dbt_packages" / "forecast_eval").unlink()
    project.write("packages.yml", {"packages": [{"git": PACKAGE.as_uri(), "revision": revision}]})
    project.configure(forecast_datasets={"m4": m4_dataset(project)})

    project.dbt("deps")
    project.dbt("build", "--warn-error")

    row = project.row("forecast_leaderboard", model="seasonal_naive")
    assert row.smape == pytest.approx(0.13912, abs=6e-6)
    assert row.mase == pytest.approx(1.193, abs=6e-4)
