"""One row per model, reference and horizon with enough data for a test: its p-value."""


def model(dbt, session):
    from forecast_eval.significance import significance
    from forecast_eval.warehouse import connect

    warehouse = connect(session)
    by_cutoff = warehouse.read(dbt.ref("forecast_eval", "int_forecast_loss_differences"))
    by_series = warehouse.read(dbt.ref("forecast_eval", "int_forecast_series_differences"))
    return warehouse.write(significance(by_cutoff, by_series))
