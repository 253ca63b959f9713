"""Through dbt, equally good models rarely get a verdict."""

import numpy as np
from support.simulation import draw_errors, draw_trials, reference_rate, verdict_rates


def test_equal_models_rarely_get_a_verdict(project):
    trials = draw_trials(2000)
    rates = verdict_rates(project, trials)
    # 2,000 trials leave this rate 0.7 points of noise, so it is held to SciPy's, which can afford 100 times as many.
    assert rates.pop("autocorrelated_9") == reference_rate(trials["autocorrelated_9"])
    random = np.random.default_rng(0)
    assert reference_rate([draw_errors(random, "autocorrelated_9", 200_000) for _ in range(2)]) <= 0.11
    assert rates.between(0.02, 0.08).all(), rates
