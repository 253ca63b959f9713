"""Forecasters, called directly. test_fitted_models.py runs them through dbt."""

import logging
import os
import subprocess
import sys
import time

import numpy as np
import pandas as pd
import psutil
import pyarrow as pa
import pytest

from forecast_eval import forecasters
from forecast_eval.forecasters import Forecaster, check_forecaster, run_forecasters
from forecast_eval.returns import BadReturn, of_dataset
from forecast_eval.settings import Dataset

SEEN = []


def recorder(history, horizon):
    SEEN.append((history.copy(), horizon, history.base))
    history[:] = -1
    return np.arange(1, horizon + 1)


def returns(history, horizon, result):
    return sys.exit(3) if result == "exit" else result


def unreliable(history, horizon):
    print("This must not reach the pipe.")
    if len(history) == 2:
        time.sleep(600)
    return os._exit(9) if len(history) == 3 else [history.sum()]


def entry(**settings):
    defaults = {"name": "ours", "class": None, "function": None, "params": {}, "gaps": "interpolate"}
    return defaults | {"scope": "series", "quantiles": [], "covariates": {}, "timeout": 60} | settings


def run(values, windows, *, zscore=None, jobs=0, **settings):
    """`values` is one series from period 0, with None in its gaps; `windows` lists (start, cutoff, period)."""
    SEEN.clear()
    history = pd.DataFrame({"series_key": 7, "period_index": range(len(values)), "value": values}).dropna()
    targets = pd.DataFrame(windows, columns=["train_start_index", "cutoff_index", "period_index"]).assign(series_key=7)
    dataset = Dataset(1, "d", 4, {"forecasters": [entry(**settings)], "outlier_zscore": zscore})
    tables = (pa.Table.from_pandas(frame) for frame in (history.sample(frac=1, random_state=0), targets))
    return run_forecasters(dataset, *tables, project_folder=".", jobs=jobs).to_pandas()


@pytest.mark.parametrize("seed", range(10))
def test_a_forecaster_sees_its_window_and_nothing_after_the_cutoff(seed):
    random = np.random.default_rng(seed)
    values = np.where(random.random(40) < 0.2, np.nan, np.arange(40.0))
    cutoffs, size = np.sort(random.choice(np.arange(12, 38), 6, replace=False)), random.integers(8, 12)
    windows = [(cutoff - size, cutoff, cutoff + step) for cutoff in cutoffs for step in (2, 3)]
    found = run(values, windows, function=f"{__name__}.recorder", zscore=3 if seed % 2 else None)

    assert len(SEEN) == len(cutoffs)
    for (history, horizon, base), cutoff in zip(SEEN, cutoffs, strict=True):
        first, last = (edge(values[cutoff - size : cutoff + 1]) for edge in (np.nanmin, np.nanmax))
        assert list(history) == list(np.arange(first, last + 1))
        assert (horizon, base) == (cutoff + 3 - last, None)
        assert list(found[found.cutoff_index == cutoff].predicted) == [horizon - 1, horizon]


@pytest.mark.parametrize(("gaps", "expected"), [("interpolate", [1, 3, 5, 7]), ("keep", [1, np.nan, np.nan, 7])])
def test_gaps_keep_their_place(gaps, expected):
    run([1, None, None, 7, None, 1000], [(0, 4, 5)], function=f"{__name__}.recorder", gaps=gaps)
    np.testing.assert_array_equal(SEEN[0][0], expected)
    assert SEEN[0][1] == 2


def test_an_outlier_of_the_window_is_a_gap():
    usual = [1, 2, 90, 4] * 4
    run([*usual[:6], 0, *usual[7:], 1e9], [(0, 15, 16)], function=f"{__name__}.recorder", zscore=3)
    # The closure goes, and the peaks stay.
    assert list(SEEN[0][0]) == [*usual[:6], 3, *usual[7:]]


@pytest.mark.parametrize(
    ("result", "error"),
    [
        ([1], "Expected 2 values"),
        ([1, 2, 3], "Expected 2 values"),
        (None, "Expected 2 values"),
        (["a", "b"], "ValueError"),
        ([np.inf, None], "NaN or infinite"),
        ("exit", "SystemExit: 3"),
        ({"mean": [1, 2], 0.9: [2, 3]}, "List those to score"),
        ({"a": [1, 2], "b": [2, 3]}, "Expected one point prediction"),
    ],
)
def test_a_bad_result_is_a_failure(result, error):
    found = run([1, 2, 3], [(0, 2, 3), (0, 2, 4)], function=f"{__name__}.returns", params={"result": result})
    assert found.predicted.isna().all()
    assert found.error.str.contains(error).tolist() == [True, True]


