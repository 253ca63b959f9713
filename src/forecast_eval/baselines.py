"""The baselines. Running totals are taken once per history; every prediction is then a few look-ups."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pyarrow as pa

from forecast_eval.settings import Dataset
from forecast_eval.training import Floats, Integers, Training, training_sets

BASELINES = ("naive", "seasonal_naive", "drift", "seasonal_drift", "mean", "moving_average", "seasonal_mean", "zero")
"""In the order of their bits in `baseline_set`, as in the macro baseline_names()."""

SEASONS_AVERAGED = 4
LEAST_AVERAGED = 3


class Baselines:
    """One method per baseline that needs history: its prediction of each target, or NaN if there is too little."""

    def __init__(self, training: Training, season: int) -> None:
        self._training = training
        self._season = season
        self._width = training.values.shape[1]
        self._is_known = ~np.isnan(training.values)
        self._has_gaps = not self._is_known.all()

    def naive(self) -> Floats:
        return self._value(self._last)

    def seasonal_naive(self) -> Floats:
        return self._value(self._last_in_season)

    def drift(self) -> Floats:
        return self.naive() + self._slope * (self._training.period - self._last)

    def seasonal_drift(self) -> Floats:
        return self.seasonal_naive() + self._slope * (self._training.period - self._last_in_season)

    def mean(self) -> Floats:
        return self._mean_from(self._training.start)

    def moving_average(self) -> Floats:
        start = self._training.cutoff - max(self._season, LEAST_AVERAGED) + 1
        return np.where(start >= self._training.start, self._mean_from(start), np.nan)

    def seasonal_mean(self) -> Floats:
        total, count = np.zeros((2, len(self._training.row)))
        for seasons_back in range(SEASONS_AVERAGED):
            value = self._value(self._same_point - seasons_back * self._season)
            total += np.nan_to_num(value)
            count += ~np.isnan(value)
        is_long_enough = self._training.cutoff - self._training.start + 1 >= SEASONS_AVERAGED * self._season
        return _divide(total, np.where(is_long_enough, count, 0))

    def _at(self, matrix: np.ndarray, column: Integers) -> np.ndarray:
        """Each target's row of `matrix` at its `column`, or at the nearest that exists."""
        width = matrix.shape[1]
        return np.asarray(np.take(matrix, self._training.row * width + np.clip(column, 0, width - 1)))

    def _value(self, column: Integers) -> Floats:
        """The actual at `column`, which is not after the cutoff; NaN outside the window."""
        is_inside = (column >= self._training.start) & (column < self._width)
        return np.where(is_inside, self._at(self._training.values, column), np.nan)

    def _last_known(self, column: Integers, stride: int) -> Integers:
        """The last of column, column - stride, ... that has an actual; negative if none does."""
        column = column + np.minimum((self._width - 1 - column) // stride, 0) * stride
        if not self._has_gaps or stride > self._width:
            return column
        rows = len(self._is_known)
        known = np.full((rows, -(-self._width // stride) * stride), -1, dtype=np.int32)
        np.copyto(known[:, : self._width], np.arange(self._width, dtype=np.int32), where=self._is_known)
        latest = np.maximum.accumulate(known.reshape(rows, -1, stride), axis=1).reshape(rows, -1)
        return np.where(column < 0, column, self._at(latest, column))

    @cached_property
    def _last(self) -> Integers:
        return self._last_known(self._training.cutoff, 1)

    @cached_property
    def _same_point(self) -> Integers:
        """The last period up to the cutoff at the target's point of the season."""
        training = self._training
        return training.period + (training.cutoff - training.period) // self._season * self._season

    @cached_property
    def _last_in_season(self) -> Integers:
        return self._last_known(self._same_point, self._season)

    @cached_property
    def _slope(self) -> Floats:
        """The mean change per period from the window's first actual to its last."""
        first = self._training.start
        if self._has_gaps:
            known = np.where(self._is_known, np.arange(self._width, dtype=np.int32), np.int32(self._width))
            first = self._at(np.minimum.accumulate(known[:, ::-1], axis=1)[:, ::-1], first)
        return _divide(self.naive() - self._value(first), self._last - first)

    @cached_property
    def _running_total(self) -> Floats:
        values = self._training.values
        return np.cumsum(np.where(self._is_known, values, 0) if self._has_gaps else values, axis=1)

    @cached_property
    def _running_count(self) -> np.ndarray:
        return np.cumsum(self._is_known, axis=1, dtype=np.int32)

    def _mean_from(self, start: Integers) -> Floats:
        def in_window(running: np.ndarray) -> np.ndarray:
            before = np.where(start > 0, self._at(running, start - 1), 0)
            return np.asarray(self._at(running, self._training.cutoff) - before)

        if self._has_gaps:
            return _divide(in_window(self._running_total), in_window(self._running_count))
        count = np.minimum(self._training.cutoff + 1, self._width) - np.maximum(start, 0)
        return _divide(in_window(self._running_total), count)


def _divide(numerator: Floats, denominator: np.ndarray) -> Floats:
    """NaN where the denominator is not positive."""
    quotient = np.full(len(numerator), np.nan)
    np.divide(numerator, denominator, out=quotient, where=denominator > 0)
    return quotient


def baselines_schema(targets: pa.Schema, datasets: Iterable[Dataset]) -> pa.Schema:
    """The columns of add_baselines that are worth storing: not those of baselines that no dataset runs."""
    kept = [field for field in targets if field.name != "train_start_index"]
    in_use = {name for dataset in datasets for name in dataset.options["baselines"]}
    baselines = [(name, pa.float64()) for name in BASELINES if name in in_use]
    return pa.schema([*kept, ("baseline_set", pa.int32()), *baselines])


def add_baselines(dataset: Dataset, history: pa.Table, targets: pa.Table) -> pa.Table:
    """The targets with a column per baseline, NULL where it predicts nothing or the dataset does not run it."""
    count = targets.num_rows
    predictions = {name: np.full(count, 0.0 if name == "zero" else np.nan) for name in dataset.options["baselines"]}
    for training in training_sets(history, targets, dataset.options["outlier_zscore"]):
        baselines = Baselines(training, dataset.season_length)
        for name in predictions.keys() - {"zero"}:
            predictions[name][training.targets] = getattr(baselines, name)()

    baseline_set = np.zeros(count, dtype=np.int32)
    columns = []
    for bit, name in enumerate(BASELINES):
        if name in predictions:
            is_predicted = np.isfinite(predictions[name])
            baseline_set |= is_predicted.astype(np.int32) << bit
            columns.append(pa.array(predictions[name], mask=None if is_predicted.all() else ~is_predicted))
        else:
            columns.append(pa.nulls(count, pa.float64()))
    return pa.table([*targets.columns, baseline_set, *columns], [*targets.column_names, "baseline_set", *BASELINES])
