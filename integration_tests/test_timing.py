"""What was known when: cutoffs, vintages, restatements, folds and leakage."""

import numpy as np
import pandas as pd
import pytest
from support.datasets import audit, dataset, day, days, long_frame, predicted

T = pd.Timestamp
QUARTERS = pd.to_datetime(["2023-03-31", "2023-06-30", "2023-09-30", "2023-12-31"])
REPORTED = pd.DataFrame({"ds": QUARTERS, "y": [100, 110, 120, 130], "known": QUARTERS + pd.Timedelta(days=30)})
RAMP = pd.DataFrame({"ds": days(105), "y": np.arange(105.0)})

RANDOM = np.random.default_rng(5)
RAGGED = long_frame({f"s{i}": RANDOM.gamma(1, 10, 60 - i) for i in range(8)}).sample(frac=0.85, random_state=1)
LEAK_CUTOFFS = [day(30), day(41)]
LEAK_BACKTEST = {"folds": 30, "test_size": 5, "step": 1, "outlier_zscore": 2, "max_train_size": 35}


def vintages(*rows):
    return pd.DataFrame([(QUARTERS[3], T(made), value) for made, value in rows], columns=["ds", "made_at", "yhat"])


def timing_datasets(project):
    made = vintages(("2023-10-29", 1), ("2023-10-30", 2), ("2024-01-15", 3), ("2024-01-29 23:59", 4), ("2024-01-30", 5))
    published = {"known_at": "known"}
    restated = pd.concat([REPORTED, REPORTED.assign(y=REPORTED.y + 7, known=REPORTED.known + pd.Timedelta(days=200))])
    consensus = vintages(("2023-11-01", 120), ("2023-12-01", 125), ("2024-01-20", 129))
    datasets = {
        "unpublished": dataset(project, "unpublished", REPORTED, made, frequency="quarter"),
        "consensus": dataset(
            project, "consensus", REPORTED, vintages(("2023-12-15", 128)), frequency="quarter", actual_keys=published
        ),
    }
    datasets["consensus"]["predictions"] += [
        predicted(project, "revised", consensus, role="benchmark", name="revised"),
        predicted(
            project, "undated", pd.DataFrame({"ds": QUARTERS[3:], "yhat": 122}), role="benchmark", name="undated"
        ),
        predicted(project, "later", vintages(("2023-12-16", 130)), role="benchmark", name="later"),
    ]
    for frequency in ("quarter", "observed"):
        datasets[frequency] = dataset(project, frequency, REPORTED, made, frequency=frequency, actual_keys=published)
    for revisions in ("first", "latest"):
        keys = published | {"revisions": revisions}
        datasets[revisions] = dataset(
            project, revisions, restated, vintages(("2024-01-15", 128)), frequency="quarter", actual_keys=keys
        )
    return datasets


def fold_datasets(project):
    ramp = dataset(project, "ramp", RAMP)
    events = pd.DataFrame(
        {"id": ["a", "a", "b"], "ds": [T("2024-01-01 09:10"), T("2024-01-01 09:50"), T("2024-01-02 15:00")]}
    )
    sparse = dataset(
        project,
        "sparse",
        events.assign(y=[2, 4, 1]),
        frequency="hour",
        actual_keys={"aggregate": "mean", "missing": "zero"},
        backtest={"folds": 1, "test_size": 6},
    )
    snapshots = pd.DataFrame(
        [(day(d), h, 1) for d in (50, 51, 400) for h in (1, 2, 3)], columns=["ds", "horizon", "yhat"]
    )
    two_calendars = pd.concat([RAMP[:12].assign(id="daily"), RAMP[1:12:2].assign(id="odd")])
    return {
        "months": ramp | {"backtest": {"folds": "all", "test_size": "1 month"}},
        "sliding": ramp
        | {"backtest": {"test_size": "2 weeks", "step": "1 month", "gap": "3 days", "max_train_size": "1 month"}},
        "defaults": ramp | {"backtest": {"test_size": 2}},
        "cut_short": ramp | {"complete_through": "2024-02-29", "backtest": {"test_size": "1 month"}},
        "sparse": sparse,
        "sparse_through": sparse | {"complete_through": "2024-01-03"},
        "lag_two": dataset(project, "lag_two", RAMP, snapshots, score_where="horizon = 2 and period > '2024-02-20'"),
        "one_series": dataset(project, "one_series", RAGGED, score_where="id = 's3' and demand_class is not null"),
        "shared_dates": dataset(
            project,
            "shared_dates",
            two_calendars,
            frequency="observed",
            backtest={"align": "dataset", "folds": 2, "test_size": 4},
        ),
    }


