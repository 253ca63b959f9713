"""The signal regressions, called directly. test_fitted_models.py runs them through dbt."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from support.regressions import least_squares, lent_windows, training_window

from forecast_eval.settings import Dataset
from forecast_eval.signals import regress_on_signals, windows

SPACING = 100
BOTH = ["x", "z"]


def make_history(random, *, count=5, gaps=0.0):
    """Series of any size, sign and age, each numbered from 1 and published on its own schedule."""
    frames = []
    for key in range(1, count + 1):
        period = np.arange(1, random.integers(16, 30))
        x, z = random.normal(random.choice([0, 5]), 1, (2, len(period)))
        known = (period + random.integers(0, 15)) * SPACING + random.choice([0, 10, 40])
        frame = pd.DataFrame({"series_key": key, "period": period, "x": x * 10.0 ** random.integers(-3, 6), "z": z})
        frame["value"] = (x + random.standard_t(2, len(period)) * 0.3) * 10.0 ** random.integers(-3, 9)
        frame["known"] = known
        frame["signals_known"] = known + np.where(random.random(len(period)) < gaps, 250, -5)
        frame.loc[random.random(len(period)) < gaps, "x"] = np.nan
        frames.append(frame[random.random(len(period)) >= gaps])
    return pd.concat(frames, ignore_index=True)


def make_targets(history, horizons=(1,), size=None):
    targets = pd.concat(history.assign(cutoff_index=history.period - horizon) for horizon in horizons)
    first = targets.groupby("series_key").period.transform("min")
    return targets.assign(
        train_start_index=np.maximum(first, targets.cutoff_index - size + 1) if size else first,
        fitted_second=targets.known - (targets.period - targets.cutoff_index) * SPACING,
        is_coming=False,
    ).reset_index(drop=True)


def regress(history, targets, fit, inputs, *, season=4, size=None, zscore=None):
    """The attempts, in the order of the targets."""
    options = {
        "signal_models": [{"model": "m", "fit": fit, "inputs": inputs}],
        "has_window": size is not None,
        "max_train_periods": size,
        "outlier_zscore": zscore,
    }
    names = {"period": "period_index", "known": "known_second", "signals_known": "signals_known_second"}
    tables = (history.sample(frac=1, random_state=0), targets.drop(columns="value"))
    tables = (pa.Table.from_pandas(table.rename(columns=names), preserve_index=False) for table in tables)
    return regress_on_signals(Dataset(1, "d", season, options), *tables).to_pandas()


def assert_close(found, expected):
    assert np.isfinite(expected).sum() > 10
    np.testing.assert_allclose(found, expected, rtol=1e-6)


@pytest.mark.parametrize("fit", ["individual", "panel"])
@pytest.mark.parametrize(
    ("inputs", "season", "gaps", "size", "zscore"),
    [
        (BOTH, 4, 0, None, None),
        (BOTH, 1, 0.1, 12, None),
        (["x"], 4, 0.1, None, 2),
        (["x"], 2, 0.1, 9, 1.5),
        ([], 3, 0.2, 8, None),
    ],
)
def test_predictions_equal_a_least_squares_loop(monkeypatch, fit, inputs, season, gaps, size, zscore):
    monkeypatch.setattr(windows, "CELLS_PER_CHUNK", 200)
    history = make_history(np.random.default_rng(season), count=4, gaps=gaps)
    targets = make_targets(history, (1, 2, 6), size)
    series = {key: rows.to_dict("records") for key, rows in history.groupby("series_key")}
    expected = []
    for target in targets.to_dict("records"):
        key = target["series_key"]
        own = training_window(series[key], target["train_start_index"], target["cutoff_index"], inputs, zscore, season)
        others = []
        if fit == "panel":
            others = lent_windows(series, key, target["fitted_second"], inputs, size, zscore, SPACING, season)
        expected.append(least_squares(own, others, season, target["period"], np.array([target[n] for n in inputs])))

    found = regress(history, targets, fit, inputs, season=season, size=size, zscore=zscore)
    assert_close(found.predicted, expected)
    assert (found.predicted.isna() == found.error.notna()).all()


def test_a_noisy_signal_of_a_wandering_level_beats_the_last_actual():
    random = np.random.default_rng(8)
    index = pd.MultiIndex.from_product([range(1, 41), range(1, 33)], names=["series_key", "period"])
    value = np.exp(random.normal(0.02, 0.04, (40, 32)).cumsum(axis=1)).ravel()
    history = pd.DataFrame({"value": value, "x": value * random.lognormal(0, 0.05, len(value))}, index).reset_index()
    history = history.assign(known=history.period * SPACING, signals_known=0, naive=history.value.shift())
    targets = make_targets(history).query("period > 16").reset_index()
    error = (regress(history, targets, "panel", ["x"]).predicted - targets.value).abs().mean(skipna=False)
    assert error < (targets.naive - targets.value).abs().mean()


@pytest.mark.parametrize("seed", range(5))
def test_nothing_published_after_a_fit_changes_it(seed):
    random = np.random.default_rng(seed)
    history = make_history(random, count=8, gaps=0.05)
    moment = history.known.median()
    targets = make_targets(history, (1, 2)).query("fitted_second <= @moment")
    changed = history.copy()
    changed.loc[changed.known > moment, "value"] *= -1000
    changed.loc[changed.signals_known > moment, BOTH] *= -1000
    before, after = (regress(rows, targets, "panel", BOTH, zscore=2).predicted for rows in (history, changed))
    assert_close(after, before)


def test_the_units_of_one_series_change_no_other():
    history = make_history(np.random.default_rng(1))
    is_first = history.series_key == 1
    rescaled = history.assign(value=history.value * np.where(is_first, 1e9, 1), x=history.x / np.where(is_first, 50, 1))
    before, after = (regress(rows, make_targets(rows), "panel", BOTH).predicted for rows in (history, rescaled))
    assert_close(after, before * np.where(is_first, 1e9, 1))


@pytest.mark.parametrize("fit", ["individual", "panel"])
@pytest.mark.parametrize("z", ["0.0", "0.1 * period / period", "-3 * x"])
def test_a_constant_or_collinear_signal_adds_nothing(fit, z):
    history = make_history(np.random.default_rng(2)).eval(f"z = {z}")
    targets = make_targets(history).query("period > 13")
    assert_close(regress(history, targets, fit, BOTH).predicted, regress(history, targets, fit, ["x"]).predicted)


def test_a_signal_that_stopped_moving_before_the_window_gets_no_slope():
    history = make_history(np.random.default_rng(3))
    history = history.assign(known=history.period * SPACING, signals_known=0, z=history.z.where(history.period < 6, 7))
    targets = make_targets(history, size=8).query("period > 14").assign(z=9.0)
    with_it, without = (regress(history, targets, "panel", inputs, size=8).predicted for inputs in (["z"], []))
    assert_close(with_it, without)


@pytest.mark.parametrize("fit", ["individual", "panel"])
@pytest.mark.parametrize("level", [0, -50, 1e12])
def test_an_exact_relation_is_found_at_any_level(fit, level):
    history = make_history(np.random.default_rng(4))
    history = history.assign(x=history.z.round() + level, value=2 * (history.z.round() + level))
    targets = make_targets(history).query("period > 12")
    np.testing.assert_allclose(regress(history, targets, fit, ["x"]).predicted, targets.value, rtol=0, atol=1e-3)


def test_a_target_of_zeros_is_predicted_zero_and_teaches_the_panel_nothing():
    history = make_history(np.random.default_rng(5))
    history = history.assign(value=history.value.where(history.series_key > 1, 0), known=history.period * SPACING)
    history["signals_known"] = 0
    targets = make_targets(history).query("period > 10")
    found = regress(history, targets, "panel", BOTH)
    assert (found.query("series_key == 1").predicted == 0).all()
    rest = regress(history.query("series_key > 1"), targets.query("series_key > 1"), "panel", BOTH)
    assert_close(found.query("series_key > 1").predicted, rest.predicted)


@pytest.mark.parametrize("fit", ["individual", "panel"])
def test_a_missing_prediction_has_its_cause(fit):
    history = make_history(np.random.default_rng(6), count=1)
    targets = make_targets(history).query("period in (1, 3, 6, 12, 13)")
    targets = targets.assign(x=targets.x.where(targets.period < 12), is_coming=targets.period == 13)
    errors = regress(history, targets, fit, ["x"]).set_index("period_index").error.str[:18]
    assert errors.to_dict() == {
        1: "No training period",
        3: "No training period",
        6: "Too little history",
        12: "The period has no ",
    }


@pytest.mark.parametrize("fit", ["individual", "panel"])
def test_a_history_of_one_period_predicts_nothing(fit):
    history = make_history(np.random.default_rng(7)).query("period == 1")
    assert regress(history, make_targets(history), fit, BOTH, size=5).error.notna().all()
