"""Write the synthetic LTV demo data to seeds/ltv. Every run gives the same files.

`games` is an export with three revenue types, whose model overrates one partner and drifts at long horizons.
`shop` is installs with their cost, orders and the predictions of two models. Both have cohorts that earn nothing,
refunds, and installs too young for the longer horizons.
"""

import csv
import math
import random
from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path

SEEDS = Path(__file__).resolve().parents[1] / "seeds" / "ltv"
COMPLETE_THROUGH = date(2026, 6, 30)
HORIZONS = {"1m": 30, "2m": 60, "3m": 90, "6m": 180, "1y": 365, "2y": 730}
# Campaign, partner, ad network, traffic type and size. Organic installs have no campaign.
CAMPAIGNS = [
    ("spring_video", "Bluebird", "AdHarbor", "paid", 3.0),
    ("lookalike", "Bluebird", "Pixelway", "paid", 1.5),
    ("rewarded", "Kestrel", "AdHarbor", "paid", 1.0),
    ("search", "Heron", "Pixelway", "paid", 0.4),
    (None, "Organic", "AdHarbor", "organic", 2.0),
]
# Revenue type: early revenue of a cohort of size 1, how fast it grows, and how fast the model's error does.
REVENUE_TYPES = {"Purchases": (40, 0.45, 0.07), "In-app ads": (15, 0.3, 0.02), "Subscriptions": (20, 0.6, 0.14)}
# Country: what the shop pays for a customer there.
ACQUISITION_COSTS = {"PT": 45, "ES": 60, None: 30}

Row = Sequence[object]


def write(name: str, header: Sequence[str], rows: Sequence[Row]) -> None:
    with (SEEDS / f"demo_ltv_{name}.csv").open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def export_amounts(rng: random.Random, age: int, revenue_type: str, size: float, overrated: bool) -> list[float]:
    """Early revenue, then the revenue so far and the prediction at each horizon."""
    usual, growth, drift = REVENUE_TYPES[revenue_type]
    early = usual * size * rng.lognormvariate(0, 0.3)
    own_growth = growth + rng.gauss(0, 0.06)
    # A small cohort may earn nothing, or only a refund.
    luck = rng.choices([1, 0, -0.05], [0.7, 0.2, 0.1])[0] if size < 0.5 else 1
    amounts = [luck * early]
    for days in HORIZONS.values():
        error = rng.gauss(0, drift * math.log(days / 16)) + (0.25 if overrated else 0)
        expected = early * (days / 8) ** own_growth * (1 if luck == 1 else 0.1)
        amounts += [luck * early * (min(days, age) / 8) ** own_growth, expected * math.exp(error)]
    return [round(amount, 2) for amount in amounts]


def make_games(rng: random.Random) -> None:
    rows: list[Row] = []
    for age in range(905, 10, -35):
        day = COMPLETE_THROUGH - timedelta(days=age - 1)
        for campaign, partner, network, traffic, size in CAMPAIGNS:
            country = rng.choice(["US", "DE", "BR"])
            for revenue_type in REVENUE_TYPES:
                amounts = export_amounts(rng, age, revenue_type, size, overrated=partner == "Kestrel")
                rows.append([day, "Tile Town", revenue_type, partner, country, campaign, network, traffic, *amounts])
    labels = ["date", "app", "type", "partner", "country", "campaign", "ad_network", "traffic_type", "ltv_8d"]
    write("export", labels + [f"ltv_{kind}{name}" for name in HORIZONS for kind in ("", "prediction_")], rows)


def make_shop(rng: random.Random) -> None:
    customers: list[Row] = []
    orders: list[Row] = []
    scores: list[Row] = []
    for customer in range(1, 161):
        joined = COMPLETE_THROUGH - timedelta(days=rng.randrange(8, 270))
        country = rng.choices(list(ACQUISITION_COSTS), [6, 3, 1])[0]
        customers.append([customer, joined, country, ACQUISITION_COSTS[country]])
        basket = rng.lognormvariate(3, 0.5)
        ages = [0, *sorted(rng.sample(range(1, 90), rng.randrange(5)))] if rng.random() < 0.85 else []
        spent = {age: round(basket * rng.uniform(0.7, 1.3) * (-1 if rng.random() < 0.06 else 1), 2) for age in ages}
        dated = ((joined + timedelta(days=age), amount) for age, amount in spent.items())
        orders += [[customer, day, amount] for day, amount in dated if day <= COMPLETE_THROUGH]
        for horizon in ("1m", "3m"):
            days = HORIZONS[horizon]
            truth = sum(amount for age, amount in spent.items() if age < days)
            scores.append([customer, "boosted", horizon, round(max(truth, 2) * rng.lognormvariate(0, 0.25), 2)])
            scores.append([customer, "flat_rate", horizon, round(20 + days * 0.45, 2)])
    write("customers", ["customer_id", "signed_up_on", "country", "acquisition_cost"], customers)
    write("orders", ["customer_id", "ordered_on", "amount"], orders)
    write("scores", ["customer_id", "model_name", "horizon", "predicted"], scores)


if __name__ == "__main__":
    make_games(random.Random(1))
    make_shop(random.Random(2))
