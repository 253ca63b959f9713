"""The rival's side of forecast.py: statsforecast and utilsforecast, on polars and all cores.

usage: peer.py DATABASE FREQUENCY SEASON HORIZON FOLDS OUTPUT
"""

import sys
from functools import partial

import duckdb
import polars as pl
from statsforecast import StatsForecast, models
from utilsforecast import losses
from utilsforecast.evaluation import evaluate


def main(database: str, frequency: str, season: int, horizon: int, folds: int, output: str) -> None:
    with duckdb.connect(database, read_only=True) as connection:
        history = connection.sql("select id as unique_id, ds, y from raw.sales").pl()
    baselines = [
        models.Naive(alias="naive"),
        models.SeasonalNaive(season, alias="seasonal_naive"),
        models.RandomWalkWithDrift(alias="drift"),
        models.HistoricAverage(alias="mean"),
        models.WindowAverage(season, alias="moving_average"),
    ]
    predictions = StatsForecast(baselines, freq=frequency, n_jobs=-1).cross_validation(
        horizon, history, n_windows=folds, step_size=horizon
    )
    scores = [evaluate(predictions.drop("cutoff"), [losses.mae, losses.rmse, losses.nd, losses.smape, losses.bias])]
    # MASE is scaled by the history up to each fold's own cutoff.
    for (cutoff,), fold in predictions.group_by("cutoff"):
        known = history.filter(pl.col("ds") <= cutoff)
        scores.append(evaluate(fold.drop("cutoff"), [partial(losses.mase, seasonality=season)], train_df=known))
    pl.concat(scores, how="vertical_relaxed").drop("unique_id").group_by("metric").mean().write_parquet(output)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]), int(sys.argv[5]), sys.argv[6])