@pytest.mark.parametrize(
    "result",
    [
        {"mean": [5], 0.1: [4], "0.9": [7]},
        {"ets": [5], "ets-hi-80": [7], "ets-lo-80": [4]},
        {0.1: [4], 0.5: [5], 0.9: [7]},
    ],
)
def test_quantiles_are_read_by_any_of_their_names(result):
    found = run([1, 2], [(0, 1, 2)], function=f"{__name__}.returns", params={"result": result}, quantiles=[0.1, 0.9])
    assert dict(zip(found.quantile_level.fillna(-1), found.predicted, strict=True)) == {-1: 5, 0.1: 4, 0.9: 7}


@pytest.mark.parametrize(("result", "error"), [([5], "Expected the quantiles"), ({"mean": [5], 0.1: [np.nan]}, "NaN")])
def test_a_missing_quantile_fails_the_point_too(result, error):
    found = run([1, 2], [(0, 1, 2)], function=f"{__name__}.returns", params={"result": result}, quantiles=[0.1])
    assert (found.predicted.isna().tolist(), found.error.str.contains(error).tolist()) == ([True], [True])


def test_a_frame_is_matched_by_series_and_date():
    future = pd.DataFrame({"unique_id": ["1", "1", "2"], "ds": pd.to_datetime(["2024-01", "2024-02", "2024-01"])})
    result = pd.DataFrame({"unique_id": [2, 3, 1], "ds": "2024-01-01", "model": [20, 30, 10]})
    np.testing.assert_array_equal(of_dataset(result, future, []), [[10, np.nan, 20]])
    for bad, message in [(pd.concat([result] * 2), "several rows"), (result[1:2], "No row"), ([1, 2, 3], "frame")]:
        with pytest.raises(BadReturn, match=message):
            of_dataset(bad, future, [])


def test_statsforecast_is_not_given_a_gap():
    settings = {"class": "statsforecast.models.AutoARIMA", "gaps": "keep"}
    found = run([5, 6, 5, 6, 5, 6, None, 6, 5], [(0, 5, 6), (0, 8, 9)], **settings)
    assert 5 <= round(found.predicted[0], 3) <= 6
    assert found.error[1] == forecasters.NO_GAPS


def test_a_fit_that_hangs_or_crashes_fails_alone(monkeypatch, caplog):
    monkeypatch.setattr(forecasters, "SECONDS_BETWEEN_REPORTS", 0.3)
    before = set(psutil.Process().children())
    with caplog.at_level(logging.INFO):
        monkeypatch.delitem(sys.modules, "dbt_common", raising=False)
        windows = [(0, cutoff, cutoff + 1) for cutoff in range(4)]
        found = run([1, 2, 3, 4], windows, function=f"{__name__}.unreliable", timeout=1.5, jobs=1)
    assert found.predicted.fillna(0).tolist() == [1, 0, 0, 10]
    assert found.error[1] == "Stopped after the timeout of 1.5 seconds."
    assert "with code 9" in found.error[2]
    assert caplog.text.count("1 of 4 fits") >= 2
    assert set(psutil.Process().children()) <= before


def test_a_busy_worker_ends_with_a_parent_that_is_killed():
    script = """
import functools, os
from forecast_eval.workers import Workers
with Workers(1) as workers:
    for _, pid in workers.results(int, [os.getpid, functools.partial(sum, range(10**12))], 600, int):
        print(pid, flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        time.sleep(0.3)
        parent.kill()
    _, alive = psutil.wait_procs([worker], timeout=2)
    survivors = [process for process in alive if process.status() != psutil.STATUS_ZOMBIE]
    for process in survivors:
        process.kill()
    assert not survivors


def test_an_empty_window_is_a_failure():
    found = run([1, None, None, 4], [(0, -1, 0), (1, 2, 3)], function=f"{__name__}.recorder")
    assert found.error.tolist() == ["There is no actual to train on."] * 2


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"function": "no_such_module.predict"}, "No module named 'no_such_module'.*put it in /project"),
        ({"function": f"{__name__}.absent"}, "has no attribute 'absent'"),
        ({"function": f"{__name__}.recorder", "params": {"alpha": 1}}, "alpha"),
        ({"function": f"{__name__}.returns"}, "result"),
        ({"class": "collections.Counter"}, "a class has forecast"),
        ({"class": "statsforecast.models.Naive"}, r"pip install .*\[forecasters\]"),
    ],
)
def test_a_forecaster_that_cannot_load_says_why(monkeypatch, settings, message):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setitem(sys.modules, "statsforecast", None)
    monkeypatch.delitem(sys.modules, "statsforecast.models", raising=False)
    with pytest.raises(RuntimeError, match=f"forecast_datasets.d.forecasters.ours: .*{message}"):
        check_forecaster(Dataset(1, "d", 4, {}), Forecaster(entry(**settings), "/project"))
