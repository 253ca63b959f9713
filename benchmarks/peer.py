"""The rival's side of forecast.py: statsforecast and utilsforecast, on polars and all cores.

usage: peer.py DATABASE FREQUENCY SEASON HORIZON FOLDS STEP OUTPUT

With a step of 1 it runs seven baselines and scores the predictions of raw.forecasts beside them; otherwise five.
"""

import sys
from functools import partial

import duckdb
import polars as pl
from statsforecast import StatsForecast, models
from utilsforecast import losses
from utilsforecast.evaluation import evaluate


def main(database: str, frequency: str, season: int, horizon: int, folds: int, step: int, output: str) -> None:
    baselines = [
        models.Naive(alias="naive"),
        models.SeasonalNaive(season, alias="seasonal_naive"),
        models.RandomWalkWithDrift(alias="drift"),
        models.HistoricAverage(alias="mean"),
        models.WindowAverage(season, alias="moving_average"),
    ]
    metrics = [losses.mae, losses.rmse, losses.nd, losses.smape, losses.bias]
    if step == 1:
        baselines += [models.SeasonalWindowAverage(season, 4, alias="seasonal_mean"), models.ZeroModel(alias="zero")]
        metrics.append(losses.mape)
    with duckdb.connect(database, read_only=True) as connection:
        # Sorted once, because `evaluate` sorts its training rows for every cutoff, and is quicker on sorted ones.
        history = connection.sql("select id as unique_id, ds, y from raw.sales").pl().sort("unique_id", "ds")
        predictions = StatsForecast(baselines, freq=frequency, n_jobs=-1).cross_validation(
            horizon, history, n_windows=folds, step_size=step
        )
        if step == 1:
            own = connection.sql("select id as unique_id, ds, made_on - 1 as cutoff, yhat as m from raw.forecasts").pl()
            predictions = predictions.join(own, on=["unique_id", "ds", "cutoff"])
            del own
    scores = [evaluate(predictions.drop("cutoff"), metrics)]
    # MASE is scaled by the history up to each fold's own cutoff.
    for (cutoff,), fold in predictions.group_by("cutoff"):
        known = history.filter(pl.col("ds") <= cutoff)
        scores.append(evaluate(fold.drop("cutoff"), [partial(losses.mase, seasonality=season)], train_df=known))
    pl.concat(scores, how="vertical_relaxed").drop("unique_id").group_by("metric").mean().write_parquet(output)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], *map(int, sys.argv[3:7]), sys.argv[7])
