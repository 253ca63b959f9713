"""ZetaSQL accepts every model and test as dbt-bigquery writes it."""

import json

from support.engine_traps import hard_cases
from support.engines import ZetaProject
from support.readers import assert_read_rightly, readers_query

# Snowflake's limit on a view is the lowest of the engines whose staging models are views.
LONGEST_VIEW = 95_000


def assert_all_analysed(project):
    nodes = json.loads((project.folder / "target" / "manifest.json").read_text())["nodes"]
    expected = {
        key
        for key, node in nodes.items()
        if node["resource_type"] in ("model", "test") and node["config"]["materialized"] != "ephemeral"
    }
    assert "model.forecast_eval.forecast_leaderboard" in expected
    assert expected <= {statement["node"] for statement in project.statements()}
    views = {each["node"]: each["length"] for each in project.statements() if each["kind"] == "CreateView"}
    assert max(views.values()) < LONGEST_VIEW, views


def test_the_demo_is_accepted(tmp_path):
    project = ZetaProject(tmp_path)
    project.become_the_demo()
    project.dbt("build", "--exclude", "resource_type:unit_test")
    assert_all_analysed(project)


def test_the_traps_and_the_fields_of_a_struct_are_accepted(tmp_path):
    project = ZetaProject(tmp_path)
    settings = hard_cases(project, has_python=False)
    project.write("models/nested.sql", "select struct(date '2024-01-01' as day, struct(1.5 as net) as amount) as sale")
    actuals = {"ref": "nested", "period": "sale.day", "value": "sale.amount.net"}
    settings["forecast_datasets"]["nested"] = {"frequency": "day", "actuals": actuals}
    project.configure(**settings)
    project.dbt("build", "--exclude", "resource_type:unit_test")
    assert_all_analysed(project)


def test_text_is_read_rightly_and_what_bigquery_would_refuse_fails(tmp_path):
    project = ZetaProject(tmp_path)
    faults = {
        "select length(1) as x": "No matching signature",
        "select 1 as x, 2 as x": "duplicate name x",
        "select count(*) over (partition by x) as n from (select 1.5 as x)": "type FLOAT64 is not allowed",
        "select x from (select 1 as x) left join (select 2 as y) on x < y": "no equality",
    }
    for number, sql in enumerate(faults):
        project.write(f"models/fault_{number}.sql", sql)
    project.write(
        "models/readers.sql", f"{{% set sql %}}{readers_query()}{{% endset %}}{{% do run_query(sql) %}} select 1 as x"
    )
    output = project.dbt("run", succeeds=False)
    assert [words for words in faults.values() if words not in output] == [], output
    assert_read_rightly(next(each["rows"] for each in project.statements() if each["node"] == "model.user.readers"))
