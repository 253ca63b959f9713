"""online_retail as LTV datasets in every form, and the tables that pandas expects of them."""

from functools import cache

import numpy as np
import pandas as pd

from support.ltv_compare import TABLES, assert_same_rows
from support.ltv_inputs import as_export, events_dataset, export_dataset
from support.ltv_reference import decisions, ltv_tables, model_comparisons
from support.project import SHARED_DATA

END = "2011-12-08"
HORIZONS = {"1m": 30, "3m": 90, "6m": 180, "2y": 730}
TARGETS = {"1m": 1, "3m": 1.3}
SCHEMES = {"by_campaign": ["campaign"], "monthly": ["month", "campaign"], "daily": ["date", "campaign"]}
BY_COUNTRY = {"by_country": ["country"]}
PRICES = {"1": 700, "2": 400, "4": 300, "8": 550}
"""The cost of a customer by campaign, which is the first character of the first item bought. The others are organic."""


@cache
def retail_inputs():
    """A customer's first order is the install. One model multiplies its value, and the other, which skips every
    twentieth customer, knows only the day of the week."""
    lines = pd.read_parquet(SHARED_DATA / "online_retail" / "invoice_lines.parquet").sort_values("invoice_ts")
    lines["value"] = lines.quantity * lines.unit_price
    orders = lines.groupby(["invoice_no", "customer_id", "invoice_ts"], dropna=False, as_index=False).value.sum()
    revenue = pd.DataFrame(
        {"id": orders.customer_id, "date": orders.invoice_ts, "revenue_type": "all", "value": orders.value}
    )
    first = lines[lines.quantity > 0].dropna(subset="customer_id").drop_duplicates("customer_id")
    installs = pd.DataFrame(
        {
            "id": first.customer_id.astype(int),
            "install_date": first.invoice_ts.dt.normalize(),
            "project": "all",
            "country": first.country,
            "campaign": first.stock_code.str[0],
        }
    )
    flat = (400 + 7 * installs.install_date.dt.dayofweek).where(installs.id % 20 > 0)
    models = {"multiplier": first.invoice_no.map(lines.groupby("invoice_no").value.sum()), "flat": flat}
    predictions = pd.concat(
        installs[["id"]].assign(model=model, revenue_type="all", horizon=name, value=values * (1 + days / 128))
        for model, values in models.items()
        for name, days in HORIZONS.items()
    )
    return installs, revenue, predictions.dropna().reset_index(drop=True)


def daily_spend():
    """Each campaign spends every day, whether or not a customer comes, from before the first to after the last."""
    installs = retail_inputs()[0]
    keys = {"install_date": pd.date_range("2010-11-01", "2011-12-31"), "campaign": [*PRICES, "never_ran"]}
    spend = pd.MultiIndex.from_product(keys.values(), names=list(keys)).to_frame(index=False)
    spend = spend.join(installs.groupby(list(keys)).size().rename("n"), on=list(keys)).fillna({"n": 0})
    return spend.assign(cost=spend.n * spend.campaign.map(PRICES).fillna(0) + 31)


def retail_datasets(project):
    installs, revenue, predictions = inputs = retail_inputs()
    settings = {"complete_through": END, "horizons": HORIZONS, "schemes": SCHEMES | BY_COUNTRY, "target_roas": TARGETS}
    dated = predictions.merge(installs[["id", "install_date"]])
    dated["made_at"] = dated.pop("install_date") + pd.to_timedelta(age_at_prediction(dated), unit="D")
    events = events_dataset(project, "retail", installs.assign(cost=installs.campaign.map(PRICES)), revenue, dated)
    spend = project.load("retail_spend", daily_spend()) | {"date": "install_date", "value": "cost"}
    rows = as_export(*inputs, HORIZONS, END)
    columns = {
        "id": "id",
        "dimensions": ["country", "campaign"],
        "early_revenue": "ltv_8d",
        "cost": "cost",
        "predicted": {model: model + "_{horizon}" for model in ("multiplier", "flat")},
    }
    return {
        "retail": events | settings,
        "retail_export": export_dataset(project, "retail", rows.assign(cost=rows.campaign.map(PRICES)), columns)
        | settings,
        "retail_spend": events
        | settings
        | {
            "installs": events["installs"] | {"cost": None, "project": None},
            "cost": spend | {"dimensions": ["campaign"]},
        },
    }


def age_at_prediction(predictions):
    return np.where(predictions.model == "flat", 0, predictions.id % 11 * 2)


@cache
def expected_tables():
    arguments = (*retail_inputs(), END, HORIZONS, SCHEMES | BY_COUNTRY)
    return ltv_tables(*arguments), model_comparisons(*arguments)


def assert_retail_matches(fetch):
    """`fetch` gives a built table as a frame."""

    def built(table, dataset):
        rows = fetch(table)
        return rows[rows.dataset == dataset]

    installs, revenue, predictions = retail_inputs()
    tables, pairs = expected_tables()
    for dataset in ("retail", "retail_export"):
        for table in set(TABLES) - {"ltv_input_audit", "ltv_comparisons"}:
            assert_same_rows(built(table, dataset), tables[table])
        comparisons = built("ltv_comparisons", dataset)
        assert_same_rows(comparisons.query("reference_role == 'baseline'"), tables["ltv_comparisons"])
        assert_same_rows(comparisons.query("reference_role == 'model'"), pairs)
    assert_same_rows(built("ltv_input_audit", "retail"), tables["ltv_input_audit"])
    assert {"better", "worse", "no_clear_difference", "too_little_data"} == set(pairs.verdict)

    scored = predictions.merge(installs).assign(median_age=age_at_prediction)
    scored = scored[scored.install_date + pd.to_timedelta(scored.horizon.map(HORIZONS) - 1, unit="D") <= END]
    ages = scored.groupby(["model", "horizon"], as_index=False).median_age.median()
    assert_same_rows(built("ltv_weighted_errors", "retail").query("scheme == 'daily'"), ages)

    spend = daily_spend()
    bought = installs.merge(spend[spend.n > 0], how="left").assign(cost=lambda rows: rows.cost / rows.n)
    is_wasted = spend.campaign.isin(PRICES) & spend.install_date.between(*installs.install_date.agg(["min", "max"]))
    for datasets, with_costs, schemes, wasted in [
        (["retail", "retail_export"], installs.assign(cost=installs.campaign.map(PRICES)), SCHEMES | BY_COUNTRY, None),
        (["retail_spend"], bought, SCHEMES, spend[is_wasted & (spend.n == 0)]),
    ]:
        expected = decisions(with_costs, revenue, predictions, END, schemes, TARGETS, wasted)
        for dataset in datasets:
            for table, rows in zip(["ltv_decisions", "ltv_decision_scores"], expected, strict=True):
                own = built(table, dataset)
                assert_same_rows(own[own.scheme.isin(SCHEMES | BY_COUNTRY)], rows)
