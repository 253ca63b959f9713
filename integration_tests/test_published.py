"""Published results come out on real data. ../shared/data/README.md names each source."""

import numpy as np
import pandas as pd
import pytest
from support.project import SHARED_DATA, needs_shared_data
from support.published import published, published_datasets
from support.simulation import cosine_test

pytestmark = needs_shared_data


@pytest.fixture(scope="module", autouse=True)
def build(project):
    project.configure(forecast_datasets=published_datasets(project))
    project.dbt("build", "--warn-error")


def score(project, dataset, model, averaging):
    return project.row("forecast_scores", dataset=dataset, model=model, averaging=averaging)


def test_m4_hourly_submissions_and_baselines(project):
    figures = published("m4_hourly").pivot(index="model", columns="metric", values="value")
    for model, name in [
        *zip(figures.index, figures.index, strict=True),
        ("naive", "Naive"),
        ("seasonal_naive", "sNaive"),
    ]:
        row = score(project, "m4", model, "series")
        assert [row.smape * 100, row.mase] == pytest.approx(figures.loc[name, ["sMAPE", "MASE"]].tolist(), abs=6e-4)
    assert project.row("forecast_intervals", dataset="m4").msis == pytest.approx(figures.MSIS["Naive"], abs=6e-4)


def test_m4_hourly_as_a_backtest_from_each_series_end(project):
    row = score(project, "m4_backtest", "seasonal_naive", "series")
    assert row.smape == pytest.approx(0.13912, abs=6e-6)
    assert row.mase == pytest.approx(1.193, abs=6e-4)


def test_carparts(project):
    names = {"MAE": "mae", "MASE": "mase", "MAPE": "mape_stable", "RMSE": "rmse", "ND": "wape"}
    for figure in published("carparts").itertuples():
        row = score(project, "carparts", figure.model.lower(), "pooled")
        assert row[names[figure.metric.split("[")[0]]] == pytest.approx(figure.value, rel=1e-6), figure


def test_a_forecast_of_zeros_on_carparts_is_not_better(project):
    row = project.row("forecast_leaderboard", dataset="carparts", model="nothing")
    assert (row.baseline_model, row.verdict) == ("zero", "no_clear_difference")


def test_fpp3_beer_and_goog(project):
    names = {"RMSE": "rmse", "MAE": "mae", "MAPE": "mape_stable", "MASE": "mase"}
    for figure in published("fpp3").query("not (model == 'Drift CV' and metric == 'MASE')").itertuples():
        dataset, model = ("goog_cv", "drift") if figure.model == "Drift CV" else (figure.series_id, figure.model)
        row = score(project, dataset, model.lower().replace(" ", "_"), "pooled")
        value = row[names[figure.metric]] * (100 if figure.metric == "MAPE" else 1)
        assert value == pytest.approx(figure.value, abs=0.0051), figure


def test_covid_hub_wis_and_coverage(project):
    for figure in published("covid_hub").itertuples():
        keys = {"dataset": f"covid_{figure.target_type}", "model": figure.model}
        if figure.metric == "wis":
            value = project.row("forecast_quantile_scores", **keys).wis
        elif figure.metric == "ae_median":
            value = project.row("forecast_scores", averaging="pooled", **keys).mae
        else:
            value = project.row("forecast_intervals", interval_level=int(figure.metric[-2:]) / 100, **keys).coverage
        assert value == pytest.approx(figure.value, rel=1e-6), figure


def test_forecasting_only_deaths_wins_no_rank(project):
    rows = project.table("forecast_leaderboard", dataset="covid", role="model").set_index("model")
    assert rows.prediction_error.idxmin() == "UMass-MechBayes"
    assert rows["rank"]["UMass-MechBayes"] > rows["rank"]["EuroCOVIDhub-ensemble"]
    relative = project.table("forecast_quantile_scores", dataset="covid").set_index("model").relative_wis
    assert relative.idxmin() == "EuroCOVIDhub-ensemble"


