"""Regresses the target on signals, out of sample at every cutoff.

The regression is of the target's change over one season on each signal's change over that season, with an intercept.
Each is divided by its mean absolute level in the training window, so that series of any size and sign can share a fit.

A training window is reduced to its sums of products. An individual fit solves those of one window, and a panel fit
their total over the series, so all fits are solved at once.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from forecast_eval.attempts import attempts
from forecast_eval.settings import Dataset
from forecast_eval.training import Floats, Integers, integers, training_sets

ROWS_PER_COEFFICIENT = 2
CELLS_PER_CHUNK = 100_000
"""Windows are summed a few at a time, so that they stay in the processor's cache."""

ROUNDING = 1e-14
"""A signal whose changes are a smaller share of its level than this is constant."""

COLLINEAR = 1e-10
"""A signal with a smaller share of its variation to itself adds nothing to the intercept and the other signals."""

ERRORS = (
    "The period has no value of a signal, or none published before its actual. See signals.known_at.",
    "No training period at this point of the season has the actual and the signals.",
    f"Too little history: a fit needs {ROWS_PER_COEFFICIENT} changes over a season for each signal and the intercept.",
)


def regress_on_signals(dataset: Dataset, history: pa.Table, targets: pa.Table) -> pa.Table:
    """Every signal model's attempt at the rows of int_forecast_signal_targets, from int_forecast_signal_history."""
    models = dataset.options["signal_models"]
    windows = Windows(dataset, History(history), targets, with_panel=any(model["fit"] == "panel" for model in models))
    is_coming = targets["is_coming"].to_numpy()
    tables = []
    for inputs in dict.fromkeys(tuple(model["inputs"]) for model in models):
        summary = windows.summarise(inputs)
        signals = _matrix(targets, inputs)
        lacks_signal = np.isnan(signals).any(axis=0)
        for model in (model for model in models if tuple(model["inputs"]) == inputs):
            products = windows.pooled(summary) if model["fit"] == "panel" else summary.products[windows.own]
            coefficients = _solve(products)[windows.cutoff_of_target]
            predicted = _predict(summary, windows.own[windows.cutoff_of_target], coefficients, signals)
            causes = [lacks_signal, np.isnan(summary.seasons), np.isnan(coefficients[:, 0])]
            errors = pa.array([*ERRORS, None]).take(np.select(causes, range(len(ERRORS)), len(ERRORS)))
            # A coming period whose signals have not arrived yet is no failure.
            table = attempts(dataset, model["model"], targets, predicted, errors)
            tables.append(table.filter(~(is_coming & lacks_signal)))
    return pa.concat_tables(tables)


class History:
    """The periods of all series laid end to end. Each period has a slot, whether or not it has an actual."""

    def __init__(self, table: pa.Table) -> None:
        self.table = table.sort_by([("series_key", "ascending"), ("period_index", "ascending")])
        self.period = integers(self.table, "period_index")
        self.keys, starts, self.series = np.unique(
            integers(self.table, "series_key"), return_index=True, return_inverse=True
        )
        self.first, self.last = self.period[starts], np.maximum.reduceat(self.period, starts)
        lengths = self.last - self.first + 1
        self._slot_of_zero = np.cumsum(lengths) - lengths - self.first
        self._slots = self.slot(self.series, self.period)

        known = integers(self.table, "known_second")
        self.all_known = np.concatenate([np.maximum.accumulate(own) for own in np.split(known, starts[1:])])
        """For each row, when it and all earlier rows of its series had been published."""

    def slot(self, series: Integers, period: Integers) -> Integers:
        return self._slot_of_zero[series] + period

    def in_slots(self, names: tuple[str, ...]) -> Floats:
        """The columns `names`, one a row, with NaN in the gaps."""
        values = np.full((len(names), self._slots[-1] + 1), np.nan)
        values[:, self._slots] = _matrix(self.table, names)
        return values

    def all_known_at(self, series: Integers, cutoff: Integers) -> Integers:
        slots = self.slot(series, np.clip(cutoff, self.first[series], self.last[series]))
        return self.all_known[np.searchsorted(self._slots, slots, side="right") - 1]


