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
        "id `a1` both 5.0 and 6.0 at horizon 1m.*made_at",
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


@pytest.fixture(scope="module")
def outputs(project):
    """What two runs print: one stopped by the checks on each input, and one by those on the inputs together."""
    good = {"installs": INSTALLS, "revenue": REVENUE, "predictions": PREDICTIONS}
    for table in TABLES:
        project.query(f"create table {table} as select 'last good' as dataset")
    printed = ""
    for events, exports in [(UNREADABLE_EVENTS, BAD_EXPORTS), (BAD_EVENTS, {})]:
        datasets = {
            name: events_dataset(project, name, **good | bad, horizons=["1m"]) for name, (bad, _) in events.items()
        }
        datasets |= {name: export_dataset(project, name, rows) for name, (rows, _) in exports.items()}
        project.configure(ltv_datasets=datasets)
        printed += project.dbt("run", succeeds=False)
    return printed


@pytest.mark.parametrize("dataset", BAD_EVENTS | UNREADABLE_EVENTS | BAD_EXPORTS)
def test_bad_data_is_named_with_its_dataset(outputs, dataset):
    message = (BAD_EVENTS | UNREADABLE_EVENTS | BAD_EXPORTS)[dataset][1]
    assert re.search(f"dataset '{dataset}': .*{message}", outputs), outputs


def test_a_missing_horizon_column_is_named(project, outputs):
    dataset = export_dataset(project, "short", EXPORT.drop(columns="predicted_1m"))
    dataset["export"]["predicted"] = "Predicted {horizon}"
    project.configure(ltv_datasets={"short": dataset})
    assert re.search("ltv_datasets.short.export: .* has no column `Predicted 1m`", project.dbt("run", succeeds=False))


@pytest.mark.parametrize("table", TABLES)
def test_the_last_good_marts_stay(project, outputs, table):
    assert list(project.table(table).dataset) == ["last good"]
