"""Pairs of models with known error distributions, and the cosine test as SciPy gives it.

`uv run python -m support.simulation`, in integration_tests, prints how often a build gives each pair a verdict.
"""

import tempfile

import numpy as np
import pandas as pd
from scipy import fft, stats
from scipy.signal import lfilter

from support.datasets import START, dataset
from support.project import Project


def cosine_test(differences, span=1):
    """The statistic and its p-value, along the last axis."""
    values = np.asarray(differences)
    count = values.shape[-1]
    freedom = int(min(np.sqrt(count) + 1, count / span, count - 1))
    cosines = fft.dct(values, norm="ortho")[..., 1 : freedom + 1]
    statistic = np.sqrt(count) * values.mean(axis=-1) / np.sqrt(np.mean(cosines**2, axis=-1))
    return [statistic, 2 * stats.t.sf(abs(statistic), freedom)]


# name: (cutoffs, horizons, the autocorrelation of the shocks)
SCENARIOS = {
    "independent": (24, [1], 0),
    "autocorrelated_7": (40, [1], 0.7),
    "autocorrelated_9": (100, [1], 0.9),
    "ahead_4": (24, [4], 0),
    "ahead_1_to_6": (24, range(1, 7), 0),
    "ahead_1_to_13": (40, range(1, 14), 0),
    "ahead_1_to_28": (365, range(1, 29), 0),
}


def draw_errors(random, scenario, trials):
    """By trial, cutoff and horizon. An error is the sum of the shocks from its cutoff to its period."""
    cutoffs, horizons, correlation = SCENARIOS[scenario]
    shocks = lfilter([1], [1, -correlation], random.normal(size=(trials, 50 + cutoffs + max(horizons))), axis=1)[:, 49:]
    walk = shocks.cumsum(axis=1)
    return np.stack([walk[:, ahead : ahead + cutoffs] - walk[:, :cutoffs] for ahead in horizons], axis=2)


def trial_dataset(project, name, scenario, errors):
    """Each trial is a series of zeros with two models of its own, `a<trial>` and `b<trial>`, with these errors."""
    trials, cutoffs, _ = errors[0].shape
    horizons = np.array(SCENARIOS[scenario][1])
    trial, cutoff, ahead = (
        each.ravel() for each in np.meshgrid(range(trials), range(cutoffs), horizons, indexing="ij")
    )
    rows = pd.DataFrame({"id": trial, "ds": START + pd.to_timedelta(cutoff + ahead, "D"), "horizon": ahead})
    predictions = pd.concat(
        rows.assign(
            model=pd.Categorical.from_codes(trial, [f"{side}{each}" for each in range(trials)]), yhat=own.ravel()
        )
        for side, own in zip("ab", errors, strict=True)
    )
    actuals = rows[["id", "ds"]].drop_duplicates().assign(y=0)
    return dataset(project, name, actuals, predictions, metric="mae", baselines=[], champion=False)


def draw_trials(trials, error_scale=1.0):
    """By scenario, the errors of two models, the first's being `error_scale` times the second's."""
    random = np.random.default_rng(0)
    errors = {
        name: [draw_errors(random, name, trials if cutoffs < 365 else trials // 10) for _ in "ab"]
        for name, (cutoffs, _, _) in SCENARIOS.items()
    }
    # This rate lies near its bound, and 2,000 trials would leave it 0.7 points of noise.
    random = np.random.default_rng(0)
    errors["autocorrelated_9"] = [draw_errors(random, "autocorrelated_9", 25 * trials) for _ in "ab"]
    return {name: [first * error_scale, second] for name, (first, second) in errors.items()}


def reference_rate(errors):
    """The share of trials one period ahead to which SciPy gives a verdict."""
    return np.mean(cosine_test((abs(errors[0]) - abs(errors[1]))[..., 0])[1] < 0.05)


def verdict_rates(project, trials):
    """By scenario, the share of draw_trials() to which dbt gives a verdict."""
    datasets = {name: trial_dataset(project, name, name, errors) for name, errors in trials.items()}
    project.configure(forecast_datasets=datasets)
    project.dbt("run", "--select", "+forecast_comparisons")
    rows = project.query("select dataset, verdict from forecast_comparisons where model like 'a%'")
    assert set(rows.verdict) <= {"better", "worse", "no_clear_difference"}
    return (rows.verdict != "no_clear_difference").groupby(rows.dataset).mean()[list(SCENARIOS)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        user = Project(folder)
        print(pd.DataFrame({scale: verdict_rates(user, draw_trials(2000, scale)) for scale in (1.0, 0.5)}))
