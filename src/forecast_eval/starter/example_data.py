"""The starter's synthetic data. Each example gives the lines of its CSV files, by name."""

import math
import random
from collections.abc import Callable
from datetime import date, datetime, timedelta
from itertools import product

Files = dict[str, list[str]]


def demand() -> Files:
    """Five years of monthly sales of four products, predicted one to three months ahead."""
    # Product: its category, first level, monthly growth and peak month.
    products = {
        "Coffee": ("Hot", 5200.0, 0.010, 1),
        "Iced tea": ("Cold", 1800.0, 0.016, 7),
        "Juice": ("Cold", 3100.0, -0.006, 6),
        "Cocoa": ("Hot", 900.0, 0.008, 12),
    }
    n_months, n_rounds, noise = 60, 30, random.Random(7)
    actuals, predictions = ["product,category,month,sales"], ["product,month,made_on,model,predicted"]
    for name, (category, level, growth, peak) in products.items():
        expected = []
        for month in range(n_months + 3):
            level *= 1 + growth + noise.gauss(0, 0.02)
            expected.append(level * (1 + 0.25 * math.cos((month + 1 - peak) * math.pi / 6)))
        actuals += [f"{name},{category},{_month(m)},{expected[m] * noise.gauss(1, 0.02):.2f}" for m in range(n_months)]

        for made, ahead in product(range(n_months - n_rounds, n_months + 1), range(3)):
            # The planners' forecast runs high, as such forecasts tend to.
            for model, bias, spread in [("statistical", 1.0, 0.025), ("planners", 1.07, 0.04)]:
                value = expected[made + ahead] * noise.gauss(bias, spread * (1 + ahead / 2))
                predictions.append(f"{name},{_month(made + ahead)},{_month(made).replace(day=3)},{model},{value:.2f}")
    return {"actuals": actuals, "predictions": predictions}


def kpi() -> Files:
    """Five years of six companies' quarterly revenue, with a nowcast and the consensus of the last four."""
    # Company: its sector, first revenue, quarterly growth and the months by which its fiscal quarters are late.
    companies = {
        "Alder Air": ("Travel", 820.0, 0.02, 0),
        "Birch Books": ("Retail", 140.0, 0.0, 1),
        "Cedar Cloud": ("Software", 310.0, 0.06, 1),
        "Elm Hotels": ("Travel", 460.0, 0.03, 0),
        "Fir Foods": ("Retail", 1900.0, 0.01, 0),
        "Gum Games": ("Software", 75.0, 0.04, 2),
    }
    n_quarters, noise = 20, random.Random(11)
    actuals = ["company,sector,quarter_end,reported_on,revenue"]
    predictions, consensus = ["company,quarter_end,made_on,predicted"], ["company,quarter_end,as_of,consensus"]
    for name, (sector, level, growth, lag) in companies.items():
        for quarter in range(n_quarters + 1):
            level *= 1 + growth + noise.gauss(0, 0.035)
            revenue = level * (1.12 if quarter % 4 == 3 else 1)
            end = _month(3 * quarter + lag) - timedelta(days=1)
            if quarter < n_quarters:
                actuals.append(f"{name},{sector},{end},{end + timedelta(days=30)},{revenue:.1f}")
            if quarter >= 4:
                predictions.append(f"{name},{end},{end + timedelta(days=10)},{revenue * noise.gauss(1, 0.014):.1f}")
                consensus.append(f"{name},{end},{end + timedelta(days=5)},{revenue * noise.gauss(0.99, 0.02):.1f}")
    return {"actuals": actuals, "predictions": predictions, "consensus": consensus}


def contact_centre() -> Files:
    """Ten weeks of two queues' calls per half-hour on weekdays, with a forecast made on the Friday before each week."""
    first_monday, n_weeks, noise = datetime(2025, 9, 1, 8), 10, random.Random(3)
    actuals, predictions = ["queue,interval_start,calls"], ["queue,interval_start,made_at,predicted"]
    for queue, level in {"Billing": 30, "Support": 70}.items():
        for week, weekday, slot in product(range(n_weeks + 1), range(5), range(20)):
            monday = first_monday + timedelta(weeks=week)
            start = monday + timedelta(days=weekday, minutes=30 * slot)
            usual = level * (1.15 - 0.07 * weekday) * (0.5 + math.sin(math.pi * (slot + 1) / 22))
            # The forecast does not know of the rush on Monday mornings.
            rate = usual * (1.35 if weekday == 0 and slot < 5 else 1)
            if week < n_weeks:
                actuals.append(f"{queue},{start},{max(0, round(noise.gauss(rate, math.sqrt(rate))))}")
            if week >= 4:
                predictions.append(f"{queue},{start},{monday - timedelta(hours=62)},{usual * noise.gauss(1, 0.02):.1f}")
    return {"actuals": actuals, "predictions": predictions}


def ltv() -> Files:
    """Nine months of an app's daily cohorts by partner and country, as an attribution tool exports them."""
    # Partner: its cost per install, and how far the predictions for it run high.
    partners = {"Heron": (1.5, 1.0), "Osprey": (2.1, 0.97), "Plover": (2.5, 1.3)}
    growth, noise = [1.9, 2.5, 2.9], random.Random(5)
    cohorts = [
        "install_date,partner,country,installs,spend,revenue_8d,"
        "revenue_1m,revenue_2m,revenue_3m,predicted_1m,predicted_2m,predicted_3m"
    ]
    for day, (partner, (price, bias)), country in product(range(273), partners.items(), ["DE", "US"]):
        installs = noise.randint(40, 120)
        worth = installs * noise.gauss(0.85 if country == "US" else 0.7, 0.08)
        luck, guess = noise.gauss(1, 0.04), noise.gauss(bias, 0.04)
        money = [installs * price, worth * noise.gauss(1, 0.15)]
        money += [worth * factor * scale for scale in (luck, guess) for factor in growth]
        key = f"{date(2025, 1, 1) + timedelta(days=day)},{partner},{country},{installs}"
        cohorts.append(",".join([key, *(f"{amount:.2f}" for amount in money)]))
    return {"cohorts": cohorts}


def _month(number: int) -> date:
    return date(2021 + number // 12, number % 12 + 1, 1)


EXAMPLES: dict[str, Callable[[], Files]] = {example.__name__: example for example in (demand, kpi, contact_centre, ltv)}
