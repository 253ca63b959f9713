"""The training data of each cutoff, as rows of dense matrices."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

MOST_CELLS = 4_000_000
"""The size of a matrix of windows when outliers are dropped, and each cutoff needs a copy of its history."""


@dataclass(frozen=True)
class Training:
    """What some of the targets may be predicted from.

    `values` has one history a row and NaN where there is no actual. Target `targets[i]` trains on columns `start[i]`
    to `cutoff[i]` of row `row[i]`, and predicts column `period[i]`. The last two may lie beyond the matrix.
    """

    values: Floats
    targets: Integers
    row: Integers
    start: Integers
    cutoff: Integers
    period: Integers


def integers(table: pa.Table, name: str) -> Integers:
    return np.asarray(table[name].to_numpy(), dtype=np.int64)


def training_sets(
    history: pa.Table, targets: pa.Table, outlier_zscore: float | None, season: int
) -> Iterator[Training]:
    """Split the targets among matrices of their histories. A target whose window is empty is in none.

    `history` has series_key, period_index and value; `targets` has series_key, train_start_index, cutoff_index and
    period_index. Neither needs to be in order.
    """
    for whole in whole_histories(history, targets):
        has_window = (whole.start <= whole.cutoff) & (whole.start < whole.values.shape[1])
        if has_window.any():
            parts = (whole.targets, whole.row, whole.start, whole.cutoff, whole.period)
            training = Training(whole.values, *(part[has_window] for part in parts))
            yield from [training] if outlier_zscore is None else without_outliers(training, outlier_zscore, season)


def whole_histories(history: pa.Table, targets: pa.Table) -> Iterator[Training]:
    """The targets that have any actual up to their cutoff, whatever their window.

    There is one matrix for each doubling of length, so that a long series does not widen the rows of many short ones.
    """
    coded = history["series_key"].combine_chunks().dictionary_encode()
    series, periods, values = coded.indices.to_numpy(), integers(history, "period_index"), history["value"].to_numpy()
    first = np.full(len(coded.dictionary), periods.max())
    last = np.full(len(coded.dictionary), periods.min())
    np.minimum.at(first, series, periods)
    np.maximum.at(last, series, periods)
    length = np.maximum(last - first + 1, 1)
    size_class = np.frexp(length)[1]

    found = pc.index_in(targets["series_key"], coded.dictionary)
    target_series = found.fill_null(0).to_numpy()
    origin = first[target_series]
    start, cutoff, period = (
        np.asarray(targets[name].fill_null(0).to_numpy(), dtype=np.int64) - origin
        for name in ("train_start_index", "cutoff_index", "period_index")
    )
    target_class = np.where(found.is_valid().to_numpy() & (cutoff >= 0), size_class[target_series], 0)

    classes = np.unique(size_class)
    for size in classes:
        is_member = size_class == size
        row = np.cumsum(is_member) - 1
        width = length[is_member].max()
        own = slice(None) if len(classes) == 1 else is_member[series]
        matrix = np.full((row[-1] + 1, width), np.nan)
        matrix.ravel()[(row * width - first)[series[own]] + periods[own]] = values[own]
        chosen = np.flatnonzero(target_class == size)
        if len(chosen):
            yield Training(matrix, chosen, row[target_series[chosen]], start[chosen], cutoff[chosen], period[chosen])


def distinct_cutoffs(training: Training) -> tuple[Integers, Integers]:
    """A target that stands for each (row, cutoff), and for every target the number of its (row, cutoff)."""
    pair = training.row * (training.cutoff.max() + 1) + training.cutoff
    _, representative, number = np.unique(pair, return_index=True, return_inverse=True)
    return representative, number


def outliers(windows: Floats, zscore: float, season: int) -> NDArray[np.bool_]:
    """Where a value is too far from the others of its row at the same point of the season.

    This is its studentised residual, with a variance of at least that of all points together. A point needs three
    values, and always keeps the one nearest to its mean.
    """
    rows, width = windows.shape
    if width <= 2 * season:
        return np.zeros(windows.shape, dtype=np.bool_)
    values = np.pad(windows, ((0, 0), (0, -width % season)), constant_values=np.nan).reshape(rows, -1, season)
    count = np.sum(~np.isnan(values), axis=1, keepdims=True)
    freedom = np.maximum(count - 1, 0)
    squares = (values - np.nansum(values, axis=1, keepdims=True) / np.maximum(count, 1)) ** 2
    total = np.nansum(squares, axis=1, keepdims=True)
    pooled = total.sum(axis=2, keepdims=True) / np.maximum(freedom.sum(axis=2, keepdims=True), 1)
    squares *= count / np.maximum(freedom, 1)
    variance = np.maximum((total - squares) / np.maximum(count - 2, 1), pooled)
    # The margins keep a flat window, whose deviations are all rounding error.
    is_outlier = (count >= 3) & (squares > zscore**2 * (1 + 1e-9) * variance + 1e-24 * values**2)
    return np.asarray(is_outlier.reshape(rows, -1)[:, :width])


def without_outliers(training: Training, zscore: float, season: int) -> Iterator[Training]:
    """Give each cutoff a row of its own, less the outliers of that window."""
    representative, number = distinct_cutoffs(training)
    columns = np.arange(training.values.shape[1])
    chunk = max(MOST_CELLS // len(columns), 1)
    order = np.argsort(number, kind="stable")
    edges = np.searchsorted(number[order], np.arange(0, len(representative) + chunk, chunk))
    for index, offset in enumerate(range(0, len(representative), chunk)):
        own = representative[offset : offset + chunk]
        windows = training.values[training.row[own]]
        windows[(columns < training.start[own, None]) | (columns > training.cutoff[own, None])] = np.nan
        windows[outliers(windows, zscore, season)] = np.nan
        chosen = order[edges[index] : edges[index + 1]]
        yield Training(
            windows,
            training.targets[chosen],
            number[chosen] - offset,
            training.start[chosen],
            training.cutoff[chosen],
            training.period[chosen],
        )
