"""The signal regressions as docs/signals.md defines them, one fit at a time."""

from typing import NamedTuple

import numpy as np

from support.outliers import without_outliers


class Window(NamedTuple):
    """`actuals` is period: actual, and `complete` is period: (actual, *signals) where all are there."""

    cutoff: int
    actuals: dict
    complete: dict


def training_window(rows, start, cutoff, signals, zscore=None, season=None):
    """From one series' `rows`, each a dict."""
    known = max((row["known"] for row in rows if row["period"] <= cutoff), default=None)
    actuals = {row["period"]: row["value"] for row in rows if start <= row["period"] <= cutoff}
    actuals = without_outliers(actuals, zscore, season) if zscore else actuals
    window = {
        row["period"]: np.array([row["value"], *(row[name] for name in signals)])
        for row in rows
        if row["period"] in actuals and (not signals or row["signals_known"] <= known)
    }
    return Window(cutoff, actuals, {period: values for period, values in window.items() if not np.isnan(values).any()})


def levels_of(window):
    levels = np.abs(list(window.complete.values())).mean(axis=0)
    return np.where(levels > 0, levels, np.inf)


def own_change(window, period, season):
    return (window.actuals.get(period, np.nan) - window.actuals.get(period - season, np.nan)) / levels_of(window)[0]


def scaled_changes(window, season, lag):
    rows = [
        np.append(
            (values - window.complete[t - season]) / levels_of(window),
            own_change(window, t - lag, season) if lag else [],
        )
        for t, values in window.complete.items()
        if t - season in window.complete
    ]
    return [row for row in rows if not np.isnan(row).any()]


def least_squares(own, others, season, period, signals):
    """The prediction for `period`, given its `signals`, from the series' `own` window and those of `others`."""
    base = max((earlier for earlier in own.complete if (period - earlier) % season == 0), default=None)
    if base is None:
        return np.nan
    levels = levels_of(own)
    for lag in [period - own.cutoff, 0] if period - base == season else [0]:
        changes = np.array([row for window in [own, *others] for row in scaled_changes(window, season, lag)])
        terms = (signals - own.complete[base][1:]) / levels[1:]
        terms = np.append(terms, own_change(own, own.cutoff, season) if lag else [])
        if len(changes) >= 2 * (len(terms) + 1) and not np.isnan(terms).any():
            design = np.column_stack([np.ones(len(changes)), changes[:, 1:]])
            intercept, *slopes = np.linalg.lstsq(design, changes[:, 0])[0]
            return own.complete[base][0] + levels[0] * (intercept * (period - base) / season + np.dot(slopes, terms))
    return np.nan


def lent_windows(series, own_key, moment, signals, size=None, zscore=None, spacing=None, season=None):
    """What the other series had published by `moment`."""
    windows = []
    for key, rows in series.items():
        published = [row for i, row in enumerate(rows) if all(r["known"] <= moment for r in rows[: i + 1])]
        if key == own_key or not published:
            continue
        if size and moment >= max(row["known"] for row in published) + size * spacing:
            continue
        last = published[-1]["period"]
        windows.append(training_window(rows, last - size + 1 if size else -np.inf, last, signals, zscore, season))
    return windows
