"""One row per dataset, suite, table and expectation: what Great Expectations observed, and whether it passed."""

import gc


def model(dbt, session):
    # Great Expectations makes so many objects as it loads that collecting garbage meanwhile slows it markedly.
    gc.disable()
    try:
        from forecast_eval.expectations import run_suites
        from forecast_eval.warehouse import connect
    except ModuleNotFoundError as error:
        raise RuntimeError(
            f"forecast_eval: `expectations` needs {error.name}, which is not installed. "
            'Where dbt runs Python models, run: pip install "./dbt_packages/forecast_eval[expectations]"'
        ) from None
    finally:
        gc.enable()

    warehouse = connect(session)
    suites = warehouse.read(dbt.ref("forecast_eval", "int_forecast_expectation_suites"))
    return warehouse.write(run_suites(suites, warehouse, session.sql))
