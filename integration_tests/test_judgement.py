"""Comparisons, verdicts, ranks, champions and next predictions."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support.datasets import daily, dataset, day, days, long_frame, predicted
from support.outliers import without_outliers
from support.simulation import cosine_test

RANDOM = np.random.default_rng(21)
PANEL = long_frame({f"s{i}": RANDOM.gamma(20, 5 * 3**i, 40) for i in range(3)})
TESTED = PANEL[PANEL.ds >= day(15)]
# `patchy` skips some rows, so every comparison with it is on shared ones.
GUESSES = pd.concat(
    [
        TESTED.assign(model="sharp", yhat=TESTED.y * RANDOM.normal(1, 0.02, len(TESTED))),
        TESTED.assign(model="patchy", yhat=TESTED.y * RANDOM.normal(1.1, 0.1, len(TESTED))).iloc[2:],
    ]
)
JUDGED = [("wape", "series"), ("rmse", "series"), ("mae", "folds"), ("r2", "pooled"), ("bias_ratio", "pooled")]
FORMULAS = {
    "mae": lambda actual, error: error.abs().mean(),
    "wape": lambda actual, error: error.abs().sum() / actual.abs().sum(),
    "rmse": lambda actual, error: np.sqrt((error**2).mean()),
    "r2": lambda actual, error: 1 - (error**2).mean() / actual.var(ddof=0),
    "bias_ratio": lambda actual, error: 1 + error.sum() / actual.abs().sum(),
}

WIDE = long_frame({f"s{i}": RANDOM.normal(100, 10, 4) for i in range(40)})
WIDE_LAST = WIDE[WIDE.ds == day(3)].assign(yhat=lambda rows: rows.y + RANDOM.normal(0, 3, len(rows)))
EQUALS = long_frame({f"s{i}": RANDOM.normal(100, 20, 30) for i in range(60)})


def champion_datasets(project):
    # `early` is exact until day 14 and then far off; `late` is always off by 1.
    actuals = pd.DataFrame({"ds": days(30), "y": RANDOM.normal(100, 20, 30)})
    rows = pd.concat([actuals[5:], pd.DataFrame({"ds": [day(30)], "y": [50.0]})])
    switching = pd.concat(
        [
            rows.assign(model="early", yhat=rows.y + np.where(rows.ds < day(15), 0, 7)),
            rows.assign(model="late", yhat=rows.y + 1),
        ]
    )
    tested = EQUALS[EQUALS.ds >= day(5)]
    equals = pd.concat(
        [tested.assign(model=f"m{i}", yhat=tested.y + RANDOM.normal(0, 2, len(tested))) for i in range(4)]
    )
    weekly = long_frame({"weekly": np.tile(np.arange(7.0), 6), "rising": np.arange(42.0) * 2})
    datasets = {
        "switching": dataset(project, "switching", actuals, switching, metric="mae"),
        "equals": dataset(project, "equals", EQUALS, equals, metric="mae"),
        "plain": dataset(project, "plain", pd.concat([weekly, pd.DataFrame({"id": ["new"], "ds": day(41), "y": 3})])),
        "named": dataset(project, "named", actuals, switching.replace({"model": {"late": "champion"}})),
    }
    # Day 2 shows that `a` is the worse model, but is published only after day 5's actual.
    overdue = actuals[:9].assign(known=[day(number + 1) for number in range(9)])
    overdue.loc[2, "known"] = day(6) + pd.Timedelta(hours=1)
    tested = overdue[1:]
    guesses = [tested.assign(model="a", yhat=tested.y + np.where(tested.ds == day(2), 90, 1))]
    guesses.append(tested.assign(model="b", yhat=tested.y + 2))
    datasets["overdue"] = dataset(
        project, "overdue", overdue, pd.concat(guesses), metric="mae", baselines=[], actual_keys={"known_at": "known"}
    )
    street = pd.DataFrame({"ds": [day(30)], "yhat": [48]})
    datasets["switching"]["predictions"].append(predicted(project, "street", street, role="benchmark", name="street"))
    return datasets


def with_errors(actuals, **errors):
    """Predictions by each model from day 2 on, which are off by its `errors`: a number, or one for each actual."""
    rows = pd.concat(actuals.assign(model=model, yhat=actuals.y + error) for model, error in errors.items())
    return rows[rows.ds >= day(2)].dropna()


NOISY = long_frame({f"s{i}": RANDOM.normal(100, 10 + i, 40) for i in range(8)}).reset_index(drop=True)
SPARSE = long_frame({f"s{i}": RANDOM.poisson(0.3, 70) for i in range(30)})
SPIKY = np.where(np.arange(30) == 25, 500, 10 + np.arange(30) % 3)
AGES = (NOISY.ds - day(0)).dt.days


def choice_datasets(project):
    def models(name, actuals, predictions, **settings):
        return dataset(project, name, actuals, predictions, **{"metric": "mae", "baselines": []} | settings)

    # `special` is the better on s0 throughout, and on s1 by one lucky day.
    special = np.select([NOISY.id == "s0", NOISY.id == "s1"], [1, np.where(AGES == 38, 0, 5.01)], 9)
    specialists = with_errors(NOISY, general=5, special=special)
    coming = pd.DataFrame(
        {"id": ["s0", "s2", "s2"], "model": ["general", "general", "special"], "ds": day(40), "yhat": 1}
    )
    # Each series in turn favours `special` for six days, and then suffers from it. s7 favours it at the end.
    start = NOISY.id.str[1].astype(int) * 3 + 6
    fickle = np.where((start + 6 > AGES) | (NOISY.id == "s7"), 4, 60)
    fickle = with_errors(NOISY, general=5, special=np.where(start > AGES, 5, fickle))
    datasets = {
        "specialists": models("specialists", NOISY, pd.concat([specialists, coming])),
        "fickle": models("fickle", NOISY, fickle),
        "sparse": dataset(project, "sparse", SPARSE),
        "pinned": dataset(project, "pinned", NOISY, backtest={"test_size": 3}, champion={"candidates": "naive"}),
    }
    backtest = {"folds": 8, "test_size": 1, "outlier_zscore": 3}
    datasets["spiky"] = dataset(
        project, "spiky", long_frame({"s": SPIKY}), season_length=1, backtest=backtest, baselines=["naive"]
    )
    # So many series that only some are followed from review to review. A quarter of them swing, and the others rise.
    crowd = """select s as id, date '2024-01-01' + cast(t as integer) as ds, if(s % 4 = 0, 50 + t % 2, 9 * t) as y
        from range(6000) as series (s), range(24) as days (t)"""
    datasets["crowd"] = dataset(
        project, "crowd", crowd, series=["id"], season_length=2, metric="mae", baselines=["seasonal_naive", "drift"]
    )
    # Series are published 1 to 3 days late. In the second copy, all that is published after day 28 differs.
    published = NOISY.assign(known=NOISY.ds + pd.to_timedelta(NOISY.id.str[1].astype(int) % 3 * 20 + 25, "h"))
    guesses = with_errors(NOISY, a=RANDOM.normal(0, 5, len(NOISY)), b=RANDOM.normal(0, 2 + 6 * (start % 8 > 3)))
    for name, factor in [("past", 1), ("other_future", 3)]:
        actuals = published.assign(y=published.y * np.where(published.known > day(28), factor, 1))
        for suffix, keys in [("", {}), ("_dated", {"known_at": "known"})]:
            datasets[name + suffix] = models(name + suffix, actuals, guesses, actual_keys=keys, baselines=["mean"])
    # `a` is clearly better than `b` on s0, and loses narrowly elsewhere to two models that `b` narrowly beats.
    series = {key: np.where(NOISY.id == key, 1, np.nan) for key in ("s0", "s1", "s2")}
    swing = np.where(AGES % 2, 4, -4)
    errors = {
        "a": np.fmax(series["s0"], series["s1"] * (5.1 + swing)),
        "b": np.fmax(series["s0"] * 3, series["s2"] * (4.9 + swing)),
    }
    others = np.fmax(series["s1"], series["s2"]) * 5
    datasets["tangled"] = models("tangled", NOISY, with_errors(NOISY, **errors, c=others, d=others), champion=False)
    lopsided = with_errors(NOISY, steady=5, mostly=np.where(NOISY.id == "s0", 900, 2 + start / 100))
    datasets["median"] = models("median", NOISY, lopsided, averaging="median", baselines=["naive", "mean"])
    return datasets


@pytest.fixture(scope="module", autouse=True)
def build(project):
    panel = dataset(project, "panel", PANEL, GUESSES, champion=False)
    datasets = {metric: panel | {"metric": metric, "averaging": averaging} for metric, averaging in JUDGED}
    datasets["chosen_judge"] = panel | {"judge_against": "zero"}
    datasets["wide"] = dataset(project, "wide", WIDE, WIDE_LAST, metric="mae", baselines=["naive"])
    datasets["short"] = daily(project, "short", [100, 101] * 4, [120, 121] * 4)
    datasets["few"] = daily(project, "few", [1, 5, 2, 8], [2, 8])
    datasets["surprise"] = daily(project, "surprise", [11, 12, 13, 9, 8, 10, 14], [12, 11, 9, 11, 9, 12, 10])
    consensus = pd.DataFrame({"ds": days(7), "yhat": 10})
    datasets["surprise"]["predictions"].append(
        predicted(project, "consensus", consensus, role="benchmark", name="consensus")
    )
    project.configure(forecast_datasets=datasets | champion_datasets(project) | choice_datasets(project))
    project.dbt("build", "--warn-error")


def shared_rows():
    rows = GUESSES.pivot(index=["id", "ds", "y"], columns="model", values="yhat").dropna().reset_index()
    return rows.assign(sharp=rows.sharp - rows.y, patchy=rows.patchy - rows.y, all=0)


@pytest.mark.parametrize(("metric", "averaging"), JUDGED)
def test_models_are_compared_on_shared_rows(project, metric, averaging):
    rows = shared_rows()
    units = rows.groupby({"series": "id", "folds": "ds", "pooled": "all"}[averaging])
    own, other = (
        np.mean([FORMULAS[metric](unit.y, unit[model]) for _, unit in units]) for model in ("sharp", "patchy")
    )
    perfect = 1 if metric in ("r2", "bias_ratio") else 0
    wins = (rows.sharp.abs() < rows.patchy.abs()).mean()

    row = project.row("forecast_comparisons", dataset=metric, model="sharp", reference_model="patchy")
    assert [row.n, row.prediction_error, row.reference_error, row.win_rate] == pytest.approx(
        [len(rows), own, other, wins]
    )
    assert row.value_added == pytest.approx(abs(other - perfect) - abs(own - perfect))
    assert row.skill == pytest.approx(1 - abs(own - perfect) / abs(other - perfect))
    assert row.verdict == ("not_tested" if metric == "bias_ratio" else "better")

    mirror = project.row("forecast_comparisons", dataset=metric, model="patchy", reference_model="sharp")
    assert [mirror.prediction_error, mirror.win_rate] == pytest.approx([other, 1 - wins])
    assert mirror.verdict == ("not_tested" if metric == "bias_ratio" else "worse")
    at_horizon = project.row("forecast_comparisons_by_horizon", dataset=metric, model="sharp", reference_model="patchy")
    assert (at_horizon.horizon, at_horizon.skill, at_horizon.verdict) == (1, pytest.approx(row.skill), row.verdict)


@pytest.mark.parametrize("metric", ["wape", "rmse"])
def test_the_tested_differences_add_up_to_the_reported_one(project, metric):
    rows = shared_rows()
    power = 1 if metric == "wape" else 2
    rows["difference"] = rows.sharp.abs() ** power - rows.patchy.abs() ** power
    for _, unit in rows.groupby("id"):
        reported = FORMULAS[metric](unit.y, unit.sharp) - FORMULAS[metric](unit.y, unit.patchy)
        rows.loc[unit.index, "weighted"] = unit.difference * reported / unit.difference.sum()
    expected = cosine_test(rows.groupby("ds").weighted.sum())
    row = project.row("forecast_comparisons", dataset=metric, model="sharp", reference_model="patchy")
    assert [row.test_statistic, row.p_value] == pytest.approx(expected, abs=1e-7)
    assert row.test_basis == "cutoffs"


def test_one_cutoff_is_tested_across_series(project):
    naive = WIDE[WIDE.ds == day(2)].y.to_numpy()
    expected = stats.ttest_rel((WIDE_LAST.yhat - WIDE_LAST.y).abs(), (naive - WIDE_LAST.y).abs())
    row = project.row("forecast_leaderboard", dataset="wide", model="m")
    assert row.p_value == pytest.approx(expected.pvalue, rel=1e-4)
    assert (row.verdict, row.test_basis) == ("better_in_window", "series (this window only)")


def test_two_cutoffs_are_too_little_data(project):
    row = project.row("forecast_leaderboard", dataset="few", model="m")
    assert (row.skill, row.verdict, pd.isna(row.p_value)) == (1, "too_little_data", True)


def test_the_toughest_baseline_judges_unless_one_is_named(project):
    baselines = project.table("forecast_leaderboard", dataset="wape", role="baseline").query("coverage >= 0.9")
    toughest = baselines.loc[baselines.prediction_error.idxmin()]
    row = project.row("forecast_leaderboard", dataset="wape", model="sharp")
    assert row["rank"] == 1
    assert row.baseline_model in set(baselines.model[np.isclose(baselines.prediction_error, toughest.prediction_error)])
    assert row.skill == pytest.approx(1 - row.prediction_error / toughest.prediction_error)
    assert project.row("forecast_leaderboard", dataset="chosen_judge", model="sharp").baseline_error == 1


def test_a_short_history_does_not_leave_zero_as_the_only_judge(project):
    row = project.row("forecast_leaderboard", dataset="short", model="m")
    assert row.baseline_error < 0.011
    assert row.verdict == "worse"


def test_with_equal_coverage_rank_follows_error(project):
    rows = project.table("forecast_leaderboard", dataset="wape", coverage=1)
    assert rows.sort_values("rank").model.tolist() == rows.sort_values("prediction_error").model.tolist()


def test_surprise_leaves_ties_out(project):
    row = project.row("forecast_comparisons", dataset="surprise", model="m", reference_model="consensus")
    assert row.n_surprises == 5
    assert [row.surprise_hit_rate, row.surprise_base_rate] == pytest.approx([3 / 5, 3 / 5])
    assert [row.beat_rate_when_above, row.beat_rate_when_below] == pytest.approx([2 / 3, 1 / 2])


def test_the_champion_is_chosen_from_errors_known_at_the_cutoff(project):
    rows = project.table("forecast_errors", dataset="switching", model="champion").sort_values("period")
    # Nothing is known for day 5. Day 15 is the 11th, and weighs 11: early's 7 * 11 is above late's 1 + 2 + ... + 11.
    assert rows.period.iloc[0] == day(6)
    assert rows.error.tolist() == pytest.approx([0] * 9 + [7] + [1] * 14)
    assert project.row("forecast_champions", dataset="switching").model == "late"


def test_an_overdue_actual_does_not_choose_the_champion_before_it_is_out(project):
    rows = project.table("forecast_errors", dataset="overdue", model="champion").sort_values("period")
    assert rows.error.tolist() == pytest.approx([90, 1, 1, 1, 1, 2, 2])


def test_the_champion_among_equal_models_shows_no_skill(project):
    rows = project.table("forecast_comparisons", dataset="equals", model="champion", reference_role="model")
    assert len(rows) == 4
    assert abs(rows.skill.mean()) < 0.04


def test_a_users_own_champion_keeps_its_name(project):
    assert project.row("forecast_leaderboard", dataset="named", model="champion").mae == pytest.approx(1)
    assert project.row("forecast_leaderboard", dataset="named", model="champion (chosen per series)").n == 24


def test_next_has_the_champions_prediction_an_interval_and_the_benchmark(project):
    row = project.row("forecast_next", dataset="switching")
    assert (row.period, row.model, row.predicted, row.benchmark) == (day(30), "late", 51, 48)
    assert row.lower_80 < 51 < row.upper_80


def test_naive_is_judged_on_its_own_predictions_where_it_skips_an_outlier(project):
    kept = [without_outliers(dict(enumerate(SPIKY[:period])), 3, 1) for period in range(22, 30)]
    naive, last_known, weights = [known[max(known)] for known in kept], SPIKY[21:29], np.arange(1, 9)
    expected = weights @ abs(naive - SPIKY[22:]) / (weights @ abs(last_known - SPIKY[22:]))
    assert project.row("forecast_champions", dataset="spiky").loss_relative_to_naive == pytest.approx(expected)


def test_the_interval_is_a_quantile_of_the_scaled_errors_of_all_series(project):
    errors = project.table("forecast_errors", dataset="pinned", model="naive")
    rows = project.table("forecast_next", dataset="pinned")
    assert (len(rows), set(rows.model), set(rows.interval_basis)) == (24, {"naive"}, {"same horizon"})
    series = NOISY.groupby("id").y
    size, scale = series.mean(), series.apply(lambda y: y.diff(7).abs().mean())

    def level(frame):
        return np.sqrt(frame.predicted / frame.series_id.map(size) + 0.05)

    scaled = errors.error.abs() / level(errors) / errors.scale_abs.fillna(errors.series_id.map(series.std(ddof=0)))
    widths = scaled.groupby(errors.horizon).apply(lambda z: np.sort(z)[-(-4 * (len(z) + 1) // 5) - 1])
    expected = rows.horizon.map(widths) * rows.series_id.map(scale) * level(rows)
    assert ((rows.upper_80 - rows.predicted) / expected).between(1, 1.0051).all()
    assert (rows.upper_80 + rows.lower_80).tolist() == pytest.approx((2 * rows.predicted).tolist())


def test_a_series_leaves_the_best_model_only_on_good_evidence(project):
    rows = project.table("forecast_champions", dataset="specialists").set_index("series_id")
    assert dict(rows.model) == {f"s{i}": "general" for i in range(8)} | {"s0": "special"}
    assert set(rows.dataset_best_model) == {"general"}
    # Equal gains weighted 1 to n first pass twice the root of their squares at n = 5.
    errors = project.table("forecast_errors", dataset="specialists", model="champion", series_id="s0")
    assert errors.sort_values("period").error.tolist() == pytest.approx([5] * 4 + [1] * 33)


def test_a_champion_with_no_coming_prediction_has_a_stand_in(project):
    rows = project.table("forecast_next", dataset="specialists")
    assert dict(zip(rows.series_id, rows.model, strict=True)) == {"s0": "general", "s2": "general"}
    assert project.row("forecast_champions", dataset="specialists", series_id="s0").next_model == "general"


def test_no_series_leaves_where_that_has_done_worse(project):
    row = project.row("forecast_champions", dataset="fickle", series_id="s7")
    assert row.model == "general"
    assert "choosing per series has done worse" in row.reason


def test_among_many_series_each_is_still_judged_on_its_whole_record(project):
    rows = project.table("forecast_champions", dataset="crowd")
    swings = rows.series_id.astype(int) % 4 == 0
    assert rows.model.tolist() == np.where(swings, "seasonal_naive", "drift").tolist()
    assert (len(rows), set(rows.n), set(rows.dataset_best_model)) == (6000, {22}, {"drift"})


def test_predicting_nothing_never_wins(project):
    assert project.row("forecast_leaderboard", dataset="sparse", model="zero")["rank"] == 1
    rows = project.table("forecast_next", dataset="sparse")
    assert "zero" not in set(rows.model)
    assert rows.predicted.mean() == pytest.approx(SPARSE.y.mean(), rel=0.1)
    assert rows.lower_80.min() == 0


@pytest.mark.parametrize("suffix", ["", "_dated"])
def test_what_is_published_later_changes_no_champion(project, suffix):
    before, after = (
        project.table("forecast_errors", dataset=name + suffix, model="champion")
        .set_index(["series_id", "cutoff"])
        .sort_index()
        for name in ("past", "other_future")
    )
    is_past = before.index.get_level_values("cutoff") <= day(25)
    assert is_past.sum() > 150
    pd.testing.assert_series_equal(before.predicted[is_past], after.predicted[is_past])
    assert not before.predicted[~is_past].equals(after.predicted[~is_past])


def test_rank_contradicts_no_verdict(project):
    assert project.row("forecast_comparisons", dataset="tangled", model="a", reference_model="b").verdict == "better"
    ranks = project.table("forecast_leaderboard").set_index(["dataset", "model"])["rank"]
    for row in project.query(
        "select * from forecast_comparisons where verdict similar to '(better|worse).*'"
    ).itertuples():
        is_ahead = ranks[row.dataset, row.model] < ranks[row.dataset, row.reference_model]
        assert is_ahead == row.verdict.startswith("better"), row


def test_a_median_is_not_moved_by_one_series(project):
    errors = project.table("forecast_errors", dataset="median")
    expected = errors.error.abs().groupby([errors.model, errors.series_id]).mean().groupby("model").median()
    board = project.table("forecast_leaderboard", dataset="median").set_index("model")
    assert dict(board.prediction_error) == pytest.approx(dict(expected))
    assert board["rank"].mostly < board["rank"].steady
    row = project.row("forecast_comparisons", dataset="median", model="mostly", reference_model="steady")
    assert (row.skill, row.verdict) == (pytest.approx(1 - expected.mostly / 5), "better")


def test_baselines_can_be_champions_and_a_new_series_gets_one(project):
    champions = project.table("forecast_champions", dataset="plain").set_index("series_id")
    assert dict(champions.model) == {"weekly": "seasonal_naive", "rising": "drift", "new": "naive"}
    assert champions.n["new"] == 0
    coming = project.table("forecast_next", dataset="plain", series_id="rising").sort_values("period")
    assert coming.predicted.tolist() == pytest.approx(np.arange(42, 49) * 2)
    assert coming.period.tolist() == list(days(7, day(42)))
