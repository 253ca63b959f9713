"""The outlier rule of docs/settings.md, one value at a time."""

import numpy as np


def without_outliers(values, zscore, season):
    """Those of `values` (period: value) that training keeps."""
    points = [[v for t, v in values.items() if t % season == point] for point in {t % season for t in values}]
    freedom = sum(len(point) - 1 for point in points)
    pooled = sum(np.var(point) * len(point) for point in points) / max(freedom, 1)

    def is_kept(period):
        others = [value for t, value in values.items() if t != period and (t - period) % season == 0]
        if not zscore or len(others) < 2:
            return True
        variance = max(np.var(others, ddof=1), pooled) * (1 + 1 / len(others))
        return abs(values[period] - np.mean(others)) <= zscore * np.sqrt(variance) * (1 + 1e-9)

    return {period: value for period, value in values.items() if is_kept(period)}
