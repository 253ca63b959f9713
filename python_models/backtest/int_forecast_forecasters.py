"""One row per forecaster, series, cutoff and period: its prediction or its error; and one per quantile."""

INSTALL = "Where dbt runs Python models, run: pip install ./dbt_packages/forecast_eval"


def model(dbt, session):
    try:
        from forecast_eval.attempts import ATTEMPTS
        from forecast_eval.forecasters import forecaster_batches, prepare_forecasters
        from forecast_eval.warehouse import connect
    except ModuleNotFoundError as error:
        raise RuntimeError(f"{error}. {INSTALL}") from None

    warehouse, cutoffs = connect(session), dbt.ref("forecast_eval", "int_forecast_cutoffs")
    batches = forecaster_batches(warehouse.batches(dbt.ref("forecast_eval", "int_forecast_datasets"), cutoffs))
    history = dbt.ref("forecast_eval", "int_forecast_signal_history")
    targets = dbt.ref("forecast_eval", "int_forecast_signal_targets")
    return warehouse.map_batches(prepare_forecasters(warehouse, batches), batches, history, targets, ATTEMPTS)
