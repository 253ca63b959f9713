"""Inputs that fool forecasting tools, as datasets that all fit in one build."""

import numpy as np
import pandas as pd

from support.datasets import daily, dataset, day, days, long_frame

LARGE_ACTUALS = 1e12 + np.random.default_rng(1).normal(size=40)
LARGE_PREDICTIONS = LARGE_ACTUALS + np.random.default_rng(2).normal(0.3, 0.5, size=40)
AWKWARD_NAMES = ["O'Brien", "a / b", "<b>", "São Tomé", "(null)", 'say "hi" \\', "{{ 1 }}", None]
CLEAN = pd.DataFrame({"id": [7] * 10 + [8] * 10, "ds": [*days(10)] * 2, "y": np.arange(20) % 7 + 1.5})
CLEAN_PREDICTIONS = CLEAN[CLEAN.ds >= day(7)].assign(yhat=lambda rows: rows.y * 1.25).drop(columns="y")

SPELLINGS = {
    "2021": "2021-01-01",
    "2022-Q3": "2022-07-01",
    "2023-02": "2023-02-01",
    "Mar 2023": "2023-03-01",
    "20230405": "2023-04-05",
    "7-May-2023": "2023-05-07",
    "30 SEPTEMBER 2023": "2023-09-30",
    "Nov 5, 2023": "2023-11-05",
    "December 25 2023": "2023-12-25",
    "2024-01-31T23:30-02:00": "2024-02-01",
}

# Lisbon's clocks go forward on 31 March 2024 and back on 27 October.
CLOCK_WEEKS = {"spring": "2024-03-18", "autumn": "2024-10-14"}


def trap_datasets(project):
    """Load every trap's tables and return `forecast_datasets`."""
    return _values(project) | _calendars(project) | _loading(project) | _coverage(project)


def _values(project):
    integers = "select date '2024-01-01' as ds, cast(100000 as integer) as y, cast(50000 as integer) as yhat"
    not_finite = """select date '2024-01-01' + i as ds, cast(v as double) as yhat
        from (values (0, '50'), (1, 'NaN'), (2, 'Infinity')) as t (i, v)"""
    hundreds = pd.DataFrame({"ds": days(3), "y": 100})
    halves = pd.DataFrame({"id": ["a"] * 20 + ["b"] * 20, "ds": [*days(20)] * 2})
    return {
        "missing_prediction": daily(project, "missing_prediction", [100, 100], [50, None]),
        "not_finite": dataset(project, "not_finite", hundreds, not_finite),
        "zero_actual": daily(project, "zero_actual", [0, 100], [10, 50]),
        "perfect_zero": daily(project, "perfect_zero", [0, 100], [0, 50]),
        "all_zeros": daily(project, "all_zeros", [0, 0, 0], [1, 3]),
        "flat_history": daily(project, "flat_history", [5, 5, 5, 9], [8], season_length=1),
        "flat_actuals": daily(project, "flat_actuals", [0.1] * 7, [0.2] * 7),
        "negative_actuals": daily(project, "negative_actuals", [-100, 100], [-90, 110]),
        "integers": dataset(project, "integers", integers, integers),
        "large_level": dataset(
            project, "large_level", halves.assign(y=LARGE_ACTUALS), halves.assign(yhat=LARGE_PREDICTIONS)
        ),
    }