def combined_datasets(project):
    """Settings that are each simple, and together could leak or invent a value."""
    months = pd.date_range("2024-01-01", periods=4, freq="MS")

    def made(*rows):
        return pd.DataFrame([(T(ds), T(at), value) for ds, at, value in rows], columns=["ds", "made_at", "yhat"])

    def monthly(name, actuals, predictions, **keys):
        return dataset(project, name, actuals, predictions, frequency="month", metric="mae", actual_keys=keys)

    overdue = pd.DataFrame(
        {"ds": months, "y": [10, 1000, 20, 10], "known": ["2024-02-05", "2024-06-01", "2024-04-05", "2024-05-05"]}
    )
    april = made(("2024-04-01", "2024-04-10", 1))
    events = pd.DataFrame({"ds": [day(4), day(9), day(59)], "y": [1, 4, 2]})
    stray = pd.DataFrame({"ds": [*days(75), T("2142-01-01")], "y": 10})
    weekdays = pd.bdate_range("2024-01-01", periods=30)
    twice_a_day = pd.DataFrame(
        {"ds": [date + pd.Timedelta(hours=hour) for date in days(4) for hour in (10, 15)], "y": 5}
    )
    passes = pd.date_range("2024-10-26 22:00", periods=6, freq="h", tz="UTC")
    datasets = {
        "overdue": monthly("overdue", overdue, april, known_at="known"),
        "late_zero": monthly("late_zero", overdue.drop(2), april, known_at="known", missing="zero"),
        "events": monthly("events", events, made(("2024-01-01", "2024-01-15", 6)), known_at="ds", aggregate="sum"),
        "stray": monthly("stray", stray, pd.DataFrame({"ds": months[1:3], "yhat": 1}), aggregate="sum"),
        "part_dated": monthly("part_dated", overdue, made(("2024-03-01", "2024-03-10", 21))),
        "weekdays": dataset(
            project,
            "weekdays",
            pd.DataFrame({"ds": weekdays, "y": weekdays.dayofweek}),
            frequency="observed",
            season_length=5,
        ),
        "twice_a_day": dataset(
            project, "twice_a_day", twice_a_day, frequency="observed", actual_keys={"aggregate": "sum"}
        ),
        "passes": dataset(
            project,
            "passes",
            pd.DataFrame({"ds": passes, "y": 10, "known": passes + pd.Timedelta(minutes=130)}),
            frequency="hour",
            season_length=1,
            timezone="Europe/Lisbon",
            actual_keys={"known_at": "known"},
        ),
    }
    street = {"role": "benchmark", "name": "street"}
    datasets["part_dated"]["predictions"] += [
        predicted(
            project, "street_dated", made(("2024-03-01", "2024-03-05", 25), ("2024-03-01", "2024-03-30", 20)), **street
        ),
        predicted(project, "street_undated", pd.DataFrame({"ds": months[1:2], "yhat": 1}), **street),
        predicted(project, "a_rival", made(("2024-03-01", "2024-03-02", 29)), role="benchmark", name="a_rival"),
    ]
    return datasets


def leak_datasets(project):
    datasets = {"leak": dataset(project, "leak", RAGGED, backtest=LEAK_BACKTEST)}
    for number, cutoff in enumerate(LEAK_CUTOFFS):
        changed = RAGGED.assign(y=RAGGED.y.where(RAGGED.ds <= cutoff, RANDOM.normal(0, 1e6, len(RAGGED))))
        datasets[f"leak_{number}"] = dataset(project, f"leak_{number}", changed, backtest=LEAK_BACKTEST)
    return datasets


@pytest.fixture(scope="module", autouse=True)
def build(project):
    groups = (timing_datasets, fold_datasets, combined_datasets, leak_datasets)
    project.configure(forecast_datasets={name: value for group in groups for name, value in group(project).items()})
    project.dbt("build", "--warn-error")


def by_horizon(project, name, model="m"):
    rows = project.table("forecast_errors", dataset=name, model=model)
    return dict(zip(rows.horizon, rows.predicted, strict=True))


def folds(project, name):
    rows = project.table("forecast_folds", dataset=name).sort_values("fold")
    assert rows.fold.tolist() == list(range(1, len(rows) + 1))
    return [
        " ".join(f"{date:%m-%d}" for date in row)
        for row in rows[["train_start", "cutoff", "test_start", "test_end"]].itertuples(index=False)
    ]


@pytest.mark.parametrize("name", ["quarter", "observed"])
def test_a_nowcast_counts_until_the_actual_is_published(project, name):
    assert by_horizon(project, name) == {2: 1, 1: 4}
    assert by_horizon(project, name, "naive") == {2: 110, 1: 120}
    assert audit(project, name) == {"scored": 2, "superseded": 2, "late": 1}
    assert len(folds(project, name)) == 2


def test_without_known_at_an_actual_is_known_when_its_period_ends(project):
    assert by_horizon(project, "unpublished") == {1: 2}
    assert audit(project, "unpublished") == {"scored": 1, "superseded": 1, "late": 3}


