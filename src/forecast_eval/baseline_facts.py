"""The facts of each training window that the baselines are formulas of; macros/baselines/registry.sql defines them.

Running totals are taken once per history, and every fact is then a few look-ups.
"""

from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from forecast_eval.settings import Dataset
from forecast_eval.training import Floats, Integers, Training, integers, whole_histories, without_outliers

OF_THE_HISTORY = ("last_known", "scale_abs", "scale_squared")
OF_THE_WINDOW = ("latest", "latest_age", "slope", "mean", "recent_mean")
OF_THE_STEP = ("seasonal", "seasonal_age", "seasonal_mean")

FACTS = pa.schema(
    [
        ("series_key", pa.int64()),
        ("cutoff", pa.timestamp("us")),
        ("season_step", pa.int32()),
        *(
            (name, pa.int32() if name.endswith("_age") else pa.float64())
            for name in OF_THE_WINDOW + OF_THE_STEP + OF_THE_HISTORY
        ),
    ]
)

SEASONS_AVERAGED = 4
LEAST_AVERAGED = 3


class Windows:
    """The facts of the windows of `training`. Each is NaN where there is too little history."""

    def __init__(self, training: Training, season: int) -> None:
        self._training = training
        self._season = season
        self._width = training.values.shape[1]
        self._is_known = ~np.isnan(training.values)
        self._has_gaps = not self._is_known.all()

    def of_the_window(self) -> tuple[Floats, ...]:
        row, start, cutoff = self._training.row, self._training.start, self._training.cutoff
        first, last = start, self._last_known(row, cutoff, 1)
        if self._has_gaps:
            known = np.where(self._is_known, np.arange(self._width, dtype=np.int32), np.int32(self._width))
            first = _at(np.minimum.accumulate(known[:, ::-1], axis=1)[:, ::-1], row, start)
        latest = self._value(row, last, start)
        recent = cutoff - max(self._season, LEAST_AVERAGED) + 1
        return (
            latest,
            np.where(np.isnan(latest), np.nan, cutoff - last),
            _divide(latest - self._value(row, first, start), last - first),
            self._mean_from(start),
            np.where(recent >= start, self._mean_from(recent), np.nan),
        )

    def of_the_step(self, window: Integers, step: Integers) -> tuple[Floats, ...]:
        """For each pair of a window's number and a step of the season."""
        row, start, cutoff = (
            each[window] for each in (self._training.row, self._training.start, self._training.cutoff)
        )
        same_point = cutoff + step + 1 - self._season
        last = self._last_known(row, same_point, self._season)
        seasonal = self._value(row, last, start)
        total, count = np.zeros((2, len(row)))
        for seasons_back in range(SEASONS_AVERAGED):
            value = self._value(row, same_point - seasons_back * self._season, start)
            is_known = ~np.isnan(value)
            np.add(total, value, out=total, where=is_known)
            count += is_known
        is_long_enough = cutoff - start + 1 >= SEASONS_AVERAGED * self._season
        return seasonal, np.where(np.isnan(seasonal), np.nan, cutoff - last), _divide(total, count * is_long_enough)

    def of_the_history(self, delays: Floats | None) -> tuple[Floats, ...]:
        """`delays` has the periods by which each actual was overdue. A change is known once both its ends are."""
        values, row, cutoff, season = self._training.values, self._training.row, self._training.cutoff, self._season
        last_known = self._value(row, self._last_known(row, cutoff, 1), np.zeros_like(row))
        if self._width <= season:
            return last_known, *np.full((2, len(row)), np.nan)
        changes = np.abs(values[:, season:] - values[:, :-season])
        is_known = ~np.isnan(changes)
        changes[~is_known] = 0

        def up_to_cutoff(terms: np.ndarray) -> Floats:
            if delays is not None:
                delay = np.nan_to_num(np.maximum(delays[:, season:], delays[:, :-season] - season)).astype(np.int64)
                cells = (np.arange(terms.size).reshape(terms.shape) + delay).ravel()
                terms = np.bincount(cells, terms.ravel(), terms.size).reshape(terms.shape)
            return np.where(cutoff >= season, _at(np.cumsum(terms, axis=1), row, cutoff - season), 0)

        is_plain = delays is None and not self._has_gaps
        count = np.minimum(cutoff + 1, self._width) - season if is_plain else up_to_cutoff(is_known)
        return last_known, _divide(up_to_cutoff(changes), count), _divide(up_to_cutoff(changes * changes), count)

    def _value(self, row: Integers, column: Integers, start: Integers) -> Floats:
        """The actual at `column`, which is not after the cutoff; NaN outside the window."""
        is_inside = (column >= start) & (column < self._width)
        return np.where(is_inside, _at(self._training.values, row, column), np.nan)

    def _last_known(self, row: Integers, column: Integers, stride: int) -> Integers:
        """The last of column, column - stride, ... that has an actual; negative if none does."""
        if (column >= self._width).any():
            column = column + np.minimum((self._width - 1 - column) // stride, 0) * stride
        if not self._has_gaps or stride > self._width:
            return column
        rows = len(self._is_known)
        known = np.full((rows, -(-self._width // stride) * stride), -1, dtype=np.int32)
        np.copyto(known[:, : self._width], np.arange(self._width, dtype=np.int32), where=self._is_known)
        latest = np.maximum.accumulate(known.reshape(rows, -1, stride), axis=1).reshape(rows, -1)
        return np.where(column < 0, column, _at(latest, row, column))

    @cached_property
    def _running_total(self) -> Floats:
        values = self._training.values
        return np.cumsum(np.where(self._is_known, values, 0) if self._has_gaps else values, axis=1)

    @cached_property
    def _running_count(self) -> np.ndarray:
        return np.cumsum(self._is_known, axis=1, dtype=np.int32)

    def _mean_from(self, start: Integers) -> Floats:
        row, cutoff = self._training.row, self._training.cutoff

        def in_window(running: np.ndarray) -> np.ndarray:
            return np.asarray(_at(running, row, cutoff) - np.where(start > 0, _at(running, row, start - 1), 0))

        if self._has_gaps:
            return _divide(in_window(self._running_total), in_window(self._running_count))
        return _divide(in_window(self._running_total), np.minimum(cutoff + 1, self._width) - np.maximum(start, 0))


def _at(matrix: np.ndarray, row: Integers, column: Integers) -> np.ndarray:
    """Each `row` of `matrix` at its `column`, or at the nearest that exists."""
    width = matrix.shape[1]
    return np.asarray(np.take(matrix, row * width + np.clip(column, 0, width - 1)))


def _divide(numerator: Floats, denominator: np.ndarray) -> Floats:
    """NaN where the denominator is not positive."""
    quotient = np.full(len(numerator), np.nan)
    np.divide(numerator, denominator, out=quotient, where=denominator > 0)
    return quotient


def _column(name: str, values: Floats) -> pa.Array:
    is_null = np.isnan(values)
    numbers = np.nan_to_num(values).astype(np.int32) if name.endswith("_age") else values
    return pa.array(numbers, mask=is_null if is_null.any() else None)


def baseline_facts(dataset: Dataset, history: pa.Table, cutoffs: pa.Table) -> pa.Table:
    """A row for each step of each row of int_forecast_cutoffs. A cutoff before its series' first actual has none."""
    season, zscore = dataset.season_length, dataset.options["outlier_zscore"]
    requests = cutoffs.append_column("period_index", cutoffs["cutoff_index"])
    first_steps, n_steps = integers(cutoffs, "first_step_horizon") - 1, integers(cutoffs, "n_steps")
    delays = None
    if "known_from_index" in history.column_names:
        delay = pc.subtract(history["known_from_index"], history["period_index"]).cast(pa.float64())
        delays = whole_histories(history.drop_columns("value").append_column("value", delay), requests)

    tables = [FACTS.empty_table()]
    for whole in whole_histories(history, requests):
        unfiltered = Windows(whole, season)
        of_history = np.empty((len(OF_THE_HISTORY), cutoffs.num_rows))
        of_history[:, whole.targets] = unfiltered.of_the_history(next(delays).values if delays else None)
        for training in [whole] if zscore is None else without_outliers(whole, zscore, season):
            windows = unfiltered if zscore is None else Windows(training, season)
            counts = n_steps[training.targets]
            window = np.repeat(np.arange(len(counts)), counts)
            step = (
                np.arange(len(window)) + (first_steps[training.targets] - np.cumsum(counts) + counts)[window]
            ) % season
            of_cutoff = zip(
                OF_THE_WINDOW + OF_THE_HISTORY,
                (*windows.of_the_window(), *of_history[:, training.targets]),
                strict=True,
            )
            table = cutoffs.select(["series_key", "cutoff"]).take(training.targets)
            for name, values in of_cutoff:
                table = table.append_column(name, _column(name, values))
            table = table.take(window).append_column("season_step", pa.array(step.astype(np.int32)))
            for name, values in zip(OF_THE_STEP, windows.of_the_step(window, step), strict=True):
                table = table.append_column(name, _column(name, values))
            tables.append(table.select(FACTS.names).cast(FACTS))
    return pa.concat_tables(tables)