@dataclass(frozen=True)
class Summary:
    """All that the training windows say about the target and one set of signals, in that order."""

    products: Floats
    """For each window, the sums of products of 1 and the scaled changes."""
    levels: Floats
    """For each window, the mean absolute values that scale the changes."""
    bases: Floats
    """For each target, the values in the last complete training period at its point of the season."""
    seasons: Floats
    """For each target, how many seasons back that period is; NaN if there is none."""


class Windows:
    """The training windows: one for each series and cutoff, and those that a series lends to others' panel fits."""

    def __init__(self, dataset: Dataset, history: History, targets: pa.Table, *, with_panel: bool) -> None:
        self._dataset, self._history = dataset, history
        series = np.searchsorted(history.keys, integers(targets, "series_key"))
        start, cutoff, self._period = (
            integers(targets, name) for name in ("train_start_index", "cutoff_index", "period_index")
        )
        first, self.cutoff_of_target = _distinct_pairs(series, cutoff)
        series, start, cutoff = series[first], start[first], cutoff[first]

        if with_panel:
            longest = int((cutoff - start).max()) + 1
            size = (dataset.options["max_train_periods"] or longest) if dataset.options["has_window"] else None
            self._panel = Panel(history, series, integers(targets, "fitted_second")[first], size)
            series = np.concatenate([series, history.series[self._panel.rows]])
            start = np.concatenate([start, self._panel.start])
            cutoff = np.concatenate([cutoff, history.period[self._panel.rows]])

        distinct, number = _distinct_pairs(series, cutoff)
        self._series, self._start, self._cutoff = series[distinct], start[distinct], cutoff[distinct]
        self.own, self._lent = number[: len(first)], number[len(first) :]

        window_of_target = self.own[self.cutoff_of_target]
        self._targets_in_order = np.argsort(window_of_target, kind="stable")
        self._target_counts = np.bincount(window_of_target, minlength=len(distinct))
        self._target_ends = np.cumsum(self._target_counts)

    def summarise(self, inputs: tuple[str, ...]) -> Summary:
        season, count, size = self._dataset.season_length, len(self._series), len(inputs) + 1
        summary = Summary(
            products=np.zeros((count, size + 1, size + 1)),
            levels=np.zeros((count, size)),
            bases=np.full((len(self._period), size), np.nan),
            seasons=np.full(len(self._period), np.nan),
        )
        for windows, values, is_complete in self._chunks(inputs):
            levels = np.abs(values).sum(axis=2) / np.maximum(is_complete.sum(axis=1), 1)
            is_pair = is_complete[:, :-season] & is_complete[:, season:]
            changes = (values[..., :-season] - values[..., season:]) * _inverse(levels)[..., None] * is_pair
            changes[1:][np.abs(changes[1:]) < ROUNDING] = 0
            rows = np.concatenate([is_pair[None], changes]).transpose(1, 0, 2)
            summary.products[windows] = rows @ rows.transpose(0, 2, 1)
            summary.levels[windows] = levels.T

            row, targets = self._targets_of(windows)
            horizon = self._period[targets] - self._cutoff[windows][row]
            point = -horizon % season
            age = is_complete.reshape(len(windows), -1, season).argmax(axis=1)[row, point] * season + point
            summary.bases[targets] = values[:, row, age].T
            summary.seasons[targets] = np.where(is_complete[row, age], (horizon + age) // season, np.nan)
        return summary

    def pooled(self, summary: Summary) -> Floats:
        """For each cutoff, the sums of products of its own window and those that other series had published."""
        # A target that has only ever been zero has no scale, and so nothing to teach a panel.
        products = summary.products * (summary.levels[:, 0] > 0)[:, None, None]
        # Running totals leave rounding error where a signal has stopped moving. Counts are exact, and clear it.
        moves = (np.diagonal(products, axis1=1, axis2=2) > 0).astype(np.float64)
        total, movers = (part[self.own] + self._panel.others(part[self._lent]) for part in (products, moves))
        return np.where((movers[:, :, None] > 0) & (movers[:, None, :] > 0), total, 0.0)

    def _chunks(self, inputs: tuple[str, ...]) -> Iterator[tuple[Integers, Floats, np.ndarray]]:
        """Some windows, their values by (variable, window, periods before the cutoff), and where all are present.

        The values of an incomplete period are 0. The last axis is a whole number of seasons.
        """
        history, season = self._history, self._dataset.season_length
        signals = history.in_slots(inputs)
        signals_known = history.in_slots(("signals_known_second",))[0]
        # An undated value counts as always known, and a missing one as never.
        signals_known[np.isnan(signals_known)] = -np.inf
        signals_known[np.isnan(signals).any(axis=0)] = np.inf
        signals = np.nan_to_num(signals)
        known = history.all_known_at(self._series, self._cutoff)
        cutoff_slot = history.slot(self._series, self._cutoff)
        requests = {
            "series_key": history.keys[self._series],
            "train_start_index": self._start,
            "cutoff_index": self._cutoff,
            "period_index": self._cutoff,
        }
        for training in training_sets(history.table, pa.table(requests), self._dataset.options["outlier_zscore"]):
            lengths = training.cutoff - training.start + 1
            order = np.argsort(lengths, kind="stable")
            step = max(CELLS_PER_CHUNK // max(lengths.max(), season), 1)
            for chunk in np.split(order, range(step, len(order), step)):
                windows = training.targets[chunk]
                ages = np.arange(-(-lengths[chunk].max() // season) * season)
                columns = training.cutoff[chunk, None] - ages
                slots = cutoff_slot[windows, None] - ages
                width = training.values.shape[1]
                actuals = training.values.take(training.row[chunk, None] * width + columns, mode="clip")
                is_complete = (columns >= training.start[chunk, None]) & (columns < width) & ~np.isnan(actuals)
                if inputs:
                    is_complete &= signals_known.take(slots, mode="clip") <= known[windows, None]
                values = np.concatenate([actuals[None], signals.take(slots, axis=1, mode="clip")])
                yield windows, np.where(is_complete, values, 0.0), is_complete

    def _targets_of(self, windows: Integers) -> tuple[Integers, Integers]:
        """The targets that train on `windows`, each after the position of its window among them."""
        counts = self._target_counts[windows]
        position = np.repeat(np.arange(len(windows)), counts)
        shift = self._target_ends[windows] - np.cumsum(counts)
        return position, self._targets_in_order[np.arange(len(position)) + shift[position]]


class Panel:
    """Which window each series lends to the fit of each cutoff: the one ending with its last actual published by then.

    This goes by time, as the period indexes of observed series have nothing in common.
    """

    def __init__(self, history: History, series: Integers, fitted: Integers, window_size: int | None) -> None:
        times, self._time = np.unique(fitted, return_inverse=True)
        self._time_count = len(times)
        is_last = np.append(np.diff(history.series) != 0, True)
        until = np.where(is_last, np.iinfo(np.int64).max, np.roll(history.all_known, -1))
        start = history.first[history.series]
        if window_size is not None:
            start = np.maximum(start, history.period - window_size + 1)
            until = np.minimum(until, history.all_known + window_size * _usual_spacing(history, is_last))

        enters, leaves = np.searchsorted(times, history.all_known), np.searchsorted(times, until)
        self.rows = np.flatnonzero(enters < leaves)
        """The rows of the history at which a lent window ends."""
        self.start = start[self.rows]
        self._enters, self._leaves = enters[self.rows], leaves[self.rows]

        # What a series lends at the time of its own fit gives way to its own window. The keys are in order.
        lender = history.series[self.rows]
        found = np.searchsorted(lender * len(times) + self._enters, series * len(times) + self._time, side="right") - 1
        self._lends_to_itself = np.flatnonzero(found >= 0)
        found = found[self._lends_to_itself]
        is_own = (lender[found] == series[self._lends_to_itself]) & (
            self._leaves[found] > self._time[self._lends_to_itself]
        )
        self._lends_to_itself, self._lent_to_itself = self._lends_to_itself[is_own], found[is_own]

    def others(self, lent: Floats) -> Floats:
        """For each cutoff, the total of `lent`, which has an entry for each of `rows`, over the other series."""
        steps = np.zeros((self._time_count + 1, *lent.shape[1:]))
        np.add.at(steps, self._enters, lent)
        np.subtract.at(steps, self._leaves, lent)
        totals = np.cumsum(steps, axis=0)[self._time]
        totals[self._lends_to_itself] -= lent[self._lent_to_itself]
        return totals


def _usual_spacing(history: History, is_last: np.ndarray) -> int:
    """The median seconds from one period's publication to the next."""
    seconds = np.diff(history.all_known)[~is_last[:-1]] / np.diff(history.period)[~is_last[:-1]]
    return int(np.median(seconds[seconds > 0])) if (seconds > 0).any() else 1


def _solve(products: Floats) -> Floats:
    """Least squares from sums of products of (1, target, signals): the intercept, then the slopes. NaN on too few rows.

    A constant signal gets no slope. Collinear signals share theirs, whatever their units or order.
    """
    count, sums = products[:, 0, 0], products[:, 0, 1:]
    means = sums * _inverse(count)[:, None]
    centred = products[:, 1:, 1:] - sums[:, :, None] * means[:, None, :]
    variation, squares = (np.diagonal(matrix, axis1=1, axis2=2) for matrix in (centred[:, 1:, 1:], products[:, 2:, 2:]))
    unit = _inverse(np.sqrt(np.where(variation > COLLINEAR * squares, np.abs(variation), 0)))
    slopes = centred[:, 1:, 0] * unit
    if slopes.shape[1] > 1:
        correlations = centred[:, 1:, 1:] * unit[:, :, None] * unit[:, None, :]
        slopes = np.einsum("wij,wj->wi", np.linalg.pinv(correlations, COLLINEAR, hermitian=True), slopes)
    slopes *= unit
    coefficients = np.column_stack([means[:, 0] - (slopes * means[:, 1:]).sum(axis=1), slopes])
    return np.where(count[:, None] >= ROWS_PER_COEFFICIENT * coefficients.shape[1], coefficients, np.nan)


def _predict(summary: Summary, window: Integers, coefficients: Floats, signals: Floats) -> Floats:
    """Changes add up over seasons, so one fit serves every horizon: the intercept counts once for each season."""
    levels = summary.levels[window]
    changes = (signals.T - summary.bases[:, 1:]) * _inverse(levels[:, 1:])
    change = coefficients[:, 0] * summary.seasons + (coefficients[:, 1:] * changes).sum(axis=1)
    return np.asarray(summary.bases[:, 0] + levels[:, 0] * change)


def _distinct_pairs(series: Integers, period: Integers) -> tuple[Integers, Integers]:
    """The first position of each distinct (series, period), and for every position the number of its pair."""
    pair = series * (np.ptp(period) + 1) + period - period.min()
    _, first, number = np.unique(pair, return_index=True, return_inverse=True)
    return first, number


def _matrix(table: pa.Table, names: tuple[str, ...]) -> Floats:
    """The columns `names`, one a row, with NaN for NULL."""
    columns = [table[name].cast(pa.float64()).to_numpy() for name in names]
    return np.array(columns, dtype=np.float64).reshape(len(names), table.num_rows)


def _inverse(values: Floats) -> Floats:
    """1 / values, and 0 where they are 0."""
    return np.divide(1, values, out=np.zeros(values.shape), where=values > 0)
