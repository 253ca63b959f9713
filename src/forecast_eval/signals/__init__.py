"""Regresses the target on signals, out of sample at every cutoff.

The regression is of the target's change over one season on each signal's change over that season, with an intercept.
Each is divided by its mean absolute level in the training window, so that series of any size and sign can share a fit.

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
from forecast_eval.training import Floats, Integers
from forecast_eval.warehouse import Batches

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
    windows = Windows(dataset, History(history), targets, with_panel=any(model["fit"] == "panel" for model in models))
    is_coming = targets["is_coming"].to_numpy()
    tables = []
    for inputs in dict.fromkeys(tuple(model["inputs"]) for model in models):
        summary = windows.summarise(inputs)
        signals = as_matrix(targets, inputs)
        lacks_signal = np.isnan(signals).any(axis=0)
        for model in (model for model in models if tuple(model["inputs"]) == inputs):
            products = windows.pooled(summary) if model["fit"] == "panel" else summary.products[windows.own]
            coefficients = solve(products)[windows.cutoff_of_target]
            predicted = _predict(summary, windows.own[windows.cutoff_of_target], coefficients, signals)
            causes = [lacks_signal, np.isnan(summary.seasons), np.isnan(coefficients[:, 0])]
            errors = pa.array([*ERRORS, None]).take(np.select(causes, range(len(ERRORS)), len(ERRORS)))
            # A coming period whose signals have not arrived yet is no failure.
            table = attempts(dataset, model["model"], targets, predicted, errors)
            tables.append(table.filter(~(is_coming & lacks_signal)))
    return pa.concat_tables(tables)


def _predict(summary: Summary, window: Integers, coefficients: Floats, signals: Floats) -> Floats:
    """Changes add up over seasons, so one fit serves every horizon: the intercept counts once for each season."""
    levels = summary.levels[window]
    changes = (signals.T - summary.bases[:, 1:]) * inverse(levels[:, 1:])
    change = coefficients[:, 0] * summary.seasons + (coefficients[:, 1:] * changes).sum(axis=1)
    return np.asarray(summary.bases[:, 0] + levels[:, 0] * change)
