"""The signal regressions as docs/signals.md defines them, one fit at a time."""

import numpy as np


def training_window(rows, start, cutoff, signals, zscore=None):
    """period: (actual, *signals) for the complete periods of one series' `rows`, each a dict."""
    known = max((row["known"] for row in rows if row["period"] <= cutoff), default=None)
    rows = [row for row in rows if start <= row["period"] <= cutoff]
    if zscore and rows:
        actuals = np.array([row["value"] for row in rows])
        rows = [row for row in rows if abs(row["value"] - actuals.mean()) <= zscore * actuals.std() + 1e-9]
    window = {
        row["period"]: np.array([row["value"], *(row[name] for name in signals)])
        for row in rows
        if not signals or row["signals_known"] <= known
    }
    return {period: values for period, values in window.items() if not np.isnan(values).any()}


def levels_of(window):
    levels = np.abs(list(window.values())).mean(axis=0)
    return np.where(levels > 0, levels, np.inf)


def scaled_changes(window, season):
    levels = levels_of(window) if window else None
    return [(window[period] - window[period - season]) / levels for period in window if period - season in window]


def least_squares(own, others, season, period, signals):
    """The prediction for `period`, given its `signals`, from the series' `own` window and those of `others`."""
    base = max((earlier for earlier in own if (period - earlier) % season == 0), default=None)
    changes = np.array([row for window in [own, *others] for row in scaled_changes(window, season)])
    if base is None or len(changes) < 2 * (len(signals) + 1) or np.isnan(signals).any():
        return np.nan
    design = np.column_stack([np.ones(len(changes)), changes[:, 1:]])
    intercept, *slopes = np.linalg.lstsq(design, changes[:, 0])[0]
    levels = levels_of(own)
    change = intercept * (period - base) / season + np.dot(slopes, (signals - own[base][1:]) / levels[1:])
    return own[base][0] + levels[0] * change


def lent_windows(series, own_key, moment, signals, size=None, zscore=None, spacing=None):
    """What the other series had published by `moment`."""
    windows = []
    for key, rows in series.items():
        published = [row for i, row in enumerate(rows) if all(r["known"] <= moment for r in rows[: i + 1])]
        if key == own_key or not published:
            continue
        if size and moment >= max(row["known"] for row in published) + size * spacing:
            continue
        last = published[-1]["period"]
        windows.append(training_window(rows, last - size + 1 if size else -np.inf, last, signals, zscore))
    return windows
