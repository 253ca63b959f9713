"""What forecasters and signal models hand back: for each target, a prediction or the reason for none."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from forecast_eval.settings import Dataset
from forecast_eval.training import Floats

ATTEMPTS = pa.schema(
    [
        ("dataset_key", pa.int64()),
        ("model", pa.string()),
        ("series_key", pa.int64()),
        ("cutoff_index", pa.int64()),
        ("period_index", pa.int64()),
        ("quantile_level", pa.float64()),
        ("predicted", pa.float64()),
        ("error", pa.string()),
    ]
)


def attempts(
    dataset: Dataset, model: str, targets: pa.Table, predicted: Floats, errors: pa.Array, quantile: float | None = None
) -> pa.Table:
    """One row per target, with exactly one of `predicted` and `error`. `errors` is read where nothing is predicted."""
    is_predicted = np.isfinite(predicted)
    columns = [
        pa.repeat(dataset.key, targets.num_rows),
        pa.repeat(model, targets.num_rows),
        *targets.select(["series_key", "cutoff_index", "period_index"]).columns,
        pa.repeat(pa.scalar(quantile, pa.float64()), targets.num_rows),
        pa.array(predicted, mask=~is_predicted),
        pc.if_else(is_predicted, None, errors.fill_null("The prediction is missing, NaN or infinite.")),
    ]
    return pa.table(columns, names=ATTEMPTS.names).cast(ATTEMPTS)
