"""Numbers, dates and codes as the page writes them."""

import math
from datetime import date, datetime, time

UNDEFINED = "\N{EN DASH}"
# The tables hold these as fractions; people read them in percent.
SHARES = {"wape", "mape_stable", "smape", "weighted_wape", "poisson_wape", "within_tolerance"}


def number(value: float | None, digits: int = 4) -> str:
    """At least `digits` significant digits, and all of the whole part."""
    if value is None:
        return UNDEFINED
    if value == 0:
        return "0"
    if not 1e-6 <= abs(value) < 1e15:
        return f"{value:.{digits}g}"
    return f"{value:,.{max(0, digits - 1 - math.floor(math.log10(abs(value))))}f}"


def exact(value: float | None) -> str:
    return UNDEFINED if value is None else f"{value:,.10g}"


def count(value: float | None) -> str:
    return UNDEFINED if value is None else f"{value:,.0f}"


def percent(value: float | None) -> str:
    """Only 0 reads as 0%, and only 1 as 100%."""
    if value is None:
        return UNDEFINED
    if value in (0, 1):
        return f"{value:.0%}"
    if 1 < value < 1.01:
        return f"{max(value, 1.001):.1%}"
    return f"{number(100 * (min(value, 0.999) if value < 1 else value), 3)}%"


def ratio(value: float | None) -> str:
    return UNDEFINED if value is None else f"{value:,.3f}"


def score(value: float | None, metric: str) -> str:
    return percent(value) if metric in SHARES else number(value)


def p_value(value: float | None) -> str:
    if value is None:
        return ""
    return "p < 0.001" if value < 0.001 else f"p = {value:.3f}"


def moment(value: date | None) -> str:
    if value is None:
        return UNDEFINED
    has_time = isinstance(value, datetime) and value.time() != time()
    return value.isoformat()[: 16 if has_time else 10].replace("T", " ")


def words(code: str) -> str:
    return code.replace("_", " ")


def plural(n: float, noun: str) -> str:
    return f"{count(n)} {noun}{'' if n == 1 else 's'}"
