"""Puts the tables' verdicts into sentences."""

from dataclasses import dataclass

from forecast_eval.report.formats import percent, score
from forecast_eval.report.project import Row
from forecast_eval.report.results import grouped

TONES = {"better": "good", "worse": "bad"}


@dataclass(frozen=True)
class Verdict:
    headline: str
    details: list[str]
    tone: str = "neutral"


NOTHING_SCORED = Verdict("Nothing was scored.", ["The table of input rows below says why."])


def forecast_verdict(lead: Row | None) -> Verdict:
    """`lead` is the leaderboard row of the model that the page is about."""
    if lead is None or not lead["n"]:
        return NOTHING_SCORED
    model, metric = lead["model"], lead["metric"]
    if lead["prediction_error"] is None:
        return Verdict(f"{metric} is undefined for {model}.", ["Set `metric` to one that this data defines, like mae."])
    own = f"Its {metric} is {score(lead['prediction_error'], metric)}."
    if lead["role"] == "baseline":
        return Verdict(f"{model} is the baseline to beat.", [own, "No model of yours was scored in this dataset."])

    if lead["baseline_model"] is None:
        headline, details = f"{model} was compared with no baseline.", [f"{own} No baseline covers enough of its rows."]
    else:
        headline = _outcome(model, f"the {lead['baseline_model']} baseline", lead["verdict"])
        details = [_errors(metric, lead["error_on_baseline_rows"], lead["baseline_error"])]
        if lead["test_basis"] == "series":
            details.append("The test is across series, so it speaks for this window only.")
    if lead["benchmark_model"] is not None:
        outcome = _outcome("It", f"the benchmark, {lead['benchmark_model']}", lead["benchmark_verdict"])
        errors = f"{score(lead['error_on_benchmark_rows'], metric)} against {score(lead['benchmark_error'], metric)}"
        details.append(f"{outcome.removesuffix('.')}: {errors}.")
    return Verdict(headline, details, TONES.get(lead["verdict"], "neutral"))


def _outcome(subject: str, reference: str, verdict: str | None) -> str:
    return {
        "better": f"{subject} beats {reference}.",
        "worse": f"{subject} is worse than {reference}.",
        "no_clear_difference": f"{subject} is not clearly different from {reference}.",
        "too_little_data": f"{subject} has too little data for a verdict against {reference}.",
    }.get(verdict or "", f"{subject} has no significance test against {reference}.")


def _errors(metric: str, own: float | None, reference: float | None) -> str:
    return f"On the rows they share, its {metric} is {score(own, metric)} against {score(reference, metric)}."


def ltv_verdict(errors: list[Row]) -> Verdict:
    """Each model by its weakest scheme of any revenue type, the model that holds longest first."""
    if not errors:
        return NOTHING_SCORED
    weakest = [min(rows, key=_trusted_days) for rows in grouped(errors, "model").values()]
    weakest.sort(key=_trusted_days, reverse=True)
    headline, *others = [_trust(row) for row in weakest]
    best = weakest[0]
    if best["first_failed_horizon"] is not None:
        place = f"{best['scheme']} for {best['revenue_type']} revenue"
        others.insert(0, f"Its weakest scheme is {place}, which first fails at {best['first_failed_horizon']}.")
    if best["n_models"] > len(weakest):
        others.append(f"This page holds the first {len(weakest)} of {best['n_models']} models by name.")
    tone = "good" if best["first_failed_horizon"] is None else "neutral" if best["trusted_horizon"] else "bad"
    return Verdict(headline, others, tone)


def _trusted_days(row: Row) -> tuple[int, bool]:
    return row["trusted_horizon_days"] or 0, row["first_failed_horizon"] is None


def _trust(row: Row) -> str:
    tolerance = percent(row["tolerance"]).replace(".0%", "%")
    if row["trusted_horizon"] is None:
        return f"{row['model']} is not within {tolerance} in every scheme, even at {row['first_failed_horizon']}."
    return f"{row['model']} stays within {tolerance} up to {row['trusted_horizon']} in every scheme."
