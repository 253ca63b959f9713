"""Pairs of models with known error distributions, put through the significance test."""

import numpy as np
import pyarrow as pa
from scipy.signal import lfilter

from forecast_eval.significance import significance


def _independent(random, trials):
    return random.normal(size=(trials, 200, 1))


def _overlapping(random, trials):
    """Errors 12 steps ahead of a random walk: each shares 11 shocks with the next."""
    return lfilter(np.ones(12), 1, random.normal(size=(trials, 131, 1)), axis=1)[:, 11:]


def _autocorrelated(random, trials):
    return lfilter([1], [1, -0.7], random.normal(size=(trials, 150, 1)), axis=1)[:, 50:]


def _correlated_series(random, trials):
    return random.normal(size=(trials, 24, 1)) + random.normal(size=(trials, 24, 50))


def _one_cutoff(random, trials):
    return random.normal(size=(trials, 1, 1000))


# name: (errors by trial, cutoff and series; the cutoffs that one forecast spans)
SCENARIOS = {
    "one series, 200 cutoffs": (_independent, 1),
    "12 steps ahead, 120 overlapping cutoffs": (_overlapping, 12),
    "errors autocorrelated at 0.7, 100 cutoffs": (_autocorrelated, 1),
    "50 series correlated at 0.5, 24 cutoffs": (_correlated_series, 1),
    "1,000 independent series, one cutoff": (_one_cutoff, 1),
}


def verdict_rate(scenario, error_scale=1.0, trials=2000, seed=0):
    """The share of trials with p < 0.05 on absolute errors, when one model's are `error_scale` times the other's."""
    draw, span = SCENARIOS[scenario]
    random = np.random.default_rng(seed)
    differences = np.abs(draw(random, trials)) * error_scale - np.abs(draw(random, trials))
    _, cutoffs, series = differences.shape

    def keys(trial):
        return {"model_key": trial, "reference_key": trial * 0, "horizon": trial * 0}

    position = np.tile(np.arange(cutoffs), trials)
    by_cutoff = keys(np.arange(trials).repeat(cutoffs)) | {
        "position": position,
        "reach": position + span,
        "difference": differences.sum(axis=2).ravel(),
    }
    sums = differences.sum(axis=1)
    by_series = keys(np.arange(trials)) | {
        "n_series": np.full(trials, series),
        "mean_difference": sums.mean(axis=1),
        "variance": sums.var(axis=1, ddof=min(series - 1, 1)),
    }
    p_values = significance(pa.table(by_cutoff), pa.table(by_series))["p_value"].to_numpy()
    assert len(p_values) == trials
    return float(np.mean(p_values < 0.05))


if __name__ == "__main__":
    for name in SCENARIOS:
        print(name, *(f"{verdict_rate(name, scale):.1%}" for scale in (1.0, 0.9, 0.7)), sep=" | ")
