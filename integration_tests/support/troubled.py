"""Datasets with bad news that a report could hide."""

import numpy as np
import pandas as pd

from support.datasets import dataset, day, days, long_frame, predicted

DEAD_ITEM = "item 33"
LTV_MODELS = {"alpha": 1.6, "beta": 1.5, "gamma": 1.4, "delta": 1.3, "epsilon": 1.25, "zeta": 1.0}


def stores(project):
    """34 items in 16 regions, predicted for 60 days. `production` is 20% low, and loses to the last value.

    It is 90% low in the smallest region, r15, and predicts 1,113 of an item that no longer sells.
    `pilot` is exact, on 6 rows.
    """
    noise = np.random.default_rng(1)
    sizes = {f"item {number:02}": 10 if number % 16 == 15 else 10_000 + 100 * number for number in range(34)}
    actuals = long_frame({name: size * noise.normal(1, 0.02, 80) for name, size in sizes.items()}).reset_index(
        drop=True
    )
    actuals["region"] = [f"r{int(name[-2:]) % 16:02}" for name in actuals.id]
    actuals.loc[(actuals.id == DEAD_ITEM) & (actuals.ds >= day(10)), "y"] = 0

    tested = actuals[actuals.ds >= day(20)]
    production = tested.y * np.where(tested.region == "r15", 0.1, 0.8) + 1113 * (tested.id == DEAD_ITEM)
    pilot = tested.head(6).assign(model="pilot", yhat=tested.y.head(6))
    predictions = pd.concat([tested.assign(model="production", yhat=production), pilot])
    return dataset(
        project, "stores", actuals, predictions, segments=["region"], baselines=["naive"], averaging="pooled"
    )


def companies(project):
    """500 companies' quarters. `nowcast` is 3.6% low and has quantiles; the consensus is noisier."""
    noise = np.random.default_rng(2)
    levels = {
        f"Company {number}": (100 + number) * np.exp(noise.normal(0.02, 0.1, 21).cumsum()) for number in range(500)
    }
    rows = long_frame(levels, lambda n: pd.date_range("2019-01-01", periods=n, freq="QS")).reset_index(drop=True)
    tested = rows[rows.ds >= "2021-01-01"]
    ours = tested.assign(model="nowcast", yhat=0.964 * tested.y, low=0.9 * tested.y, high=1.05 * tested.y)
    theirs = tested.assign(model="consensus", yhat=tested.y * noise.normal(1, 0.08, len(tested)))

    keys = {"quantiles": {0.1: "low", 0.9: "high"}}
    settings = dataset(project, "companies", rows[rows.ds < "2024-01-01"], ours, prediction_keys=keys)
    settings["predictions"].append(predicted(project, "consensus", theirs, role="benchmark"))
    return settings | {"frequency": "quarter", "baselines": ["naive"]}


def calls(project):
    """Three weeks of quarter-hours from a Monday, with only a backtest. In the last week, Mondays at 09:15 double."""
    times = pd.date_range(day(0), day(21), freq="15min", inclusive="left")
    actuals = pd.DataFrame({"ds": times, "y": np.where((times.hour >= 8) & (times.hour < 18), 20, 0)})
    actuals.loc[actuals.ds == day(14) + pd.Timedelta("9h15min"), "y"] = 40
    settings = {"frequency": "15 minutes", "segments": ["weekday", "weekday_time"], "baselines": ["seasonal_naive"]}
    return dataset(project, "calls", actuals, backtest={"folds": 2, "test_size": "1 week"}, **settings)


def returns(project):
    """A dataset that may be left out, with a value that is no number."""
    return dataset(project, "returns", pd.DataFrame({"ds": days(30), "y": ["1"] * 29 + ["n/a"]}), required=False)


def games(project):
    """Six models of installs that cost 8 each. The last by name is exact, but for purchases from Kestrel: 32% high."""
    keys = [days(120), ["Finch", "Heron", "Kestrel"], [1, 2, 3], ["iap", "ads"]]
    rows = pd.MultiIndex.from_product(keys, names=["day", "partner", "size", "type"]).to_frame(index=False)
    rows = rows.assign(id=rows.index // 2, cost=8, early=rows["size"], ltv_1m=2 * rows["size"], ltv_2m=3 * rows["size"])
    excess = np.where((rows.partner == "Kestrel") & (rows.type == "iap"), 1.32, 1)
    for model, factor in LTV_MODELS.items():
        rows = rows.assign(**{f"{model}_{h}": rows[f"ltv_{h}"] * factor * excess for h in ("1m", "2m")})
    columns = {"install_date": "day", "id": "id", "revenue_type": "type", "dimensions": ["partner"], "cost": "cost"}
    columns |= {"actual": "ltv_{horizon}", "early_revenue": "early"}
    columns["predicted"] = {model: f"{model}_{{horizon}}" for model in LTV_MODELS}
    export = project.load("games", rows) | columns
    trust = {"tolerance": 0.2, "min_cohorts": 4}
    return {"complete_through": "2024-12-31", "horizons": {"1m": 30, "2m": 60}, "export": export} | trust
