"""Many small least-squares fits at once."""

import numpy as np

from forecast_eval.training import Floats

ROWS_PER_COEFFICIENT = 2

COLLINEAR = 1e-10
"""A signal with a smaller share of its variation to itself adds nothing to the intercept and the other signals."""


def solve(products: Floats) -> Floats:
    """Least squares from sums of products of (1, target, signals): the intercept, then the slopes. NaN on too few rows.

    A constant signal gets no slope. Collinear signals share theirs, whatever their units or order.
    """
    count, sums = products[:, 0, 0], products[:, 0, 1:]
    means = sums * inverse(count)[:, None]
    centred = products[:, 1:, 1:] - sums[:, :, None] * means[:, None, :]
    variation, squares = (np.diagonal(matrix, axis1=1, axis2=2) for matrix in (centred[:, 1:, 1:], products[:, 2:, 2:]))
    unit = inverse(np.sqrt(np.where(variation > COLLINEAR * squares, np.abs(variation), 0)))
    slopes = centred[:, 1:, 0] * unit
    if slopes.shape[1] > 1:
        correlations = centred[:, 1:, 1:] * unit[:, :, None] * unit[:, None, :]
        slopes = np.einsum("wij,wj->wi", np.linalg.pinv(correlations, COLLINEAR, hermitian=True), slopes)
    slopes *= unit
    coefficients = np.column_stack([means[:, 0] - (slopes * means[:, 1:]).sum(axis=1), slopes])
    return np.where(count[:, None] >= ROWS_PER_COEFFICIENT * coefficients.shape[1], coefficients, np.nan)


def inverse(values: Floats) -> Floats:
    """1 / values, and 0 where they are 0."""
    return np.divide(1, values, out=np.zeros(values.shape), where=values > 0)
