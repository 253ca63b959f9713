"""One row per series, cutoff and step of the season: the facts that macros/baselines/registry.sql describes."""

INSTALL = "Where dbt runs Python models, run: pip install ./dbt_packages/forecast_eval"


def model(dbt, session):
    try:
        from forecast_eval.baseline_facts import FACTS, baseline_facts
        from forecast_eval.warehouse import connect, history_of
    except ModuleNotFoundError as error:
        raise RuntimeError(f"{error}. {INSTALL} (or set the var forecast_python_models: false).") from None

    # Nothing that forecast_errors reads may be replaced before the last check has passed.
    dbt.ref("forecast_eval", "int_forecast_models")
    warehouse, cutoffs = connect(session), dbt.ref("forecast_eval", "int_forecast_cutoffs")
    batches = warehouse.batches(dbt.ref("forecast_eval", "int_forecast_datasets"), cutoffs)
    history = history_of(dbt.ref("forecast_eval", "int_forecast_actuals"))
    windows = cutoffs.select(
        "dataset_key", "series_key", "cutoff", "cutoff_index", "train_start_index", "first_step_horizon", "n_steps"
    )
    return warehouse.map_batches(baseline_facts, batches, history, windows, FACTS)
