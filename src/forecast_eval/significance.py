"""Whether a difference in error is more than chance. docs/verdicts.md gives the method and its error rates.

Every function works on many tests at once: one per model, reference and horizon.
"""

import numpy as np
import pyarrow as pa

from forecast_eval.training import Floats, Integers, integers

KEYS = ["model_key", "reference_key", "horizon"]
LEAST_DEGREES_OF_FREEDOM = 2
LEAST_SERIES = 30
OVER_TIME = "cutoffs"
ACROSS_SERIES = "series (this window only)"


def significance(by_cutoff: pa.Table, by_series: pa.Table) -> pa.Table:
    """The `statistic`, `p_value` and `test_basis` of each test that has enough data.

    Beside the KEYS, `by_cutoff` has position, reach and difference, and `by_series` has n_series, mean_difference
    and variance.
    """
    over_time = _over_time(by_cutoff)
    over_time = over_time.filter(over_time["freedom"].to_numpy() >= LEAST_DEGREES_OF_FREEDOM)
    across = by_series.filter(integers(by_series, "n_series") >= LEAST_SERIES)
    across = across.join(over_time.select(KEYS).cast(across.select(KEYS).schema), KEYS, join_type="left anti")
    count = integers(across, "n_series")
    statistic = _t(across["mean_difference"].to_numpy(), across["variance"].to_numpy() / count)
    tests = pa.concat_tables([over_time, _tests(across, statistic, (count - 1).astype(np.float64), ACROSS_SERIES)])

    statistic = tests["statistic"].to_numpy()
    p_value = _two_sided(statistic, tests["freedom"].to_numpy())
    finite = pa.array(statistic, mask=~np.isfinite(statistic))
    return tests.select([*KEYS, "test_basis"]).append_column("statistic", finite).append_column("p_value", [p_value])


def diebold_mariano(test: Integers, difference: Floats, span: Integers) -> tuple[Floats, Floats]:
    """Each test's statistic, with the Harvey-Leybourne-Newbold correction, and its degrees of freedom.

    `test` numbers the differences from 0, which stand together and in time order. `span` is, for each test, the most
    cutoffs that one forecast spans.
    """
    count = np.bincount(test)
    mean = np.bincount(test, difference) / count
    centred = difference - mean[test]
    variance = np.bincount(test, centred**2) / count

    lags = span.copy()
    long_run = variance.copy()
    is_open = (count - 1) / (2 * lags - 1) >= LEAST_DEGREES_OF_FREEDOM
    lag = 1
    while is_open.any():
        kept = is_open[test]
        test, centred = test[kept], centred[kept]
        products = np.where(test[lag:] == test[:-lag], centred[lag:] * centred[:-lag], 0)
        covariance = np.bincount(test[lag:], products, len(count)) / count
        lags += is_open & (lags == lag) & (covariance > variance / np.sqrt(count)) & (lags + 1 <= count / 4)
        is_open &= lag < lags
        long_run += np.where(is_open, 2 * covariance, 0)
        lag += 1

    correction = np.sqrt(np.maximum(count + 1 - 2 * lags + lags * (lags - 1) / count, 1) / count)
    return _t(mean, np.maximum(long_run, variance) / count) * correction, (count - 1) / (2 * lags - 1)


def _over_time(by_cutoff: pa.Table) -> pa.Table:
    if not by_cutoff.num_rows:
        return _tests(by_cutoff, np.empty(0), np.empty(0), OVER_TIME)
    rows = by_cutoff.sort_by([(name, "ascending") for name in [*KEYS, "position"]])
    keys = np.column_stack([integers(rows, name) for name in KEYS])
    is_first = np.r_[True, (keys[1:] != keys[:-1]).any(axis=1)]
    test, firsts = np.cumsum(is_first) - 1, np.flatnonzero(is_first)

    # Laid end to end on one line, all tests' cutoffs can be searched at once.
    position, reach = integers(rows, "position"), integers(rows, "reach")
    offset = test * (max(reach.max(), position.max()) - position.min() + 1)
    spans = np.searchsorted(position + offset, np.maximum(reach, position) + offset) - np.arange(len(test))
    span = np.maximum(np.maximum.reduceat(spans, firsts), 1)
    return _tests(rows.take(firsts), *diebold_mariano(test, rows["difference"].to_numpy(), span), OVER_TIME)


def _tests(keys: pa.Table, statistic: Floats, freedom: Floats, basis: str) -> pa.Table:
    columns = {name: integers(keys, name) for name in KEYS}
    return pa.table(columns | {"statistic": statistic, "freedom": freedom, "test_basis": pa.repeat(basis, len(keys))})


def _t(mean: Floats, variance_of_mean: Floats) -> Floats:
    """With no variance, no difference is 0 and any other is infinite."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(mean == 0, 0.0, mean / np.sqrt(variance_of_mean))


def _two_sided(statistic: Floats, freedom: Floats) -> Floats:
    if not len(statistic):
        return statistic
    # A project with baselines alone has nothing to test, and is spared the import.
    from scipy.special import stdtr

    return np.asarray(2 * stdtr(freedom, -np.abs(statistic)))
