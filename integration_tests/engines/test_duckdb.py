"""DuckDB gives the same numbers without Python models, and under other versions of dbt and pandas."""

import pyarrow.compute as pc
import pytest
from support.engines import EngineProject, install
from support.parity import assert_same_marts

COMPARED = [
    f"forecast_{name}"
    for name in ("actuals", "folds", "errors", "scores", "scores_by_series", "leaderboard", "comparisons", "champions")
]


@pytest.mark.parametrize("build", ["duckdb_demo", "duckdb_traps"])
def test_sql_alone_gives_the_baselines_and_verdicts_that_python_does(build, request):
    with_python, without = map(request.getfixturevalue(build), (True, False))
    models = with_python["forecast_leaderboard"].to_pandas()
    in_sql = without["forecast_leaderboard"].to_pandas()
    # A dataset with signals or forecasters has more models with Python, and so other ranks and champions.
    names = [rows.groupby("dataset").model.agg(frozenset) for rows in (models, in_sql)]
    same = [dataset for dataset, found in names[1].items() if found == names[0][dataset]]
    assert in_sql[in_sql.dataset.isin(same)].p_value.notna().any()
    assert {"drift", "seasonal_mean"} <= set(in_sql.model)

    def shared(marts):
        tables = {name: marts[name].select(table.column_names) for name, table in without.items() if name in COMPARED}
        return {name: table.filter(pc.field("dataset").isin(same)) for name, table in tables.items()}

    assert_same_marts(shared(without), shared(with_python))


@pytest.mark.parametrize("pandas", ["2", "3"])
def test_the_demo_is_the_same_on_dbt_1_12(pandas, tmp_path, duckdb_demo):
    requirements = ["dbt-core==1.12.*", "dbt-duckdb", f"pandas=={pandas}.*"]
    python = install(tmp_path / "environment", *requirements, extras="expectations")
    project = EngineProject(tmp_path / "project")
    project.command = (python.with_name("dbt"),)
    project.become_the_demo()
    assert "Running with dbt=1.12." in project.dbt("build", "--warn-error")
    assert_same_marts(project.marts(), duckdb_demo(has_python=True))
