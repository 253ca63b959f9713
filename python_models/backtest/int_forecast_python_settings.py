"""One row per dataset: the settings that Python models read, once the library is known to match the package."""

from importlib.metadata import PackageNotFoundError, version


def model(dbt, session):
    settings = dbt.ref("forecast_eval", "stg_forecast_settings")
    first = settings.select("package_version").limit(1)
    wanted = (first.collect() if hasattr(session, "createDataFrame") else first.fetchall())[0][0]
    try:
        installed = version("dbt-forecast-eval")
    except PackageNotFoundError:
        installed = "not installed"
    if installed != wanted:
        raise RuntimeError(
            f"forecast_eval {wanted} needs its Python library at the same version, but that is {installed}. "
            "Where dbt runs Python models, run: pip install ./dbt_packages/forecast_eval "
            "(or set the var forecast_python_models: false to use SQL alone)."
        )
    return settings.select("dataset_key", "dataset", "season_length", "python_settings")