def _calendars(project):
    # Each value is its day's number, with days 3, 9 and 10 absent.
    gaps = pd.DataFrame({"ds": days(18), "y": np.arange(18.0)}).drop([3, 9, 10])
    month_ends = pd.DataFrame({"ds": pd.date_range("2024-01-31", periods=4, freq="ME"), "y": [1, 2, 3, 4]})
    sundays = pd.DataFrame({"ds": pd.date_range("2024-01-07", periods=4, freq="7D"), "y": [10, 20, 30, 40]})
    saturdays = pd.DataFrame({"ds": sundays.ds + pd.Timedelta(days=6), "yhat": sundays.y + 1})
    fiscal = pd.DataFrame({"ds": pd.to_datetime(["2023-04-01", "2023-07-01", "2023-09-30"]), "y": [10, 20, 30]})
    calendar_ends = pd.to_datetime(["2023-03-31", "2023-06-30", "2023-09-30", "2023-12-31"])
    datasets = {
        "gaps": dataset(
            project, "gaps", gaps, pd.DataFrame({"ds": [day(15), day(17)], "cutoff": day(14), "yhat": [16, 18]})
        ),
        "month_ends": dataset(
            project, "month_ends", month_ends, pd.DataFrame({"ds": ["2024-04-01"], "yhat": [5]}), frequency="month"
        ),
        "week_labels": dataset(project, "week_labels", sundays, saturdays, frequency="week", week_start="sunday"),
        "fiscal_quarters": dataset(
            project,
            "fiscal_quarters",
            fiscal,
            pd.DataFrame({"ds": calendar_ends, "yhat": [11, 22, 33, 44]}),
            frequency="observed",
        ),
        "unfinished_month": dataset(
            project,
            "unfinished_month",
            pd.DataFrame({"ds": pd.date_range("2024-01-01", "2024-03-14"), "y": 1}),
            pd.DataFrame({"ds": pd.to_datetime(["2024-02-01", "2024-03-01"]), "yhat": 30}),
            frequency="month",
            actual_keys={"aggregate": "sum"},
        ),
    }
    for season, monday in CLOCK_WEEKS.items():
        # Three weeks of quarter-hours, the second with the change; each holds as many tickets as its local hour + 1.
        start = pd.Timestamp(monday)
        instants = pd.date_range(start, start + pd.Timedelta(weeks=3), freq="15min", tz="Europe/Lisbon")[:-1]
        counts = pd.DataFrame({"ds": instants.tz_convert("UTC"), "y": instants.hour + 1})
        common = {"frequency": "15 minutes", "timezone": "Europe/Lisbon", "backtest": {"test_size": "1 week"}}
        datasets[f"{season}_summed"] = dataset(
            project, f"{season}_summed", counts, actual_keys={"aggregate": "sum", "missing": "zero"}, **common
        )
        datasets[f"{season}_counted"] = dataset(
            project, f"{season}_counted", counts, counts.rename(columns={"y": "yhat"}), **common
        )
    return datasets


def _loading(project):
    blank = pd.DataFrame({"Store Id": [None, ""], "Sale Date": [None, " "], "UNITS": [None, ""]})
    as_text = pd.DataFrame(
        {
            "Store Id": CLEAN.id.astype(str),
            "Sale Date": CLEAN.ds.dt.strftime("%Y/%m/%d"),
            "UNITS": CLEAN.y.map(" {} ".format),
        }
    )
    rows = ", ".join(f"({row.id}.0, '{row.ds:%Y-%m-%dT%H:%M}Z', {row.yhat})" for row in CLEAN_PREDICTIONS.itertuples())
    decimals = f"""select cast(a as double) as "ID", b as "DS", cast(c as decimal(12, 4)) as "YHAT"
        from (values {rows}) as t (a, b, c)"""
    names = pd.DataFrame({"id": AWKWARD_NAMES, "ds": day(0), "y": np.arange(1.0, len(AWKWARD_NAMES) + 1)})
    pairs = pd.DataFrame(
        {"id": ["a / b", "a", "a /", None, "(null)"], "other": ["c", "b / c", "b / c", "c", "c"], "ds": day(0), "y": 1}
    )
    spelled = pd.DataFrame({"ds": list(SPELLINGS), "y": range(len(SPELLINGS))})
    return {
        "spellings": dataset(project, "spellings", spelled, frequency="observed"),
        "clean": dataset(project, "clean", CLEAN, CLEAN_PREDICTIONS),
        "shuffled": dataset(
            project, "shuffled", CLEAN.sample(frac=1, random_state=1), CLEAN_PREDICTIONS.sample(frac=1, random_state=2)
        ),
        "repeated": dataset(project, "repeated", CLEAN, pd.concat([CLEAN_PREDICTIONS] * 2)),
        "as_loaded": dataset(
            project,
            "as_loaded",
            pd.concat([as_text, blank]),
            decimals,
            series=["store_id"],
            actual_keys={"period": "Sale Date", "value": "units"},
            prediction_keys={"series": ["id"]},
        ),
        "O'Neil's <names>": dataset(
            project,
            "awkward",
            names.assign(label=names.id),
            names.assign(model=names.id, yhat=names.y * 2),
            segments=["label"],
        ),
        "awkward_pairs": dataset(project, "awkward_pairs", pairs, pairs.assign(yhat=2), series=["id", "other"]),
    }


def _coverage(project):
    random = np.random.default_rng(3)
    actuals = long_frame({"easy": 100 + random.normal(0, 8, 30), "hard": random.gamma(1, 100, 30)})
    tested = actuals[actuals.ds >= day(10)]
    easy = tested[tested.id == "easy"]
    everything = tested.assign(model="everything", yhat=tested.y * np.where(tested.id == "easy", 1.01, 3))
    picky = easy.assign(model="picky", yhat=easy.y * 1.02)
    return {
        "unequal_coverage": dataset(project, "unequal_coverage", actuals, pd.concat([everything, picky])),
        "short_series": dataset(
            project,
            "short_series",
            pd.concat(
                [long_frame({"long": np.arange(21.0)}), pd.DataFrame({"id": "short", "ds": days(3, day(18)), "y": 1})]
            ),
            backtest={"folds": 1},
        ),
    }
