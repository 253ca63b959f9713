"""Reduces each training window to the sums of products that a regression needs."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from forecast_eval.settings import Dataset
from forecast_eval.signals.history import History, Panel
from forecast_eval.signals.least_squares import inverse
from forecast_eval.training import Floats, Integers, integers, training_sets

CELLS_PER_CHUNK = 100_000
"""Windows are summed a few at a time, so that they stay in the processor's cache."""

ROUNDING = 1e-14
"""A signal whose changes are a smaller share of its level than this is constant."""


@dataclass(frozen=True)
class Summary:
    """All that the training windows say about the target and one set of signals, in that order."""

    products: Floats
    """For each window, the sums of products of 1, the scaled changes and, with a lag, the target's earlier one."""
    levels: Floats
    """For each window, the mean absolute values that scale the changes."""
    bases: Floats
    """For each target, the values in the last complete training period at its point of the season."""
    seasons: Floats
    """For each target, how many seasons back that period is; NaN if there is none."""
    last_changes: Floats
    """For each window, the target's scaled change over the season up to the cutoff; NaN if it is unknown."""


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

    def summarise(self, inputs: tuple[str, ...], lag: int) -> Summary:
        """With a `lag` above 0, each change stands beside the target's own of that many periods before."""
        season, count, size = self._dataset.season_length, len(self._series), len(inputs) + 1
        terms = size + 1 + (lag > 0)
        summary = Summary(
            products=np.zeros((count, terms, terms)),
            levels=np.zeros((count, size)),
            bases=np.full((len(self._period), size), np.nan),
            seasons=np.full(len(self._period), np.nan),
            last_changes=np.full(count, np.nan),
        )
        for windows, actuals, values, is_complete in self._chunks(inputs):
            levels = np.abs(values).sum(axis=2) / np.maximum(is_complete.sum(axis=1), 1)
            is_pair = is_complete[:, :-season] & is_complete[:, season:]
            changes = (values[..., :-season] - values[..., season:]) * inverse(levels)[..., None]
            if lag and is_pair.size:
                own = (actuals[:, :-season] - actuals[:, season:]) * inverse(levels[0])[:, None]
                summary.last_changes[windows] = own[:, 0]
                earlier = np.pad(own, ((0, 0), (0, lag)), constant_values=np.nan)[:, lag:]
                is_pair &= ~np.isnan(earlier)
                changes = np.concatenate([changes, np.nan_to_num(earlier)[None]])
            changes *= is_pair
            changes[1:][np.abs(changes[1:]) < ROUNDING] = 0
            rows = np.concatenate([is_pair[None], changes]).transpose(1, 0, 2)
            summary.products[windows, : rows.shape[1], : rows.shape[1]] = rows @ rows.transpose(0, 2, 1)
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

    def _chunks(self, inputs: tuple[str, ...]) -> Iterator[tuple[Integers, Floats, Floats, np.ndarray]]:
        """Some windows, their actuals, their values by (variable, window, age), and where all of those are present.

        A missing actual is NaN; an incomplete period's values are 0. The last axis is a whole number of seasons.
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
        zscore = self._dataset.options["outlier_zscore"]
        for training in training_sets(history.table, pa.table(requests), zscore, season):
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
                actuals[~is_complete] = np.nan
                if inputs:
                    is_complete &= signals_known.take(slots, mode="clip") <= known[windows, None]
                values = np.concatenate([actuals[None], signals.take(slots, axis=1, mode="clip")])
                yield windows, actuals, np.where(is_complete, values, 0.0), is_complete

    def _targets_of(self, windows: Integers) -> tuple[Integers, Integers]:
        """The targets that train on `windows`, each after the position of its window among them."""
        counts = self._target_counts[windows]
        position = np.repeat(np.arange(len(windows)), counts)
        shift = self._target_ends[windows] - np.cumsum(counts)
        return position, self._targets_in_order[np.arange(len(position)) + shift[position]]


def _distinct_pairs(series: Integers, period: Integers) -> tuple[Integers, Integers]:
    """The first position of each distinct (series, period), and for every position the number of its pair."""
    pair = series * (np.ptp(period) + 1) + period - period.min()
    _, first, number = np.unique(pair, return_index=True, return_inverse=True)
    return first, number
