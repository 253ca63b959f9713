"""Reads what a forecaster returns, as a matrix: the point prediction, and then a row for each quantile."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from forecast_eval.training import Floats

KEYS = ["unique_id", "ds"]


class BadReturn(Exception):
    """The forecaster ran, but what it returned cannot be used."""


def interval_levels(quantiles: list[float]) -> list[float]:
    """statsforecast's `level` for these quantiles. It names its results after them, so 80 must not be 80.0."""
    levels = sorted({round(abs(200 * quantile - 100), 6) for quantile in quantiles})
    return [int(level) if level == int(level) else level for level in levels]


def _quantile_named(name: Any) -> float | None:
    """0.1 for 0.1, "0.1", "lo-80" and "model-lo-80"."""
    if bound := re.search(r"(?:^|-)(lo|hi)-(\d+\.?\d*)$", str(name)):
        return round(0.5 + float(bound[2]) / (200 if bound[1] == "hi" else -200), 6)
    return round(float(name), 6) if re.fullmatch(r"0?\.\d+", str(name)) else None


def _columns(result: Any, quantiles: list[float]) -> list[Any]:
    named = dict(result.items()) if isinstance(result, Mapping | pd.DataFrame) else {"mean": result}
    by_quantile = {_quantile_named(name): values for name, values in named.items()}
    points = [name for name in named if _quantile_named(name) is None]
    if "mean" in points or len(points) == 1:
        point = named["mean" if "mean" in points else points[0]]
    elif not points and 0.5 in by_quantile:
        point = by_quantile[0.5]
    else:
        raise BadReturn(f"Expected one point prediction, or one named `mean`, but got {list(map(str, named))}.")
    if not quantiles and len(points) < len(named):
        raise BadReturn("It returned quantiles. List those to score in the forecaster's `quantiles` or `level`.")
    if missing := [quantile for quantile in quantiles if round(quantile, 6) not in by_quantile]:
        raise BadReturn(f"Expected the quantiles {missing}, but got {list(map(str, named))}.")
    return [point, *(by_quantile[round(quantile, 6)] for quantile in quantiles)]


def of_series(result: Any, horizon: int, quantiles: list[float]) -> Floats:
    """From `horizon` numbers, or a mapping of names to as many."""
    rows = [np.asarray(values, dtype=np.float64) for values in _columns(result, quantiles)]
    for row in rows:
        if row.size != horizon or row.squeeze().ndim > 1:
            raise BadReturn(
                f"Expected {horizon} values, one for each period of the horizon, but got the shape {row.shape}."
            )
    return np.array([row.ravel() for row in rows])


def of_dataset(result: Any, future: pd.DataFrame, quantiles: list[float]) -> Floats:
    """From a frame, in the order of `future`. A row that it lacks is NaN, and one that was not asked for is ignored."""
    if not isinstance(result, pd.DataFrame) or not set(KEYS) <= set(result.columns):
        raise BadReturn("Expected a pandas frame with unique_id, ds and the prediction.")
    values = result.drop(columns=[*future.columns, "cutoff"], errors="ignore")
    found, wanted = (
        pd.MultiIndex.from_arrays([rows["unique_id"].astype(str), pd.to_datetime(rows["ds"]).dt.as_unit("us")])
        for rows in (result, future)
    )
    if found.has_duplicates:
        raise BadReturn(f"It returned several rows for {found[found.duplicated()][0]}.")
    position = found.get_indexer(wanted)  # type: ignore[no-untyped-call, unused-ignore]
    if (position < 0).all():
        raise BadReturn("No row that it returned has the unique_id and ds of a row to predict.")
    matrix = np.array([column.to_numpy(np.float64, na_value=np.nan) for column in _columns(values, quantiles)])
    return np.where(position < 0, np.nan, matrix[:, position])
