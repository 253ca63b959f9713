"""A small project whose report can be worked out by hand, and the means to run the command."""

import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import yaml

from support.datasets import dataset, day, days, long_frame, predicted

MODEL = "<script>alert(1)</script>"
BENCHMARK = "<b>street</b> &amp; %{x}"
WORST_SERIES = "O'Brien </script><!--"
DATASET = "sales <i>&"


def forecast_eval(*arguments, cwd, succeeds=True):
    """Run the command as its own process and return what it printed."""
    command = [Path(sys.executable).with_name("forecast-eval"), *map(str, arguments)]
    environment = os.environ | {"DBT_SEND_ANONYMOUS_USAGE_STATS": "false"}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    output = result.stdout + result.stderr
    assert (result.returncode == 0) == succeeds, output
    assert "Traceback" not in output
    return output


def example(project):
    """Load the tables, and return the project's vars."""
    return {"forecast_datasets": {DATASET: _sales(project)}, "ltv_datasets": {"app": _app(project)}}


def configure(project, variables):
    """With a schema and an alias of the user's own."""
    project.configure(**variables)
    settings = yaml.safe_load((project.folder / "dbt_project.yml").read_text())
    renamed = {"marts": {"judgement": {"forecast_leaderboard": {"+alias": "Standings"}}}}
    project.write("dbt_project.yml", settings | {"models": {"forecast_eval": {"+schema": "accuracy"} | renamed}})


def _sales(project):
    """Twelve series alternate between 100 and 300, times their number; the last 10 of 20 days are predicted.

    One day ahead the model is high by a percent for each number, and two days ahead by three: its wape is 2% times
    the number, 13% over series. The worst series is number 12 but is scaled to be the smallest. The benchmark is 20%
    low, and skips series 1 to 6, so on its rows the model's wape is 19%.
    """
    numbers = {f"s{number:02}": number for number in range(1, 12)} | {WORST_SERIES: 12}
    sizes = numbers | {WORST_SERIES: 0.5}
    actuals = long_frame({name: [100 * size, 300 * size] * 10 for name, size in sizes.items()}).reset_index(drop=True)
    tested = actuals[actuals.ds >= day(10)]
    excess = tested.id.map(numbers) / 100
    ours = pd.concat(
        [
            tested.assign(horizon=1, yhat=tested.y * (1 + excess)),
            tested.assign(horizon=2, yhat=tested.y * (1 + 3 * excess)),
        ]
    ).assign(model=MODEL)
    stray = pd.DataFrame({"id": ["unheard of"], "ds": day(15), "horizon": 1, "yhat": 1, "model": MODEL})
    theirs = tested[excess > 0.065].assign(horizon=2, yhat=tested.y * 0.8, model=BENCHMARK)

    settings = dataset(project, "sales", actuals.assign(region="<u>north</u>"), pd.concat([ours, stray]))
    settings["predictions"].append(predicted(project, "street", theirs, role="benchmark"))
    gates = [{"model": MODEL, "metric": "wape", "max": 0.1, "severity": "warn"}]
    return settings | {"baselines": ["zero"], "segments": ["region"], "gates": gates}


def _app(project):
    """Two countries earn 100 on each of three days. At 1m they are predicted 110 and 90; at 2m, 150 each."""
    rows = pd.DataFrame({"day": [*days(3)] * 2, "country": ["PT"] * 3 + ["ES"] * 3, "ltv_1m": 100, "ltv_2m": 100})
    export = project.load("app_export", rows.assign(guess_1m=[110] * 3 + [90] * 3, guess_2m=150))
    columns = {
        "install_date": "day",
        "dimensions": ["country"],
        "actual": "ltv_{horizon}",
        "predicted": "guess_{horizon}",
    }
    return {
        "complete_through": "2024-12-31",
        "horizons": {"1m": 30, "2m": 60},
        "smoothing": 0,
        "min_cohorts": 1,
        "export": export | columns,
    }
