"""The actuals and signals of a dataset, and what each series had published by a given time."""

import numpy as np
import pyarrow as pa

from forecast_eval.training import Floats, Integers, integers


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
        values[:, self._slots] = as_matrix(self.table, names)
        return values

    def all_known_at(self, series: Integers, cutoff: Integers) -> Integers:
        slots = self.slot(series, np.clip(cutoff, self.first[series], self.last[series]))
        return self.all_known[np.searchsorted(self._slots, slots, side="right") - 1]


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


def as_matrix(table: pa.Table, names: tuple[str, ...]) -> Floats:
    """The columns `names`, one a row, with NaN for NULL."""
    columns = [table[name].cast(pa.float64()).to_numpy() for name in names]
    return np.array(columns, dtype=np.float64).reshape(len(names), table.num_rows)
