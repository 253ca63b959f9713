"""Through dbt, equally good models rarely get a verdict."""

from support.simulation import verdict_rates


def test_equal_models_rarely_get_a_verdict(project):
    rates = verdict_rates(project, trials=2000)
    assert rates.pop("autocorrelated_9") <= 0.11
    assert (rates <= 0.08).all(), rates
    assert (rates >= 0.02).all(), rates