@pytest.mark.parametrize(("name", "actual"), [("first", 130), ("latest", 137)])
def test_a_restatement_may_be_scored_but_is_never_history(project, name, actual):
    row = project.row("forecast_errors", dataset=name, model="naive")
    assert (row.actual, row.predicted) == (actual, 120)
    assert audit(project, name, "actuals") == ({"used": 4, "superseded": 4} if name == "first" else {"used": 8})


def test_a_benchmark_is_met_as_it_stood(project):
    rows = project.table("forecast_comparisons", dataset="consensus", model="m", reference_role="benchmark")
    assert dict(zip(rows.reference_model, rows.reference_error * 130, strict=True)) == pytest.approx(
        {"revised": 5, "undated": 8}
    )
    leader = project.row("forecast_leaderboard", dataset="consensus", model="m")
    assert leader.benchmark_model == "revised"
    assert [leader.benchmark_error, leader.error_on_benchmark_rows] == pytest.approx([5 / 130, 2 / 130])


def test_an_actual_published_out_of_order_is_not_history_until_then(project):
    assert by_horizon(project, "overdue", "mean") == {1: 20}


def test_a_filled_zero_is_not_known_before_earlier_actuals(project):
    assert by_horizon(project, "late_zero", "mean") == {3: 10}


def test_a_total_is_not_known_before_its_period_ends(project):
    row = project.row("forecast_errors", dataset="events", model="m")
    assert (row.horizon, row.actual) == (1, 5)


def test_a_row_dated_in_the_future_does_not_finish_a_month(project):
    assert audit(project, "stray") == {"scored": 1, "pending": 1}


def test_trading_days_run_on_over_the_weekend(project):
    coming = project.table("forecast_next", dataset="weekdays").sort_values("horizon")
    assert coming.period.tolist() == list(pd.bdate_range("2024-02-12", periods=5))
    assert coming.predicted.tolist() == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(("name", "values"), [("twice_a_day", [10] * 4), ("passes", [10] * 5)])
def test_rows_of_one_period_merge(project, name, values):
    assert project.table("forecast_actuals", dataset=name).sort_values("period").actual.tolist() == values


def test_benchmarks_are_matched_by_time_where_they_can_be_and_meet_each_other(project):
    rows = project.table("forecast_comparisons", dataset="part_dated", reference_model="street").set_index("model")
    assert (rows.reference_error["m"], rows.reference_error["a_rival"]) == (5, 0)


def test_months_are_folds_and_an_unfinished_one_is_not(project):
    assert folds(project, "months") == ["01-01 01-31 02-01 02-29", "01-01 02-29 03-01 03-31"]
    assert folds(project, "cut_short") == ["01-01 01-31 02-01 02-29"]


def test_spans_for_step_gap_and_window(project):
    assert folds(project, "sliding") == [
        "01-01 01-28 02-01 02-14",
        "01-27 02-26 03-01 03-14",
        "02-29 03-28 04-01 04-14",
    ]
    rows = project.table("forecast_errors", dataset="sliding", model="mean", fold=2)
    assert set(rows.predicted) == {np.mean(range(26, 57))}
    assert rows.horizon.min() == 4


def test_at_most_twenty_folds_by_default(project):
    assert len(folds(project, "defaults")) == 20


def test_observed_series_can_share_folds(project):
    assert folds(project, "shared_dates") == ["01-01 01-04 01-05 01-08", "01-01 01-08 01-09 01-12"]
    rows = project.table("forecast_errors", dataset="shared_dates", model="naive", series_id="odd")
    assert dict(zip(rows.actual, rows.predicted, strict=True)) == {9: 7, 11: 7}


@pytest.mark.parametrize(("name", "hours"), [("sparse", {"a": 40, "b": 16}), ("sparse_through", {"a": 72, "b": 48})])
def test_zeros_fill_from_a_series_first_day(project, name, hours):
    actuals = project.table("forecast_actuals", dataset=name).groupby("series_id").actual
    assert dict(actuals.size()) == hours
    assert dict(actuals.sum()) == {"a": 3, "b": 1}


def test_score_where_leaves_history_alone(project):
    assert by_horizon(project, "lag_two", "mean") == {2: np.mean(range(50))}
    assert audit(project, "lag_two") == {"scored": 1, "excluded": 5, "pending": 3}
    assert set(project.table("forecast_errors", dataset="one_series").series_id) == {"s3"}


@pytest.mark.parametrize("number", range(len(LEAK_CUTOFFS)))
def test_no_actual_after_a_cutoff_changes_a_baseline_or_a_scale(project, number):
    def known(name):
        rows = project.table("forecast_errors", dataset=name).set_index(["cutoff", "model", "series_id", "period"])
        return rows.sort_index()[["predicted", "last_known", "scale_abs", "scale_squared"]]

    before, after, cutoff = known("leak"), known(f"leak_{number}"), LEAK_CUTOFFS[number]
    assert len(before.loc[cutoff]) > 100
    pd.testing.assert_frame_equal(before.loc[:cutoff], after.loc[:cutoff], rtol=1e-12)
    assert not before.equals(after)
