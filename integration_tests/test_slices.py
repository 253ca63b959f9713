"""Roll-ups, weights, counts, drift, quantiles, and the ways to extend and check the scores."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support.datasets import audit, daily, dataset, day, days, long_frame

RANDOM = np.random.default_rng(8)
MONTHS = pd.date_range("2023-01-01", periods=12, freq="MS")
RATES = [0, 0.05, 0.7, 1, 2.5, 30, 4000]
MIXED = long_frame({key: RANDOM.normal(level, 5, 20) for key, level in {"a": -3, "b": 40, "c": 900}.items()})
MIXED_PREDICTIONS = MIXED[MIXED.ds >= day(10)].assign(yhat=lambda rows: rows.y + RANDOM.normal(1, 3, len(rows)))

CUSTOM_METRIC = """{% macro default__forecast_custom_metrics() %}
{{ return({'stockout_cost': {
    'loss': 'case when {error} < 0 then -3 * {error} else {error} end',
    'min': 0, 'description': 'Shortfalls cost triple.'}}) }}
{% endmacro %}"""
PAIRS = """select g, cast(a as integer) as a, cast(p as double) as p, 4 as s from (values
    ('x', 100000, '50000'), ('x', 100000, 'NaN'), ('x', null, '1'),
    ('y', 0, '10'), ('y', 100, '50'), ('z', 0, '0')) as t (g, a, p)"""
OWN_MODELS = {
    "by_hand": """select g, {{ forecast_eval.wape('a', 'p') }} as wape, {{ forecast_eval.rmse('a', 'p') }} as rmse,
        {{ forecast_eval.smape('a', 'p') }} as smape, {{ forecast_eval.mase('a', 'p', 's') }} as mase,
        {{ forecast_eval.metric_aggregate('stockout_cost', 'a', 'p') }} as stockout_cost
        from {{ source('raw', 'pairs') }} group by g""",
    "at_once": """{{ forecast_eval.score(
        source('raw', 'pairs'), group_by=['g'], actual='a', predicted='p', scale_abs='s', scale_squared='s * s') }}""",
}
OWN_TESTS = """models:
  - name: at_once
    columns:
      - name: smape
        data_tests:
          - forecast_eval.is_finite
          - forecast_eval.within_range: {arguments: {metric: smape}}
