"""The starter's synthetic data: monthly sales of four products, predicted one to three months ahead."""

import math
import random

# Product: (first month's level, monthly growth, the month in which it peaks).
PRODUCTS: dict[str, tuple[float, float, int]] = {
    "Coffee": (5200, 0.010, 1),
    "Iced tea": (1800, 0.016, 7),
    "Juice": (3100, -0.006, 6),
    "Cocoa": (900, 0.008, 12),
}
FIRST_YEAR = 2021
N_MONTHS = 60
N_ROUNDS = 30


def example_files() -> dict[str, str]:
    noise = random.Random(7)
    actuals = ["product,month,sales"]
    predictions = ["product,month,made_on,model,predicted"]
    for product, (level, growth, peak) in PRODUCTS.items():
        expected = []
        for month in range(N_MONTHS + 3):
            level *= 1 + growth + noise.gauss(0, 0.02)
            expected.append(level * (1 + 0.25 * math.cos((month + 1 - peak) * math.pi / 6)))
        actuals += [f"{product},{_date(m)},{expected[m] * noise.gauss(1, 0.02):.2f}" for m in range(N_MONTHS)]

        for made in range(N_MONTHS - N_ROUNDS, N_MONTHS + 1):
            for ahead in range(3):
                # The planners' forecast runs high, as such forecasts tend to.
                for model, bias, spread in [("statistical", 1.0, 0.025), ("planners", 1.07, 0.04)]:
                    value = expected[made + ahead] * noise.gauss(bias, spread * (1 + ahead / 2))
                    predictions.append(f"{product},{_date(made + ahead)},{_date(made, day=3)},{model},{value:.2f}")
    return {"data/actuals.csv": "\n".join(actuals) + "\n", "data/predictions.csv": "\n".join(predictions) + "\n"}


def _date(month: int, day: int = 1) -> str:
    return f"{FIRST_YEAR + month // 12}-{month % 12 + 1:02}-{day:02}"
