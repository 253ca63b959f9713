"""Write the synthetic seeds of the forecast demo. Every name and number in them is made up."""

from pathlib import Path

import numpy as np
import pandas as pd

SEEDS = Path(__file__).resolve().parents[1] / "seeds" / "forecast"

# name: (sector, first quarter's revenue in millions, growth per quarter)
COMPANIES = {
    "Alder Foods": ("staples", 9200.0, 0.008),
    "Birch Apparel": ("retail", 640.0, 0.015),
    "Cedar Cloud": ("software", 85.0, 0.06),
    "Dogwood Diners": ("retail", 310.0, 0.012),
    "Elm Games": ("software", 12.0, 0.04),
    "Fir Grocers": ("staples", 27000.0, 0.006),
}
REPORTED_QUARTERS = 28


def revenue_seeds(random: np.random.Generator) -> dict[str, pd.DataFrame]:
    """Quarterly revenue, two models, a consensus, and two signals of which only card spend knows anything."""
    frames = []
    for number, (company, (sector, size, growth)) in enumerate(COMPANIES.items()):
        count = REPORTED_QUARTERS + 1
        # Every other company keeps 13-week quarters, whose ends drift across the calendar.
        ends = (
            pd.date_range("2019-03-30", periods=count, freq="91D")
            if number % 2
            else pd.date_range("2019-03-31", periods=count, freq="QE")
        )
        season = np.tile(random.normal(0, 0.07, 4), count)[:count]
        revenue = size * np.exp(np.cumsum(random.normal(growth, 0.03, count)) + season)

        def guess(noise: float, bias: float = 0.0, truth: np.ndarray = revenue) -> np.ndarray:
            return (truth * np.exp(random.normal(bias, noise, len(truth)))).round(2)

        frames.append(
            pd.DataFrame({"company": company, "sector": sector, "quarter_end": ends, "revenue": revenue.round(2)})
            .assign(nowcast=guess(0.015), trend_model=guess(0.05, 0.01), consensus=guess(0.022, -0.008))
            .assign(card_spend=guess(0.012, -3), web_visits=random.lognormal(8, 0.1, count).round())
            .assign(quarter=np.arange(count), year_ago=lambda frame: frame.revenue.shift(4))
        )
    rows = pd.concat(frames)
    after_end = {days: rows.quarter_end + pd.Timedelta(days=days) for days in (-20, 5, 30)}
    rows = rows.assign(estimate_date=after_end[-20], made_on=after_end[5], reported_on=after_end[30])
    for name in ("revenue", "nowcast", "trend_model", "consensus"):
        rows[f"{name}_growth"] = (rows[name] / rows.year_ago - 1).round(4)

    key = ["company", "quarter_end"]
    predicted = rows[rows.quarter >= 8]
    return {
        "demo_revenue": rows[rows.quarter < REPORTED_QUARTERS][
            [*key, "sector", "revenue", "revenue_growth", "reported_on"]
        ],
        "demo_revenue_predictions": predicted[
            [*key, "made_on", "nowcast", "trend_model", "nowcast_growth", "trend_model_growth"]
        ].assign(nowcast_low=(predicted.nowcast * 0.98).round(2), nowcast_high=(predicted.nowcast * 1.02).round(2)),
        "demo_consensus": predicted[[*key, "estimate_date", "consensus", "consensus_growth"]].rename(
            columns={"company": "ticker"}
        ),
        "demo_signals": rows[[*key, "card_spend", "web_visits"]],
    }


def ticket_seed(random: np.random.Generator) -> pd.DataFrame:
    """One row per ticket over eight weeks. Most quarter-hours have none."""
    starts = pd.date_range("2025-09-08", "2025-11-03", freq="15min", inclusive="left")
    hour = starts.hour.to_numpy() + starts.minute.to_numpy() / 60
    shape = np.exp(-(((hour - 11) / 2) ** 2)) + 0.7 * np.exp(-(((hour - 15.5) / 2) ** 2))
    shape *= np.where(starts.dayofweek < 5, 1, 0.15)
    frames = []
    for queue, peak in {"billing": 1.6, "outages": 0.3}.items():
        created = starts.repeat(random.poisson(peak * shape))
        minutes = pd.to_timedelta(random.integers(0, 15, len(created)), unit="min")
        frames.append(pd.DataFrame({"queue": queue, "created_at": created + minutes}))
    return pd.concat(frames).sort_values(["created_at", "queue"])


def main() -> None:
    random = np.random.default_rng(2027)
    for name, frame in (revenue_seeds(random) | {"demo_tickets": ticket_seed(random)}).items():
        frame.to_csv(SEEDS / f"{name}.csv", index=False)


if __name__ == "__main__":
    main()
