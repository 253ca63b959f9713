"""One row per forecaster, series, cutoff and period: its prediction, or its error."""


def model(dbt, session):
    from forecast_eval.attempts import ATTEMPTS
    from forecast_eval.forecasters import prepare_forecasters
    from forecast_eval.warehouse import connect

    warehouse = connect(session)
    settings = dbt.ref("forecast_eval", "int_forecast_python_settings")
    targets = dbt.ref("forecast_eval", "int_forecast_targets")
    return warehouse.map_batches(
        prepare_forecasters(warehouse, settings),
        settings=settings,
        batches=dbt.ref("forecast_eval", "int_forecast_forecaster_batches"),
        first=dbt.ref("forecast_eval", "int_forecast_actuals").select("series_key", "period_index", "value"),
        second=targets.select("series_key", "train_start_index", "cutoff_index", "period_index"),
        schema=ATTEMPTS,
    )
