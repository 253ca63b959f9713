"""Through dbt, equally good models rarely get a verdict."""

from support.simulation import draw_trials, reference_rate, verdict_rates


def test_equal_models_rarely_get_a_verdict(project):
    trials = draw_trials(2000)
    rates = verdict_rates(project, trials)
    assert reference_rate(trials["autocorrelated_9"]) == rates.pop("autocorrelated_9") <= 0.11
    assert rates.between(0.02, 0.08).all(), rates
