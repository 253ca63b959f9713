"""Numbers, dates and codes as the page writes them."""

import math
from datetime import date

UNDEFINED = "\N{EN DASH}"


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


def bias(value: float | None) -> str:
    """A bias_ratio as the side that the predictions err on."""
    if value is None:
        return UNDEFINED
    return "none" if abs(value - 1) < 0.0005 else f"{abs(value - 1):,.1%} {'over' if value > 1 else 'under'}"


def score(value: float | None, is_share: bool) -> str:
    """The tables hold shares as fractions; people read them in percent."""
    return percent(value) if is_share else number(value)


def points(change: float) -> str:
    """A change in a share, in percentage points."""
    return f"{100 * change:+z,.2f}"


def p_value(value: float | None) -> str:
    if value is None:
        return ""
    return "p < 0.001" if value < 0.001 else f"p = {value:.3f}"


def moment(value: date | None, has_clock: bool = False) -> str:
    """A date, and with `has_clock` its time, midnight included."""
    if value is None:
        return UNDEFINED
    return f"{value:%Y-%m-%d %H:%M}" if has_clock else value.isoformat()[:10]


def span(first: date | None, last: date | None, has_clock: bool = False) -> str:
    return " to ".join(dict.fromkeys(moment(value, has_clock) for value in (first, last)))


def words(code: str) -> str:
    return code.replace("_", " ")


def plural(n: float, noun: str) -> str:
    return f"{count(n)} {noun}{'' if n == 1 else 's'}"