"""


def rollup_datasets(project):
    monthly = pd.DataFrame({"ds": MONTHS, "y": np.arange(10.0, 130, 10)})
    quarterly = {"frequency": "month", "rollups": {"quarterly": {"frequency": "quarter"}}, "baselines": ["naive"]}
    # Three snapshots of the fourth quarter; the last of them no longer covers October.
    snapshots = pd.DataFrame(
        [
            (month, made, value)
            for made, value in {"2023-09-15": 100, "2023-10-15": 120, "2023-11-15": 0}.items()
            for month in MONTHS[9:]
        ],
        columns=["ds", "made_at", "yhat"],
    )
    hourly = pd.DataFrame({"ds": pd.date_range("2024-01-01", "2024-01-04 11:00", freq="h"), "y": 2})
    hours = dataset(
        project, "hours", hourly, hourly.assign(yhat=3), frequency="hour", rollups={"daily": {"frequency": "day"}}
    )
    return {
        "snapshots": dataset(project, "snapshots", monthly, snapshots, **quarterly),
        "lag_one": dataset(project, "lag_one", monthly, monthly[4:].assign(yhat=monthly.y + 1), **quarterly),
        "hours": hours,
        "opening_hours": hours | {"score_where": "extract(hour from period) between 8 and 11"},
    }


def quantile_datasets(project):
    actuals = pd.DataFrame({"ds": days(4), "y": [0, 2, 10, 20]})
    wide = pd.DataFrame({"ds": days(2, day(2)), "ETS": [9, 15], "ETS-lo-80": [6, 12], "ETS-hi-80": [12, 18]})
    long = pd.DataFrame(
        [
            (day(2), 0.1, 6),
            (day(2), 0.5, 9),
            (day(2), 0.9, 12),
            (day(3), 0.1, 12),
            (day(3), 0.5, 19),
            (day(3), 0.9, 18),
        ],
        columns=["ds", "level", "yhat"],
    )
    columns = {"name": None, "value": None, "model_columns": ["ETS"], "intervals": [80]}
    return {
        "wide": dataset(project, "wide", actuals, wide, prediction_keys=columns, season_length=1),
        "long": dataset(project, "long", actuals, long, prediction_keys={"quantile_level": "level"}),
    }


@pytest.fixture(scope="module", autouse=True)
def build(project):
    priced = pd.DataFrame({"ds": days(3), "y": [10, 20, None], "price": [1, 5, None]})
    datasets = {
        "weighted": dataset(
            project,
            "weighted",
            priced,
            priced.assign(yhat=[12, 17, 1]),
            actual_keys={"weight": "price", "missing": "zero"},
            complete_through="2024-01-03",
            metric="weighted_wape",
        ),
        "counts": daily(project, "counts", [3] * len(RATES), RATES, counts=True),
        "tolerant": daily(
            project, "tolerant", [100, 100, 0, 0], [110, 89, 2, 3], tolerance={"relative": 0.1, "absolute": 2}
        ),
        "drifting": daily(
            project, "drifting", [10] * 10, [11, 9] * 3 + [14, 14, 14, 8], monitor_window=4, metric="mae"
        ),
        "custom": daily(project, "custom", [10, 10], [8, 11], metric="stockout_cost"),
        "mixed": dataset(project, "mixed", MIXED, MIXED_PREDICTIONS),
    }
    project.load("pairs", PAIRS)
    project.write("macros/metrics.sql", CUSTOM_METRIC)
    project.write("models/own.yml", OWN_TESTS)
    for name, sql in OWN_MODELS.items():
        project.write(f"models/{name}.sql", "{{ config(materialized='table') }}" + sql)
    project.configure(forecast_datasets=datasets | rollup_datasets(project) | quantile_datasets(project))
    project.dbt("build", "--warn-error")


def leader(project, name):
    return project.row("forecast_leaderboard", dataset=name, model="m")


def test_snapshots_are_never_summed_together(project):
    row = project.row("forecast_scores_by_rollup", dataset="snapshots", model="m")
    assert (row.n, row.mae, row.sum_actual) == (2, 30, 660)
    assert row.baseline_error == pytest.approx((330 - 240 + 330 - 270) / 660)
    assert pd.isna(row.mase)


def test_a_constant_horizon_sums_across_cutoffs_and_so_does_its_baseline(project):
    row = project.row("forecast_scores_by_rollup", dataset="lag_one", model="m")
    assert (row.n, row.mae) == (2, 3)
    assert row.skill == pytest.approx(1 - 3 / 30)


@pytest.mark.parametrize(("name", "whole_days", "hours"), [("hours", 3, 24), ("opening_hours", 4, 4)])
def test_an_unfinished_day_is_not_scored_as_a_day(project, name, whole_days, hours):
    row = project.row("forecast_scores_by_rollup", dataset=name, model="m")
    assert (row.n, row.mae) == (whole_days, hours)


def test_weights_and_the_mean_weight_for_a_filled_zero(project):
    row = leader(project, "weighted")
    assert row.prediction_error == pytest.approx((2 * 1 + 3 * 5 + 1 * 3) / (10 * 1 + 20 * 5))
    assert [row.weighted_mae, row.wape] == pytest.approx([20 / 9, 6 / 30])
    assert pd.isna(leader(project, "custom").weighted_mae)


def test_poisson_wape_is_the_expected_absolute_deviation(project):
    counts = np.arange(10_000)
    expected = sum((stats.poisson.pmf(counts, rate) * np.abs(counts - rate)).sum() for rate in RATES)
    assert leader(project, "counts").poisson_wape == pytest.approx(expected / (3 * len(RATES)), rel=1e-9)


def test_within_tolerance_allows_the_larger_of_the_two(project):
    assert leader(project, "tolerant").within_tolerance == 0.5


def test_the_monitor_sets_recent_error_against_earlier(project):
    row = project.row("forecast_monitor", dataset="drifting", model="m")
    assert (row.window_start, row.recent_error, row.earlier_error, row.error_ratio) == (day(6), 3.5, 1, 3.5)
    assert row.tracking_signal == pytest.approx(10 / 3.5)


def test_statsforecast_interval_columns(project):
    interval = project.row("forecast_intervals", dataset="wide")
    assert [interval.interval_level, interval.coverage, interval.width] == pytest.approx([0.8, 0.5, 6])
    assert [interval.winkler_score, interval.msis] == pytest.approx([(6 + 26) / 2, (6 / 2 + 26 / 5) / 2])
    upper = project.row("forecast_calibration", dataset="wide", quantile_level=0.9)
    assert [upper.pinball_loss, upper.observed_share] == pytest.approx([(0.2 + 1.8) / 2, 0.5])
    assert audit(project, "wide") == {"scored": 2}


def test_long_quantiles_give_a_point_and_crossings_are_counted(project):
    assert leader(project, "long").mae == 1
    losses = [0.4, 0.5, 0.2, 0.8, 0.5, 1.8]
    row = project.row("forecast_quantile_scores", dataset="long")
    assert [row.wis, row.wql] == pytest.approx([2 * np.mean(losses), 2 * np.mean(losses) / 15])
    assert audit(project, "long") == {"scored": 3, "crossed_quantiles": 3}


def test_published_sums_reaggregate_to_the_pooled_scores(project):
    actual, error = MIXED_PREDICTIONS.y, MIXED_PREDICTIONS.yhat - MIXED_PREDICTIONS.y
    expected = [
        error.abs().sum() / actual.abs().sum(),
        np.sqrt((error**2).mean()),
        actual.std(ddof=0),
        error.std(ddof=0),
    ]
    pooled = project.row("forecast_scores", dataset="mixed", model="m", averaging="pooled")
    assert [pooled.wape, pooled.rmse, pooled.actual_std, pooled.error_std] == pytest.approx(expected)
    for table in ("series", "period", "fold", "horizon"):
        row = project.query(f"""select sum(sum_abs_error) / sum(sum_abs_actual), sqrt(sum(sum_squared_error) / sum(n))
            from forecast_scores_by_{table} where dataset = 'mixed' and model = 'm'""")
        assert row.iloc[0].tolist() == pytest.approx(expected[:2])


def test_one_macro_adds_a_metric_everywhere(project):
    assert leader(project, "custom").prediction_error == 3.5
    assert project.row("forecast_scores_by_horizon", dataset="custom", model="m").stockout_cost == 3.5
    assert project.row("forecast_scores_by_rollup", dataset="hours", model="m").stockout_cost == 24


@pytest.mark.parametrize("table", OWN_MODELS)
def test_the_public_macros(project, table):
    rows = project.table(table).sort_values("g")
    expected = {
        "wape": [0.5, 0.6, np.nan],
        "rmse": [50_000, np.sqrt(1300), 0],
        "smape": [2 / 3, 4 / 3, 0],
        "mase": [12_500, 7.5, 0],
        "stockout_cost": [150_000, 80, 0],
    }
    for metric, values in expected.items():
        assert rows[metric].tolist() == pytest.approx(values, nan_ok=True), metric


def test_each_data_test_fails_on_corrupted_tables(project):
    """This spoils the module's tables, so it stands last."""
    for change in [
        "update forecast_scores_by_series set mae = -1 where dataset = 'mixed' and model = 'm' and series_id = 'a'",
        "update forecast_scores_by_horizon set rmse = 'NaN' where dataset = 'mixed' and model = 'm'",
        "update forecast_scores_by_fold set wape = null where dataset = 'mixed' and model = 'm' and fold = 1",
        "update forecast_scores_by_period set sum_abs_actual = 0 where dataset = 'custom' and model = 'm' and mae = 1",
        "update forecast_leaderboard set smape = 'Infinity' where dataset = 'mixed' and model = 'm'",
        "insert into forecast_series select * from forecast_series where dataset = 'custom'",
        "update forecast_input_audit set n_rows = n_rows + 1 where dataset = 'mixed'",
        "update forecast_scores set n = n - 1 where dataset = 'custom' and model = 'm'",
        "update forecast_input_audit set status = 'no_actual' where dataset = 'custom' and status = 'scored'",
        """update int_forecast_prediction_profile set n_scored = 0
        where dataset_key in (select dataset_key from stg_forecast_settings where dataset = 'custom')""",
        "update at_once set smape = case g when 'x' then 2.5 when 'y' then cast('NaN' as double) end",
    ]:
        project.query(change)
    output = project.dbt("test", succeeds=False)
    for line in [
        "FAIL 5 forecast_metrics_are_sound",
        "FAIL 1 forecast_grains_are_unique",
        "FAIL 3 forecast_audit_adds_up",
        "WARN 2 forecast_predictions_have_actuals",
        "forecast_eval (warn): custom: 2 rows of raw.custom_predictions are not scored, as their actual is due",
        "forecast_eval (warn): custom: `m` has no prediction that is scored or pending.",
        "FAIL 1 forecast_eval_is_finite_at_once_smape",
        "FAIL 2 forecast_eval_within_range_at_once_smape",
    ]:
        assert line in output
