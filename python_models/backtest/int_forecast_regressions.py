"""One row per signal model, series, cutoff and period: its prediction, or why it has none."""

INSTALL = "Where dbt runs Python models, run: pip install ./dbt_packages/forecast_eval"


def model(dbt, session):
    try:
        from forecast_eval.attempts import ATTEMPTS
        from forecast_eval.signals import regress_on_signals, signal_batches
        from forecast_eval.warehouse import connect
    except ModuleNotFoundError as error:
        raise RuntimeError(f"{error}. {INSTALL}") from None

    warehouse, cutoffs = connect(session), dbt.ref("forecast_eval", "int_forecast_cutoffs")
    batches = signal_batches(warehouse.batches(dbt.ref("forecast_eval", "int_forecast_datasets"), cutoffs))
    history = dbt.ref("forecast_eval", "int_forecast_signal_history")
    targets = dbt.ref("forecast_eval", "int_forecast_signal_targets")
    return warehouse.map_batches(regress_on_signals, batches, history, targets, ATTEMPTS)
