"""One row per signal model, series, cutoff and period: its prediction, or why it has none."""


def model(dbt, session):
    from forecast_eval.attempts import ATTEMPTS
    from forecast_eval.signals import regress_on_signals
    from forecast_eval.warehouse import connect

    return connect(session).map_batches(
        regress_on_signals,
        settings=dbt.ref("forecast_eval", "int_forecast_python_settings"),
        batches=dbt.ref("forecast_eval", "int_forecast_signal_batches"),
        first=dbt.ref("forecast_eval", "int_forecast_signal_history"),
        second=dbt.ref("forecast_eval", "int_forecast_signal_targets"),
        schema=ATTEMPTS,
    )
