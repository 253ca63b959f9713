"""The manual's examples run as written, and the docs cover what is built."""

import json
import re
import runpy

import numpy as np
import pandas as pd
import pytest
import yaml
from support.project import PACKAGE

PAGES = [
    "docs/guides/kpi.md",
    "docs/guides/contact_centre.md",
    "docs/guides/demand_planning.md",
    "docs/ltv.md",
    "docs/ltv_inputs.md",
    "docs/guides/ltv.md",
    "docs/signals.md",
    "docs/tables.md",
    "docs/extending.md",
    "README.md",
]
# The tables that the examples name, and the demo seed that stands in for each.
SEEDS = {
    "fct_revenue": "forecast/demo_revenue",
    "kpi_predictions": "forecast/demo_revenue_predictions",
    "tickets": "forecast/demo_tickets",
    "ltv_export": "ltv/demo_ltv_export",
    "customers": "ltv/demo_ltv_customers",
    "orders": "ltv/demo_ltv_orders",
    "ltv_scores": "ltv/demo_ltv_scores",
}


def blocks(language):
    return [
        text for page in PAGES for text in re.findall(rf"(?s)```{language}\n(.*?)```", (PACKAGE / page).read_text())
    ]


def file_named_by(block):
    match = re.match(r"(?:--|#) ((?:models|macros)/\S+)\n", block)
    return match and match[1]


def seed(name):
    return f"select * from '{PACKAGE}/seeds/{name}.csv'"


def planning_tables():
    random = np.random.default_rng(6)
    months = pd.date_range("2022-01-01", periods=36, freq="MS")
    rows = pd.MultiIndex.from_product([range(6), months], names=["item", "month"]).to_frame(index=False)
    rows = rows.assign(
        promotion=rows.month.dt.month == 11,
        region=rows["item"] % 2,
        price=rows["item"] + 1,
        units=random.poisson(1 + rows["item"] ** 2),
    )
    plans = pd.concat([rows.assign(snapshot_date=rows.month - pd.DateOffset(months=lag)) for lag in (0, 1)])
    plans = plans[plans.month >= months[18]].assign(
        statistical=lambda plan: 1 + plan["item"] ** 2 + plan.snapshot_date.dt.month % 2
    )
    return {
        "shipments": rows.assign(shipped_on=rows.month + pd.offsets.MonthEnd()),
        "plan_snapshots": plans.assign(plan_month=plans.month, planner=plans.statistical * 1.1),
        "closures": pd.DataFrame({"closed_on": pd.to_datetime(["2025-10-05"])}),
        "sales": rows.assign(store=rows["item"]),
        "sales_forecasts": plans.assign(store=plans["item"], model="prod", forecast=3, created_at=plans.snapshot_date),
    }


def cohort_tables():
    cohorts = "from (select date '2026-01-01' + day::int as cohort_date, 'PT' as country from range(5) as days (day))"
    return {
        "cohort_report": f"select *, 'd' || n as cohort_day, n as revenue, 9 as users, 50 as spend {cohorts}, "
        "unnest([7, 30, 90]) as horizons (n)",
        "cohort_scores": f"select *, 30 as horizon_days, 33 as predicted, 'prod' as model_name {cohorts}",
    }


@pytest.fixture(scope="module")
def built(project):
    tables = {name: seed(path) for name, path in SEEDS.items()} | planning_tables() | cohort_tables()
    tables["alt_data"] = f"select *, quarter_end as delivered_on from ({seed('forecast/demo_signals')})"
    for name, data in tables.items():
        project.load(name, data)
        project.write(f"models/{name}.sql", f"select * from {{{{ source('raw', '{name}') }}}}")
    project.load("consensus", seed("forecast/demo_consensus"))
    project.write(
        "models/vendor.yml", {"sources": [{"name": "vendor", "schema": "raw", "tables": [{"name": "consensus"}]}]}
    )

    # Two pages each show a project's one macro of metrics. release/test_metricflow.py runs the semantic model.
    variables, metrics = {}, []
    for block in blocks("sql") + blocks("yaml"):
        if "default__forecast_custom_metrics" in block:
            metrics.append(re.search(r"(?s)return\({(.*)}\)", block)[1])
            project.write(file_named_by(block), block.replace(metrics[-1], "".join(metrics)))
        elif (path := file_named_by(block)) and "semantic_models" not in block:
            project.write(path, block)
        elif block.startswith("vars:"):
            for side, datasets in yaml.safe_load(block)["vars"].items():
                known = variables.setdefault(side, {})
                known |= {f"{name}_{len(known)}" if name in known else name: value for name, value in datasets.items()}
    project.configure(**variables)
    project.dbt("build", "--warn-error")
    return project


@pytest.mark.parametrize(
    "query", [block for block in blocks("sql") if not file_named_by(block)], ids=lambda sql: sql[:40]
)
def test_each_query_finds_rows_and_fills_its_columns(built, query):
    rows = built.query(query)
    assert len(rows) > 0
    assert rows.notna().any().all()


def test_the_example_macros_agree_with_the_score_tables(built):
    own = built.table("error_by_company").set_index("series_id").sort_index()
    ours = (
        built.table("forecast_scores_by_series", dataset="revenue", model="nowcast").set_index("series_id").sort_index()
    )
    assert ours.stockout_cost.notna().all()
    np.testing.assert_allclose(own[["wape", "mase"]], ours[["wape", "mase"]], equal_nan=False)


def test_the_ltv_example_judges_the_customers_that_its_orders_reach(built):
    customers, orders, scores = (built.table(name) for name in ("customers", "orders", "ltv_scores"))
    mature = customers.customer_id[customers.signed_up_on + pd.Timedelta(days=29) <= orders.ordered_on.max()]
    scores = scores[scores.customer_id.isin(mature)]
    for model, predicted in scores[scores.horizon == "1m"].groupby("model_name"):
        rows = predicted.merge(customers).merge(orders)
        earned = rows.amount[(rows.ordered_on - rows.signed_up_on).dt.days.between(0, 29)].sum()
        scored = built.row(
            "ltv_weighted_errors", dataset="shop", model=model, horizon="1m", scheme="by_country", revenue_type="all"
        )
        assert [scored.actual, scored.predicted] == pytest.approx([earned, predicted.predicted.sum()])


def test_every_mart_and_column_is_described(built):
    users_own = {"company", "sector", "queue", "item", "region", "store", "promotion"}
    for metric in ("stockout_cost", "agent_hours_short", "agent_hours_over"):
        users_own |= {metric, f"sum_{metric}_loss", f"sum_{metric}_per"}
    nodes = json.loads((built.folder / "target" / "manifest.json").read_text())["nodes"]
    marts = [node for key, node in nodes.items() if re.match(r"model\.forecast_eval\.(forecast|ltv)_", key)]
    assert len(marts) > 20
    for mart in marts:
        described = {name for name, column in mart["columns"].items() if column["description"]}
        assert mart["description"], mart["name"]
        assert set(built.query(f"select * from {mart['name']} limit 0")) - users_own <= described, mart["name"]


def test_the_metric_docs_follow_the_registry():
    script = runpy.run_path(PACKAGE / "scripts" / "write_metric_docs.py")
    assert script["SCHEMA"].read_text() == script["schema_text"]()
    assert script["MANUAL"].read_text() == script["manual_text"]()


def test_links_between_pages_lead_somewhere():
    for page in [PACKAGE / "README.md", *(PACKAGE / "docs").rglob("*.md")]:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
