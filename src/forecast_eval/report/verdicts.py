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


def forecast_verdict(lead: Row | None, leaderboard: list[Row]) -> Verdict:
    """`lead` is the row of the model that the page is about."""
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
        headline = _outcome(model, f"the {lead['baseline_model']} baseline", lead["verdict"], lead["skill"])
        details = [_errors(metric, lead["error_on_baseline_rows"], lead["baseline_error"])]
        if (lead["test_basis"] or "").startswith("series"):
            details.append("The test is across series, so it speaks for this window only.")
    if lead["benchmark_model"] is not None:
        benchmark = f"the {lead['benchmark_model']} benchmark"
        outcome = _outcome("It", benchmark, lead["benchmark_verdict"], lead["benchmark_skill"])
        errors = f"{score(lead['error_on_benchmark_rows'], metric)} against {score(lead['benchmark_error'], metric)}"
        details.append(f"{outcome.removesuffix('.')}: {errors}.")
    if lead["rank"] != 1:
        details += [f"{row['model']} ranks first." for row in leaderboard if row["rank"] == 1][:1]
    return Verdict(headline, details, TONES.get(lead["verdict"], "neutral"))


def _outcome(subject: str, reference: str, verdict: str | None, skill: float | None) -> str:
    """With no test to go by, it says which side is ahead, and that this may be chance."""
    tested = {"better": "beats", "worse": "is worse than", "no_clear_difference": "is not clearly different from"}
    tested |= {
        "better_in_window": "beats, in this window only,",
        "worse_in_window": "is worse, in this window only, than",
    }
    if verdict in tested:
        return f"{subject} {tested[verdict]} {reference}."
    standing = "was compared with" if not skill else "is ahead of" if skill > 0 else "is behind"
    caveat = "on too little data for a verdict" if verdict == "too_little_data" else "with no significance test"
    return f"{subject} {standing} {reference}, {caveat}."


def _errors(metric: str, own: float | None, reference: float | None) -> str:
    return f"On the rows they share, its {metric} is {score(own, metric)} against {score(reference, metric)}."


def ltv_verdict(errors: list[Row]) -> Verdict:
    """Each model by its weakest scheme of any revenue type, the model that holds longest first."""
    if not errors:
        return NOTHING_SCORED
    models = grouped(errors, "model")
    best, *others = sorted((min(rows, key=_trust) for rows in models.values()), key=_trust, reverse=True)
    own = models[best["model"]]

    details = []
    if failures := [row for row in own if row["horizon"] == row["first_failed_horizon"]]:
        first = min(failures, key=lambda row: (row["horizon_days"], -(row["wape"] or 0)))
        error = "undefined" if first["wape"] is None else percent(first["wape"])
        place = f"{first['scheme']}, {first['revenue_type']} revenue"
        details.append(f"At {first['horizon']} its wape is {error} in its weakest scheme ({place}).")
    if compared := [row for row in own if row["baseline_error"] is not None]:
        n_ahead = sum(row["error_on_baseline_rows"] < row["baseline_error"] for row in compared)
        details.append(f"It is ahead of the baseline in {n_ahead} of the {len(compared)} cells that have one.")
    thinnest = min(own, key=lambda row: row["coverage"])
    if thinnest["coverage"] < 1:
        share, place = percent(thinnest["coverage"]), f"{thinnest['horizon']}, {thinnest['revenue_type']} revenue"
        details.append(f"It is judged only where it has a prediction: on as few as {share} of mature rows ({place}).")
    details += map(_holds, others)
    if best["n_models"] > len(models):
        details.append(f"This page holds the first {len(models)} of {best['n_models']} models by name.")
    tone = "neutral" if bool(failures) == bool(best["trusted_horizon"]) else "bad" if failures else "good"
    return Verdict(_holds(best), details, tone)


def _trust(row: Row) -> tuple[int, float]:
    return row["trusted_horizon_days"] or 0, -(row["first_failed_error"] or 0)


def _holds(weakest: Row) -> str:
    model, tolerance = weakest["model"], f"{100 * weakest['tolerance']:g}%"
    if weakest["trusted_horizon"] is None and weakest["stopped_by"] != "error":
        lack = "too few cohorts" if weakest["stopped_by"] == "too_few_cohorts" else "too little coverage"
        return f"{model} has {lack} to be trusted in every scheme, even at {weakest['stopped_at_horizon']}."
    if weakest["trusted_horizon"] is None:
        return f"{model} does not stay within {tolerance} in every scheme, even at {weakest['first_failed_horizon']}."
    return f"{model} stays within {tolerance} up to {weakest['trusted_horizon']} in every scheme."
