"""Inputs that fool other tools give the right value."""

import numpy as np
import pandas as pd
import pytest
from support.datasets import audit, day
from support.traps import AWKWARD_NAMES, CLOCK_WEEKS, LARGE_ACTUALS, LARGE_PREDICTIONS, SPELLINGS, trap_datasets


@pytest.fixture(scope="module", autouse=True)
def build(project):
    project.configure(forecast_datasets=trap_datasets(project))
    project.dbt("build", "--warn-error")


def pooled(project, dataset, model="m"):
    return project.row("forecast_scores", dataset=dataset, model=model, averaging="pooled")


@pytest.mark.parametrize(
    ("dataset", "expected"),
    [
        ("missing_prediction", {"mae": 50, "wape": 0.5, "n": 1}),
        ("not_finite", {"mae": 50, "wape": 0.5, "n": 1}),
        ("zero_actual", {"mape_stable": 0.5, "wape": 0.6}),
        ("perfect_zero", {"smape": 1 / 3}),
        ("all_zeros", {"wape": np.nan, "mape_stable": np.nan, "bias_ratio": np.nan, "mae": 2}),
        ("flat_history", {"mase": np.nan, "rmsse": np.nan, "mae": 1}),
        ("flat_actuals", {"r2": np.nan, "actual_std": 0, "error_std": 0}),
        ("negative_actuals", {"wape": 0.1, "bias_ratio": 1.1}),
        ("integers", {"rmse": 50_000, "wape": 0.5}),
        ("month_ends", {"n": 1, "mae": 1}),
        ("week_labels", {"n": 4, "mae": 1}),
        ("fiscal_quarters", {"n": 3, "wape": 0.1}),
        ("unfinished_month", {"n": 1, "mae": 1}),
    ],
)
def test_metrics_are_right_and_undefined_ones_are_null(project, dataset, expected):
    assert dict(pooled(project, dataset)[list(expected)]) == pytest.approx(expected, nan_ok=True, abs=0, rel=1e-12)


@pytest.mark.parametrize(
    ("dataset", "input", "expected"),
    [
        ("missing_prediction", "predictions", {"scored": 1, "missing_value": 1}),
        ("not_finite", "predictions", {"scored": 1, "missing_value": 2}),
        ("fiscal_quarters", "predictions", {"scored": 3, "pending": 1}),
        ("unfinished_month", "predictions", {"scored": 1, "pending": 1}),
        ("unfinished_month", "actuals", {"used": 60, "pending": 14}),
        ("repeated", "predictions", {"scored": 6, "superseded": 6}),
        ("as_loaded", "actuals", {"used": 20, "missing_value": 2}),
    ],
)
def test_no_row_vanishes(project, dataset, input, expected):
    assert audit(project, dataset, input) == expected


def test_a_series_of_zeros_is_counted_as_undefined(project):
    row = project.row("forecast_leaderboard", dataset="all_zeros", model="m")
    assert row.n_series_undefined == 1
    assert pd.isna(row["rank"])


@pytest.mark.parametrize(
    ("table", "keys", "rows"),
    [
        ("forecast_scores", {"averaging": "pooled"}, slice(None)),
        ("forecast_scores_by_horizon", {"horizon": 1}, slice(None)),
        ("forecast_scores_by_series", {"series_id": "b"}, slice(20, None)),
    ],
)
def test_spreads_keep_their_digits_at_a_large_level(project, table, keys, rows):
    actual, error = LARGE_ACTUALS[rows] - 1e12, (LARGE_PREDICTIONS - LARGE_ACTUALS)[rows]
    row = project.row(table, dataset="large_level", model="m", **keys)
    expected = [actual.std(), error.std(), 1 - (error**2).mean() / actual.var()]
    assert [row.actual_std, row.error_std, row.r2] == pytest.approx(expected, rel=1e-7)
    assert project.row(table, dataset="large_level", model="zero", **keys).error_std == pytest.approx(
        actual.std(), rel=1e-7
    )


def test_seasons_and_scales_follow_the_calendar_across_gaps(project):
    rows = project.table("forecast_errors", dataset="gaps", model="seasonal_naive")
    # Day 17 would repeat day 10, and then day 3; both are absent.
    assert dict(zip(rows.period, rows.predicted, strict=True)) == {day(15): 8}
    assert pooled(project, "gaps").mase == pytest.approx(1 / 7)


@pytest.mark.parametrize("dataset", ["shuffled", "repeated", "as_loaded"])
def test_a_table_as_loaded_scores_like_a_clean_one(project, dataset):
    def errors(name):
        rows = project.table("forecast_errors", dataset=name).drop(columns=["dataset", "dataset_series_id"])
        return rows.sort_values(["model", "series_id", "period"], ignore_index=True)

    assert pooled(project, "clean").wape == pytest.approx(0.25)
    pd.testing.assert_frame_equal(errors(dataset), errors("clean"))


@pytest.mark.parametrize("form", ["summed", "counted"])
@pytest.mark.parametrize(("season", "periods", "extra_tickets"), [("spring", 668, -8), ("autumn", 672, 8)])
def test_a_clock_change_loses_no_ticket_and_shifts_no_season(project, season, periods, extra_tickets, form):
    name = f"{season}_{form}"
    week = pd.Timestamp(CLOCK_WEEKS[season]) + pd.Timedelta(weeks=1)
    actuals = project.table("forecast_actuals", dataset=name)
    assert actuals.period.between(week, week + pd.Timedelta(weeks=1), inclusive="left").sum() == periods
    assert actuals.actual.sum() == 21 * 4 * sum(range(1, 25)) + (0 if name == "autumn_counted" else extra_tickets)

    errors = project.table("forecast_errors", dataset=name, model="seasonal_naive")
    missed = errors[errors.error != 0].period
    assert set(zip(missed.dt.day_name(), missed.dt.hour, strict=True)) == (
        {("Sunday", 1)} if name == "autumn_summed" else set()
    )
    assert errors.period.nunique() == periods + 672
    if form == "counted":
        assert pooled(project, name).mae == 0


def test_every_spelling_of_a_date_that_reads_one_way(project):
    actuals = project.table("forecast_actuals", dataset="spellings").sort_values("actual")
    assert actuals.period.dt.strftime("%Y-%m-%d").tolist() == list(SPELLINGS.values())


def test_awkward_names_stay_text_and_stay_apart(project):
    name = "O'Neil's <names>"
    expected = {"((null))" if text == "(null)" else text or "(null)" for text in AWKWARD_NAMES}
    errors = project.table("forecast_errors", dataset=name, role="model")
    assert set(errors.model) == set(errors.series_id) == expected
    assert (errors.model == errors.series_id).all()
    assert set(project.table("forecast_scores_by_segment", dataset=name).segment_value) == expected
    assert set(project.table("forecast_series", dataset=name).id.dropna()) == set(AWKWARD_NAMES) - {None}
    assert project.row("forecast_leaderboard", dataset="awkward_pairs", model="m").n_series == 5


def test_skipping_hard_series_wins_no_rank(project):
    rows = project.table("forecast_leaderboard", dataset="unequal_coverage").set_index("model")
    assert rows.prediction_error["picky"] < rows.prediction_error["everything"]
    assert rows["rank"]["picky"] > rows["rank"]["everything"]
    assert rows.coverage["picky"] == 0.5


def test_a_short_series_sits_out_visibly(project):
    series = project.table("forecast_series", dataset="short_series")
    assert dict(zip(series.series_id, series.n_folds, strict=True)) == {"long": 1, "short": 0}
    assert project.row("forecast_scores_by_series", dataset="short_series", model="seasonal_naive").mae == 7
