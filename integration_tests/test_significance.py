"""The significance test equals R's where the definitions agree, and rarely finds what is not there."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support.project import SHARED_DATA, needs_shared_data
from support.simulation import SCENARIOS, verdict_rate

from forecast_eval.significance import diebold_mariano


def autocovariances(values):
    centred = values - values.mean()
    return np.correlate(centred, centred, "full")[len(values) - 1 :] / len(values)


@needs_shared_data
def test_the_statistic_equals_r_unless_floored_or_raised():
    forecasts = pd.read_csv(SHARED_DATA / "dm_test" / "forecasts.csv")
    compared = 0
    for row in pd.read_csv(SHARED_DATA / "dm_test" / "r_results.csv").query("varestimator == 'acf'").itertuples():
        rows = forecasts[forecasts.example == row.example]
        first, second = (
            (group.y - group.yhat).abs().to_numpy() ** row.power for _, group in rows.groupby("model", sort=False)
        )
        difference = first - second
        covariances = autocovariances(difference)
        is_floored = covariances[1 : row.h].sum() < 0
        is_raised = covariances[row.h] / covariances[0] > len(difference) ** -0.5 and row.h + 1 <= len(difference) / 4
        if not is_floored and not is_raised:
            statistic, _ = diebold_mariano(np.zeros(len(difference), int), difference, np.array([row.h]))
            assert statistic[0] == pytest.approx(row.dm, rel=1e-9), row
            compared += 1
    assert compared >= 4


def test_many_tests_at_once_equal_the_formula_for_each():
    random = np.random.default_rng(4)
    series = [
        np.convolve(random.normal(0.1, 1, random.integers(30, 90)), np.ones(random.integers(1, 9))) for _ in range(60)
    ]
    spans = random.integers(1, 5, len(series))
    test = np.repeat(np.arange(len(series)), [len(values) for values in series])

    statistics, freedoms = diebold_mariano(test, np.concatenate(series), spans)

    for values, q, statistic, freedom in zip(series, spans, statistics, freedoms, strict=True):
        count, covariances = len(values), autocovariances(values)
        while covariances[q] / covariances[0] > count**-0.5 and q + 1 <= count / 4:
            q += 1
        variance = covariances[0] + 2 * max(covariances[1:q].sum(), 0)
        correction = np.sqrt((count + 1 - 2 * q + q * (q - 1) / count) / count)
        assert statistic == pytest.approx(values.mean() / np.sqrt(variance / count) * correction)
        assert freedom == pytest.approx((count - 1) / (2 * q - 1))


def test_one_step_ahead_it_is_students_t():
    values = np.array([3.0, -1, 2, 0.5, 4, -2, 1])
    statistic, _ = diebold_mariano(np.zeros(7, int), values, np.array([1]))
    assert statistic[0] == pytest.approx(stats.ttest_1samp(values, 0).statistic)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_equal_models_rarely_get_a_verdict_and_better_ones_do(scenario):
    assert verdict_rate(scenario) <= 0.08
    assert verdict_rate(scenario, error_scale=0.4, trials=200) >= 0.5
