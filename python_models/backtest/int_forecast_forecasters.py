"""One row per forecaster, series, cutoff and period: its prediction, or its error."""

INSTALL = "Where dbt runs Python models, run: pip install ./dbt_packages/forecast_eval"


def model(dbt, session):
    try:
        from forecast_eval.attempts import ATTEMPTS
        from forecast_eval.forecasters import prepare_forecasters
        from forecast_eval.warehouse import connect, history_of
    except ModuleNotFoundError as error:
        raise RuntimeError(f"{error}. {INSTALL}") from None

    warehouse, cutoffs = connect(session), dbt.ref("forecast_eval", "int_forecast_cutoffs")
    batches = warehouse.batches(dbt.ref("forecast_eval", "int_forecast_datasets"), cutoffs)
    batches = [each for each in batches if each.dataset.options["forecasters"]]
    history = history_of(dbt.ref("forecast_eval", "int_forecast_actuals"))
    targets = dbt.ref("forecast_eval", "int_forecast_targets").select(
        "dataset_key", "series_key", "train_start_index", "cutoff_index", "period_index"
    )
    return warehouse.map_batches(prepare_forecasters(warehouse, batches), batches, history, targets, ATTEMPTS)
