"""One row per series, cutoff and period: the targets, with a column for each baseline."""


def model(dbt, session):
    from forecast_eval.baselines import add_baselines, baselines_schema
    from forecast_eval.settings import read_datasets
    from forecast_eval.warehouse import connect

    # Nothing that forecast_errors reads may be replaced before the last check has passed.
    dbt.ref("forecast_eval", "int_forecast_models")
    warehouse = connect(session)
    settings, targets = dbt.ref("forecast_eval", "int_forecast_python_settings"), dbt.ref("forecast_eval", "int_forecast_targets")
    return warehouse.map_batches(
        add_baselines,
        settings=settings,
        batches=dbt.ref("forecast_eval", "int_forecast_batches"),
        first=dbt.ref("forecast_eval", "int_forecast_actuals").select("series_key", "period_index", "value"),
        second=targets,
        schema=baselines_schema(warehouse.schema_of(targets), read_datasets(warehouse.read(settings)).values()),
    )
