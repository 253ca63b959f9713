"""Times a full `dbt build` on other shapes of work, and how it grows with ten times the rows.

    uv run python benchmarks/shapes.py [NAME ...] [--scale 0.1]

There is no rival here: each line gives the cost of one build and its slowest models.
"""

import argparse
import json
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from dbt_side import Project, build, noise

Datasets = dict[str, Any]
COLUMNS = {"period": "ds", "value": "y"}


def panel(series: float, days: int, key: str = "'item_' || s", where: str = "true") -> str:
    return f"""select {key} as id, 'region_' || s % 20 as region, date '2020-01-01' + cast(t as integer) as ds,
        floor(50 * {noise("s")} * {noise("s", "t")}) as y
        from (select i % {int(series)} as s, i // {int(series)} as t from range({int(series) * days}) as r (i))
        where {where}"""


def daily(project: Project, name: str, query: str, **settings: Any) -> Datasets:
    return {"frequency": "day", "series": ["id"], "actuals": project.load(name, query) | COLUMNS} | settings


def predictions(project: Project, columns: str, cross: str, since: str, **settings: Any) -> list[dict[str, Any]]:
    query = f"select id, ds, {columns} from raw.sales cross join {cross} where ds >= date '{since}' order by ds"
    return [project.load("predictions", query) | {"period": "ds", "value": "yhat"} | settings]


def vintages(project: Project, scale: float) -> Datasets:
    """20 million predictions: each of 1,000 series' 715 days, predicted on each of the 28 days before."""
    dataset = daily(project, "sales", panel(1000 * scale, 1081))
    columns = f"ds - cast(h as integer) as made_on, y + 9 * {noise('id', 'ds', 'h')} as yhat"
    return {
        "sales": dataset
        | {
            "predictions": predictions(
                project, columns, "range(28) as r (h)", "2021-01-01", name="m", made_at="made_on"
            )
        }
    }


def many_models(project: Project, scale: float) -> Datasets:
    """24 models on 1,000 series and 90 days."""
    dataset = daily(project, "sales", panel(1000 * scale, 456))
    columns = f"'model_' || m as model, y + (5 + m) * ({noise('id', 'ds', 'm')} - 0.5) as yhat"
    return {
        "sales": dataset
        | {"predictions": predictions(project, columns, "range(24) as r (m)", "2021-01-01", model="model", horizon=1)}
    }


def quantiles(project: Project, scale: float) -> Datasets:
    """3 models at 19 levels on 1,000 series and 90 days."""
    dataset = daily(project, "sales", panel(1000 * scale, 456))
    columns = f"'model_' || m as model, q / 20 as level, y * {noise('id', 'ds', 'm')} + q as yhat"
    keys = {"model": "model", "horizon": 1, "quantile_level": "level"}
    return {
        "sales": dataset
        | {
            "predictions": predictions(
                project, columns, "range(3) as r (m), range(1, 20) as l (q)", "2021-01-01", **keys
            )
        }
    }


def queues(project: Project, scale: float) -> Datasets:
    """200 queues, two years of tickets counted per 15 minutes, and 12 monthly folds."""
    tickets = f"""select 'queue_' || i % {int(200 * scale)} as id, 1 as y,
        timestamp '2023-01-01' + to_days(cast(floor(731 * {noise("i")}) as integer))
            + to_seconds(28800 + 36000 * {noise("i", "1")}) as ds
        from range({int(5e6 * scale)}) as r (i)"""
    dataset = daily(project, "tickets", tickets, frequency="15 minutes", timezone="Europe/Lisbon", counts=True)
    dataset["actuals"] |= {"aggregate": "sum", "missing": "zero"}
    return {"tickets": dataset | {"backtest": {"folds": 12, "test_size": "1 month"}}}


def ragged(project: Project, scale: float) -> Datasets:
    """10,000 series with long keys, uneven starts and a fifth of their days absent."""
    key = "'warehouse/emea/category/' || md5(cast(s as varchar))"
    query = panel(10_000 * scale, 1000, key, f"t >= 990 * {noise('s', '1')} and {noise('s', 't', '1')} > 0.2")
    return {"sales": daily(project, "sales", query, backtest={"folds": 12, "test_size": 28})}


def rollups(project: Project, scale: float) -> Datasets:
    """10,000 series summed by week, by region and in total."""
    sums = {"weekly": {"frequency": "week"}, "region": {"by": ["region"]}, "total": {"by": []}}
    backtest = {"folds": 4, "test_size": "4 weeks"}
    return {
        "sales": daily(
            project, "sales", panel(10_000 * scale, 400), backtest=backtest, rollups=sums, segments=["region"]
        )
    }


def observed(project: Project, scale: float) -> Datasets:
    """100 series with dates of their own, 18,000 each, and a fold at every date."""
    query = panel(100, int(25_200 * scale), where="isodow(ds) < 6").replace("2020-01-01", "1950-01-01")
    settings = {"frequency": "observed", "backtest": {"folds": "all", "test_size": 1}, "baselines": ["naive", "mean"]}
    return {"prices": daily(project, "prices", query, **settings)}


def small_datasets(project: Project, scale: float) -> Datasets:
    """30 datasets of 20 series each."""
    return {f"sales_{number}": daily(project, f"sales_{number}", panel(20, 400)) for number in range(int(30 * scale))}


def backtest(project: Project, scale: float) -> Datasets:
    """30,000 series of 2,000 days, with all eight baselines."""
    return {"sales": daily(project, "sales", panel(30_000 * scale, 2000), backtest={"folds": 12, "test_size": 28})}


def macros(project: Project, scale: float) -> Datasets:
    """score() on 20 million rows in 20,000 groups, with no dataset."""
    project.load("sales", f"select *, y + 1 - 2 * {noise('id', 'ds')} as yhat from ({panel(20_000 * scale, 1000)})")
    call = "forecast_eval.score(source('raw', 'sales'), group_by=['id'], actual='y', predicted='yhat')"
    project.write("models/scores.sql", f"{{{{ config(materialized='table') }}}} {{{{ {call} }}}}")
    return {}


SHAPES: dict[str, Callable[[Project, float], Datasets]] = {
    shape.__name__: shape
    for shape in (vintages, many_models, quantiles, queues, ragged, rollups, observed, small_datasets, backtest, macros)
}


def run(name: str, scale: float, folder: Path) -> float:
    project = Project(folder)
    project.configure(forecast_datasets=SHAPES[name](project, scale))
    cost = build(folder, project.database)
    results = json.loads((folder / "target" / "run_results.json").read_text())["results"]
    slowest = sorted(results, key=lambda result: -result["execution_time"])[:3]
    models = ", ".join(f"{result['unique_id'].split('.')[2]} {result['execution_time']:.0f} s" for result in slowest)
    print(f"{name:<15} x{scale:<4g}{cost}   {models}", flush=True)
    return cost.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", default=list(SHAPES))
    parser.add_argument("--scale", type=float, default=1, help="multiply the number of series")
    parser.add_argument("--growth", action="store_true", help="also run a tenth of the size, and print the ratio")
    arguments = parser.parse_args()
    for name in arguments.names:
        with tempfile.TemporaryDirectory() as full, tempfile.TemporaryDirectory() as tenth:
            seconds = run(name, arguments.scale, Path(full))
            if arguments.growth:
                print(f"ten times the rows: {seconds / run(name, arguments.scale / 10, Path(tenth)):.1f}x wall time")


if __name__ == "__main__":
    main()
