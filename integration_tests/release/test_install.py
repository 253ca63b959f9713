"""From a clean environment outside the checkout to a report, installed from a wheel; and what a git URL installs."""

import csv
import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
import yaml
from support.project import PACKAGE


def _run(*command, cwd, env=None):
    result = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True)
    assert result.returncode == 0, (result.stdout + result.stderr)[-8000:]
    return result.stdout


def _wheel(folder):
    """Built from the source archive, which must therefore hold the dbt package too."""
    _run("uv", "build", "--out-dir", folder / "dist", cwd=PACKAGE)
    return next((folder / "dist").glob("*.whl")).as_uri()


def _git_url():
    """The checkout's last commit."""
    return f"git+{PACKAGE.as_uri()}@{_run('git', 'rev-parse', 'HEAD', cwd=PACKAGE).strip()}"


def _wape(data, model):
    """The mean over products, straight from the files."""
    with (data / "actuals.csv").open() as actuals, (data / "predictions.csv").open() as predictions:
        sales = {(row["product"], row["month"]): float(row["sales"]) for row in csv.DictReader(actuals)}
        sums = {}
        for row in csv.DictReader(predictions):
            if row["model"] == model and (actual := sales.get((row["product"], row["month"]))):
                error, size = sums.get(row["product"], (0, 0))
                sums[row["product"]] = error + abs(float(row["predicted"]) - actual), size + actual
    return sum(error / size for error, size in sums.values()) / len(sums)


def test_an_install_from_git_carries_the_dbt_package_and_the_examples(tmp_path):
    _run(
        "uv", "pip", "install", "--python", sys.executable, "--no-deps", "--target", tmp_path, _git_url(), cwd=tmp_path
    )
    for folder, carried in [("models", "dbt_package/models"), ("src/forecast_eval/starter", "starter")]:
        committed = _run("git", "ls-tree", "-r", "--name-only", f"HEAD:{folder}", cwd=PACKAGE).splitlines()
        assert committed
        assert [name for name in committed if not (tmp_path / "forecast_eval" / carried / name).is_file()] == []


def test_init_deps_build_and_report_work_from_a_wheel(tmp_path):
    venv, starter = tmp_path / "venv", tmp_path / "my forecasts"
    _run("uv", "venv", "--python", sys.executable, venv, cwd=tmp_path)
    options = ["--python", venv, "--compile-bytecode"]
    _run("uv", "pip", "install", *options, f"dbt-forecast-eval[duckdb] @ {_wheel(tmp_path)}", cwd=tmp_path)

    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "DBT_", "VIRTUAL_ENV"))}
    _run(venv / "bin" / "forecast-eval", "init", starter, cwd=tmp_path, env=env)
    for program, *arguments in [("dbt", "deps"), ("dbt", "build", "--warn-error"), ("forecast-eval", "report")]:
        _run(venv / "bin" / program, *arguments, cwd=starter, env=env)

    packages = yaml.safe_load((starter / "packages.yml").read_text())
    assert Path(packages["packages"][0]["local"]).is_relative_to(venv.resolve())
    expected = _wape(starter / "data", "statistical")
    with duckdb.connect(starter / "forecasts.duckdb") as connection:
        found = connection.sql(
            "select prediction_error from forecast_leaderboard where model = 'statistical'"
        ).fetchall()
    assert found == [(pytest.approx(expected),)]
    report = (starter / "forecast_report.html").read_text(encoding="utf-8")
    assert "<h2>statistical beats the " in report
    assert f"its wape is {expected:.2%} against" in report
