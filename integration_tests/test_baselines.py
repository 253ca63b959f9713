"""The array code gives what a plain loop over each training window gives, on ragged series with gaps."""

import numpy as np
import pyarrow as pa
import pytest

from forecast_eval import training
from forecast_eval.baselines import BASELINES, add_baselines
from forecast_eval.settings import Dataset


def by_loop(history, start, cutoff, period, season, zscore):
    known = {t: value for t, value in sorted(history.items()) if start <= t <= cutoff}
    if zscore and known:
        values = np.array(list(known.values()))
        known = {t: v for t, v in known.items() if abs(v - values.mean()) <= zscore * values.std() + 1e-9}
    result = dict.fromkeys(BASELINES) | {"zero": 0}
    if not known:
        return result

    def mean(times):
        return np.mean([known[t] for t in times]) if times else None

    first, last = min(known), max(known)
    in_season = [t for t in known if (period - t) % season == 0]
    result |= {"naive": known[last], "mean": mean(list(known)), "seasonal_naive": mean(in_season[-1:])}
    if last > first:
        slope = (known[last] - known[first]) / (last - first)
        result["drift"] = known[last] + slope * (period - last)
        if in_season:
            result["seasonal_drift"] = known[in_season[-1]] + slope * (period - in_season[-1])
    if cutoff - start + 1 >= max(season, 3):
        result["moving_average"] = mean([t for t in known if t > cutoff - max(season, 3)])
    if cutoff - start + 1 >= 4 * season:
        result["seasonal_mean"] = mean([t for t in in_season if t > cutoff - 4 * season])
    return result


@pytest.mark.parametrize("seed", range(30))
def test_baselines_equal_a_plain_loop(seed, monkeypatch):
    monkeypatch.setattr(training, "MOST_CELLS", 200)
    random = np.random.default_rng(seed)
    season, zscore = int(random.choice([1, 2, 4, 7, 50])), [None, 1.5][seed % 2]
    histories, targets = {}, []
    for key in random.choice(np.arange(5, 20), 6, replace=False).tolist():
        first, length = int(random.integers(-30, 30)), int(random.integers(1, 60) if seed % 5 else 40)
        times = [first] + [t for t in range(first + 1, first + length) if random.random() > [0, 0.3, 0.8][seed % 3]]
        histories[key] = {t: float(random.standard_t(2)) for t in times}
        for cutoff in random.choice(np.arange(first - 3, first + length + 12), 6, replace=False).tolist():
            start = max(first, cutoff - int(random.integers(0, 80)))
            targets += [(key, start, cutoff, cutoff + ahead) for ahead in (1, 2, 9, 61)]
    rows = [(key, t, value) for key, history in histories.items() for t, value in history.items()]
    random.shuffle(rows)
    random.shuffle(targets)

    result = add_baselines(
        Dataset(1, "test", season, {"baselines": list(BASELINES), "outlier_zscore": zscore}),
        pa.table(list(zip(*rows, strict=True)), ["series_key", "period_index", "value"]),
        pa.table(list(zip(*targets, strict=True)), ["series_key", "train_start_index", "cutoff_index", "period_index"]),
    )

    for (key, *window), row in zip(targets, result.to_pylist(), strict=True):
        expected = by_loop(histories[key], *window, season, zscore)
        assert {name: row[name] for name in BASELINES} == pytest.approx(expected, abs=1e-9), (key, window)
        assert row["baseline_set"] == sum(2**bit for bit, name in enumerate(BASELINES) if expected[name] is not None)
