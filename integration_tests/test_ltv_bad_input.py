"""Bad LTV data stops `dbt run` with its cause, and leaves the marts as they were."""

import re

import pandas as pd
import pytest
from support.ltv_compare import TABLES
from support.ltv_inputs import events_dataset, export_dataset, installs_of, predictions_of, revenue_of

INSTALLS = installs_of(("a1", "2024-01-01"), ("a2", "2024-01-02"))
REVENUE = revenue_of(("a1", "2024-01-01", 5))
PREDICTIONS = predictions_of(("a1", "1m", 5))
EXPORT = pd.DataFrame({"install_date": ["2024-01-01"], "ltv_1m": [1], "predicted_1m": [1]})

# Dataset: its bad inputs, and what the message must say.
BAD_EVENTS = {
    "conflict": (
        {"predictions": predictions_of(("a1", "1m", 5), ("a1", "30", 6))},
        "id `a1` both 5.0 and 6.0 at 30 days.*made_at",
    ),
    "dated_conflict": (
        {
            "predictions": predictions_of(
                ("a2", "1m", 4, "2024-01-02"),
                ("a2", "1m", 5, "2024-01-05"),
                ("a2", "1m", 6, "2024-01-05"),
                others=["made_at"],
            )
        },
        "id `a2` both 5.0 and 6.0",
    ),
    "other_ids": ({"predictions": predictions_of(("A1", "1m", 5))}, "`A1`, the installs have `a1`.*predictions.id"),
    "other_payers": ({"revenue": revenue_of(("A1", "2024-01-01", 5))}, "`A1`, the installs have `a1`.*revenue.id"),
    "other_horizons": ({"predictions": predictions_of(("a1", "d30", 5))}, "holds `d30`.*`horizons`"),
    "no_predictions": ({"predictions": predictions_of(("a1", "1m", float("nan")))}, "no prediction has"),
    "no_installs": ({"installs": installs_of(("a1", ""))}, "no install has both"),
    "other_types": (
        {
            "revenue": revenue_of(("a1", "2024-01-01", 5, "Purchase")),
            "predictions": predictions_of(("a1", "1m", 5, "iap"), others=["revenue_type"]),
        },
        "`iap` has predictions but no revenue, and `purchase`.*revenue_types",
    ),
    "totals_too": (
        {"revenue": revenue_of(("a1", "2024-01-01", 5, "iap"), ("a1", "2024-01-01", 5, "All"))},
        "count twice.*revenue.where",
    ),
}
UNREADABLE_EVENTS = {
    "comma": ({"revenue": revenue_of(("a1", "2024-01-01", "1,5"))}, "revenue: `1,5` in value is not a number.*id a1"),
    "words": ({"predictions": predictions_of(("a1", "1m", "high"))}, "predictions: `high` in value is not a number"),
    "dots": ({"installs": installs_of(("a1", "31.01.2024"))}, "installs: `31.01.2024` in install_date is not a.*id a1"),
    "twice": (
        {"installs": installs_of(("a1", "2024-01-01"), ("a1", "2024-01-02"))},
        "install id `a1` is on more than one row.*installs.where",
    ),
}
BAD_EXPORTS = {
    "currency": (EXPORT.assign(ltv_1m="$1"), r"`\$1` in ltv_1m is not a number.*2024-01-01"),
    "ambiguous": (EXPORT.assign(install_date="01/02/2024"), "`01/02/2024` in install_date is not a date"),
    "empty": (EXPORT.assign(install_date=""), "no row with an install date"),
}


def dated(*dates):
    return EXPORT.drop(columns="install_date").merge(pd.DataFrame({"install_date": dates}), how="cross")