def test_the_statistic_on_real_errors_is_that_of_scipy(project):
    rows = project.table("forecast_errors", dataset="dm_test", role="model").query("model != 'champion'")
    losses = rows.pivot(index="period", columns="model", values="error").abs()
    row = project.row("forecast_comparisons", dataset="dm_test", model="ets", reference_role="model")
    expected = cosine_test(losses.ets - losses[row.reference_model])
    assert [row.test_statistic, row.p_value] == pytest.approx(expected, abs=1e-7)


@pytest.fixture(scope="module")
def calls():
    """Half-hourly calls, with each month predicted by the last week before it."""
    rows = pd.read_parquet(SHARED_DATA / "calls" / "calls_6min.parquet")
    actual = rows.set_index("ts").calls.resample("30min").sum()
    months = []
    for month in range(2, 13):
        test, history = actual[actual.index.month == month], actual[actual.index.month < month]
        frame = pd.DataFrame({"actual": test, "predicted": np.resize(history.iloc[-336:], len(test))})
        months.append(frame.assign(fold=month - 1, scale=history.diff(336).abs().mean()))
    return pd.concat(months)


def wape(rows):
    return (rows.predicted - rows.actual).abs().sum() / rows.actual.abs().sum()


def test_calls_month_by_month_match_pandas(project, calls):
    folds = project.table("forecast_scores_by_fold", dataset="calls", model="seasonal_naive").sort_values("fold")
    error = (calls.predicted - calls.actual).abs()
    assert folds.mae.tolist() == pytest.approx(error.groupby(calls.fold).mean().tolist())
    assert folds.mase.tolist() == pytest.approx((error / calls.scale).groupby(calls.fold).mean().tolist())
    leader = project.row("forecast_leaderboard", dataset="calls", model="seasonal_naive")
    assert leader.prediction_error == pytest.approx(error.groupby(calls.fold).mean().mean())


@pytest.mark.parametrize(("rollup", "frequency", "size"), [("daily", "D", 48), ("weekly", "W-SUN", 336)])
def test_calls_rolled_up_match_pandas(project, calls, rollup, frequency, size):
    groups = calls.groupby(["fold", calls.index.to_period(frequency)])
    sums = groups[["actual", "predicted"]].sum()[groups.size() == size]
    row = project.row("forecast_scores_by_rollup", dataset="calls", model="seasonal_naive", rollup_name=rollup)
    assert [row.n, row.wape] == pytest.approx([len(sums), wape(sums)])


def test_carparts_segments_and_rollups_match_pandas(project):
    rows = pd.read_parquet(SHARED_DATA / "carparts" / "actuals.parquet").dropna().sort_values("ds")
    sizes = rows[rows.y != 0].groupby("series_id").y
    is_rare = rows.groupby("series_id").size() / sizes.size() >= 1.32
    is_uneven = sizes.var(ddof=0) / sizes.mean() ** 2 >= 0.49
    classes = pd.Series(
        np.array(["smooth", "erratic", "intermittent", "lumpy"])[2 * is_rare + is_uneven], is_rare.index
    )
    test = rows[rows.split == "test"].rename(columns={"y": "actual"})
    test = test.assign(
        predicted=test.series_id.map(rows[rows.split == "train"].groupby("series_id").y.last()),
        demand_class=test.series_id.map(classes),
        family=test.series_id.str[-1],
    )

    for segment in ("demand_class", "family"):
        found = project.table("forecast_scores_by_segment", dataset="carparts", model="naive", segment=segment)
        expected = {value: wape(group) for value, group in test.groupby(segment)}
        assert dict(zip(found.segment_value, found.wape, strict=True)) == pytest.approx(expected)
    for rollup, keys in {"family": ["family", "ds"], "total": ["ds"]}.items():
        row = project.row("forecast_scores_by_rollup", dataset="carparts", model="naive", rollup_name=rollup)
        assert row.wape == pytest.approx(wape(test.groupby(keys)[["actual", "predicted"]].sum()))
