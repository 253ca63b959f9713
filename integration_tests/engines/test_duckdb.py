"""DuckDB gives the same numbers without Python models, and under other versions of dbt and pandas."""

import pyarrow.compute as pc
import pytest
from support.engines import EngineProject, install
from support.parity import assert_same_marts

PER_MODEL = [
    "forecast_errors",
    "forecast_scores",
    *(f"forecast_scores_by_{key}" for key in ("series", "horizon", "fold")),
]
OF_THE_INPUT = ["forecast_actuals", "forecast_folds", "forecast_series", "forecast_input_audit", "ltv_cohorts"]


@pytest.mark.parametrize("build", ["duckdb_demo", "duckdb_traps"])
def test_sql_alone_scores_its_models_as_python_does(build, request):
    with_python, without = map(request.getfixturevalue(build), (True, False))

    def shared(marts):
        """The champion has more to choose from with Python, and `monthly` drops outliers only then."""
        is_compared = pc.field("dataset").isin(without["forecast_scores"]["dataset"]) & (
            pc.field("dataset") != "monthly"
        )
        is_in_both = pc.field("model").isin(without["forecast_scores"]["model"]) & (pc.field("model") != "champion")
        tables = {name: marts[name].filter(is_compared & is_in_both) for name in PER_MODEL}
        tables |= {name: marts[name] for name in OF_THE_INPUT if name.startswith("ltv_")}
        tables |= {name: marts[name].filter(is_compared) for name in OF_THE_INPUT if name.startswith("forecast_")}
        tables["forecast_input_audit"] = tables["forecast_input_audit"].filter(pc.field("input") != "signals")
        return {name: table.select(without[name].column_names) for name, table in tables.items()}

    assert_same_marts(shared(without), shared(with_python))
    leaders = without["forecast_leaderboard"].to_pandas()
    assert set(leaders.model[leaders.role == "baseline"]) == {"naive", "seasonal_naive"}
    assert set(leaders.verdict) == {"not_tested"}


@pytest.mark.parametrize("pandas", ["2", "3"])
def test_the_demo_is_the_same_on_dbt_1_12(pandas, tmp_path, duckdb_demo):
    requirements = ["dbt-core==1.12.*", "dbt-duckdb", f"pandas=={pandas}.*"]
    python = install(tmp_path / "environment", *requirements, extras="expectations")
    project = EngineProject(tmp_path / "project")
    project.command = (python.with_name("dbt"),)
    project.become_the_demo()
    assert "Running with dbt=1.12." in project.dbt("build", "--warn-error")
    assert_same_marts(project.marts(), duckdb_demo(has_python=True))