LONG = {"horizon": "day", "actual": "ltv_1m", "predicted": "predicted_1m"}
TYPED_COST = {"revenue_type": "type", "cost": "cost"}
# Dataset: its rows, what the message must say, and its own export settings.
BAD_EXPORTS |= {
    "by_month": (dated("2024-01-01", "2024-02-01"), "a row per month, not per day.*`install_period: month`"),
    "mid_month": (dated("2024-01-15", "2024-02-15", "2024-04-15"), "`install_period: month`"),
    "month_ends": (dated("2024-01-31", "2024-02-29"), "`install_period: month`"),
    "by_week": (dated("2024-01-07", "2024-01-14", "2024-01-28"), "2024-01-07, 2024-01-14.*`install_period: week`"),
    "by_quarter": (dated("2024-01-01", "2024-04-01", "2024-07-01"), "a row per quarter"),
    "long_twice": (pd.concat([EXPORT] * 2).assign(day=30), "more than one row.*export.dimensions", LONG),
    "long_gap": (EXPORT.assign(day=30), "no row for 60 days", LONG),
    "user_twice": (dated("2024-01-01", "2024-01-02").assign(id=7), "`7` is on more than one row", {"id": "id"}),
    "split_cost": (pd.concat([EXPORT] * 2).assign(type=["a", "b"], cost=[1, 2]), "costs 1.*and 2", TYPED_COST),
}
BAD_COSTS = {
    "other_days": (["2023-01-01"], "no row of `cost`.*2023-01-01"),
    "monthly_cost": (["2024-01-01", "2024-02-01"], "`cost` has a row per month"),
}
BAD = BAD_EVENTS | UNREADABLE_EVENTS | BAD_EXPORTS | BAD_COSTS
GOOD_DATES = {
    "weekdays": pd.bdate_range("2024-01-01", periods=30),
    "two_mondays": ["2024-01-01", "2024-01-08"],
    "rare_launches": ["2024-01-01", "2024-04-01"],
}


@pytest.fixture(scope="module")
def outputs(project):
    """What a run with every bad dataset prints."""
    good = {"installs": INSTALLS, "revenue": REVENUE, "predictions": PREDICTIONS}
    for table in TABLES:
        project.query(f"create table {table} as select 'last good' as dataset")
    datasets = {
        name: events_dataset(project, name, **good | bad, horizons=["1m"])
        for name, (bad, _) in (UNREADABLE_EVENTS | BAD_EVENTS).items()
    }
    datasets |= {name: export_dataset(project, name, rows, *rest) for name, (rows, _, *rest) in BAD_EXPORTS.items()}
    datasets["long_gap"]["horizons"] = ["1m", "2m"]
    for name, (dates, _) in BAD_COSTS.items():
        cost = project.load(name, pd.DataFrame({"day": dates})) | {"date": "day", "value": 5}
        datasets[name] = events_dataset(project, name, **good, horizons=["1m"], cost=cost)
    datasets |= {name: export_dataset(project, name, dated(*dates)) for name, dates in GOOD_DATES.items()}
    project.configure(ltv_datasets=datasets)
    return project.dbt("run", succeeds=False)


@pytest.mark.parametrize("dataset", BAD)
def test_bad_data_is_named_with_its_dataset(outputs, dataset):
    assert re.search(f"dataset '{dataset}': .*{BAD[dataset][1]}", outputs), outputs


@pytest.mark.parametrize("dataset", GOOD_DATES)
def test_dates_that_only_resemble_a_longer_period_pass(outputs, dataset):
    assert f"dataset '{dataset}'" not in outputs


@pytest.mark.parametrize("table", TABLES)
def test_the_last_good_marts_stay(project, outputs, table):
    assert list(project.table(table).dataset) == ["last good"]


def test_a_missing_horizon_column_is_named(project, outputs):
    dataset = export_dataset(project, "short", EXPORT.drop(columns="predicted_1m"))
    dataset["export"]["predicted"] = "Predicted {horizon}"
    project.configure(ltv_datasets={"short": dataset})
    assert re.search("'short': export: .* has no column `Predicted 1m`", project.dbt("run", succeeds=False))
