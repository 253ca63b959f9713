"""Regresses the target on signals, out of sample at every cutoff.

The regression is of the target's change over one season on each signal's change over that season, the target's last
known change and an intercept. Each is divided by its mean absolute level in the training window, so that series of any
size and sign can share a fit.

A training window is reduced to its sums of products. An individual fit solves those of one window, and a panel fit
their total over the series, so all fits are solved at once.
"""

import numpy as np
import pyarrow as pa

from forecast_eval.attempts import attempts
from forecast_eval.settings import Dataset
from forecast_eval.signals.history import History, as_matrix
from forecast_eval.signals.least_squares import ROWS_PER_COEFFICIENT, inverse, solve
from forecast_eval.signals.windows import Summary, Windows
from forecast_eval.training import Floats, Integers, integers
from forecast_eval.warehouse import Batches

LONGEST_LAG = 13
"""Each horizon up to this one, and within a season, costs a fit of its own."""

ERRORS = (
    "The period has no value of a signal, or none published before its actual. See signals.known_at.",
    "No training period at this point of the season has the actual and the signals.",
    f"Too little history: a fit needs {ROWS_PER_COEFFICIENT} changes over a season for each signal and the intercept.",
)


def signal_batches(batches: list[Batches]) -> list[Batches]:
    """Those of the datasets with signals. A panel fit needs its whole dataset in one."""
    fits = [(each, {model["fit"] for model in each.dataset.options["signal_models"]}) for each in batches]
    return [Batches(each.dataset, 1) if "panel" in own else each for each, own in fits if own]


def regress_on_signals(dataset: Dataset, history: pa.Table, targets: pa.Table) -> pa.Table:
    """Every signal model's attempt at the rows of int_forecast_signal_targets, from int_forecast_signal_history."""
    models = dataset.options["signal_models"]
    # The other rows are there for forecasters.
    history = history.filter(history["value"].is_valid())
    targets = targets.filter(targets["train_start_index"].is_valid())
    windows = Windows(dataset, History(history), targets, with_panel=any(model["fit"] == "panel" for model in models))
    is_coming = targets["is_coming"].to_numpy()
    horizons = integers(targets, "period_index") - integers(targets, "cutoff_index")
    lags = np.where(horizons <= min(dataset.season_length, LONGEST_LAG), horizons, 0)
    tables = []
    for inputs in dict.fromkeys(tuple(model["inputs"]) for model in models):
        signals = as_matrix(targets, inputs)
        lacks_signal = np.isnan(signals).any(axis=0)
        names = {model["fit"]: model["model"] for model in models if tuple(model["inputs"]) == inputs}
        predicted = {fit: np.full(targets.num_rows, np.nan) for fit in names}
        causes = {fit: np.where(lacks_signal, 0, len(ERRORS)) for fit in names}
        # Each horizon has a fit of its own. The one with no last change comes last, for whatever those left.
        for lag in [*np.unique(lags[lags > 0]).tolist(), 0]:
            is_open = {fit: np.isnan(predicted[fit]) & ~lacks_signal & ((lags == lag) | (lag == 0)) for fit in names}
            if not any(own.any() for own in is_open.values()):
                continue
            summary = windows.summarise(inputs, lag)
            for fit, own in is_open.items():
                coefficients = solve(windows.pooled(summary) if fit == "panel" else summary.products[windows.own])
                coefficients = coefficients[windows.cutoff_of_target]
                predicted[fit][own] = _predict(summary, windows.own[windows.cutoff_of_target], coefficients, signals)[
                    own
                ]
                causes[fit][own] = np.select([np.isnan(summary.seasons), np.isnan(coefficients[:, 0])], [1, 2], 3)[own]
        for fit, name in names.items():
            table = attempts(dataset, name, targets, predicted[fit], pa.array([*ERRORS, None]).take(causes[fit]))
            # A coming period whose signals have not arrived yet is no failure.
            tables.append(table.filter(~(is_coming & lacks_signal)))
    return pa.concat_tables(tables)


def _predict(summary: Summary, window: Integers, coefficients: Floats, signals: Floats) -> Floats:
    """Changes add up over seasons, so the intercept counts once for each. The last change serves one season only."""
    levels = summary.levels[window]
    changes = (signals.T - summary.bases[:, 1:]) * inverse(levels[:, 1:])
    if coefficients.shape[1] > levels.shape[1]:
        changes = np.column_stack([changes, np.where(summary.seasons == 1, summary.last_changes[window], np.nan)])
    change = coefficients[:, 0] * summary.seasons + (coefficients[:, 1:] * changes).sum(axis=1)
    return np.asarray(summary.bases[:, 0] + levels[:, 0] * change)
