"""Puts the tables' verdicts into sentences."""

from dataclasses import dataclass

from forecast_eval.report.formats import count, percent, score
from forecast_eval.report.project import Row
from forecast_eval.report.results import grouped

TONES = {"better": "good", "worse": "bad", "worse_in_window": "bad"}


@dataclass(frozen=True)
class Verdict:
    headline: str
    details: list[str]
    tone: str = "neutral"


NOTHING_SCORED = Verdict("Nothing was scored.", ["The failure above or the table of input rows below says why."])


def forecast_verdict(lead: Row | None, leaderboard: list[Row]) -> Verdict:
    """`lead` is the row of the model that the page is about."""
    if lead is None or not lead["n"]:
        return NOTHING_SCORED
    model, metric, is_share = lead["model"], lead["metric"], lead["is_share"]
    if lead["prediction_error"] is None:
        return Verdict(f"{metric} is undefined for {model}.", ["Set `metric` to one that this data defines, like mae."])
    own = f"Its {metric} is {score(lead['prediction_error'], is_share)}."
    if lead["role"] == "baseline":
        return Verdict(f"{model} is the baseline to beat.", [own, "No model of yours was scored in this dataset."])

    if lead["baseline_model"] is None:
        headline, details = f"{model} was compared with no baseline.", [f"{own} No baseline covers enough of its rows."]
    else:
        headline = _outcome(model, f"the {lead['baseline_model']} baseline", lead["verdict"], lead["skill"])
        details = [f"On the rows they share, its {metric} is {against(lead, 'baseline')}."]
        if (lead["test_basis"] or "").startswith("series"):
            details.append("The test is across series, so it speaks for this window only.")
    if lead["benchmark_model"] is not None:
        benchmark = f"the {lead['benchmark_model']} benchmark"
        outcome = _outcome("It", benchmark, lead["benchmark_verdict"], lead["benchmark_skill"])
        details.append(f"{outcome.removesuffix('.')}: {against(lead, 'benchmark')}.")
    if lead["rank"] != 1:
        details += [_ranks_first(row, lead) for row in leaderboard if row["rank"] == 1][:1]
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


def against(row: Row, role: str) -> str:
    """A leaderboard row's error and that of its baseline or benchmark, on the rows that they share."""
    own, reference = (score(row[name], row["is_share"]) for name in (f"error_on_{role}_rows", f"{role}_error"))
    return f"{own} against {reference}"


def _ranks_first(row: Row, lead: Row) -> str:
    caveat = f", on {count(row['n'])} rows against its {count(lead['n'])}" if row["n"] < lead["n"] else ""
    return f"{row['model']} ranks first{caveat}."


def ltv_verdict(trust: list[Row], errors: list[Row]) -> Verdict:
    """`trust` has each model's weakest scheme of each revenue type, the lead and the total first."""
    if not trust:
        return NOTHING_SCORED
    model = trust[0]["model"]
    total, *types = own = grouped(trust, "model")[model]
    cells = [row for row in errors if row["model"] == model]

    subject = f"On {'total' if total['revenue_type'] == 'all' else total['revenue_type']} revenue, " if types else ""
    details = []
    if types:
        details.append(f"By revenue type, it holds {'; '.join(map(_holds_for_type, types))}.")
    thinnest = min(cells, key=lambda row: row["coverage"], default=None)
    if thinnest and thinnest["coverage"] < 1:
        share, place = percent(thinnest["coverage"]), f"{thinnest['horizon']}, {thinnest['revenue_type']} revenue"
        details.append(f"It is judged only where it has a prediction: on as few as {share} of mature rows ({place}).")

    tone = "neutral" if any(row["stopped_by"] for row in own) else "good"
    return Verdict(subject + _holds(total), details, "bad" if _fails_at_once(total) else tone)


def _fails_at_once(weakest: Row) -> bool:
    """Whether the error is beyond the tolerance at the shortest horizon."""
    return weakest["trusted_horizon"] is None and weakest["stopped_by"] == "error"


def _holds(weakest: Row) -> str:
    model, tolerance = weakest["model"], f"{100 * weakest['tolerance']:g}%"
    if _fails_at_once(weakest):
        return f"{model} does not stay within {tolerance} in every scheme, even at {weakest['first_failed_horizon']}."
    if weakest["trusted_horizon"] is None:
        lack = "too few cohorts" if weakest["stopped_by"] == "too_few_cohorts" else "too little coverage"
        return f"{model} has {lack} to be trusted at {weakest['stopped_at_horizon']} in the scheme {weakest['scheme']}."
    return f"{model} stays within {tolerance} up to {weakest['trusted_horizon']} in every scheme."


def _holds_for_type(weakest: Row) -> str:
    reach = f"up to {weakest['trusted_horizon']}" if weakest["trusted_horizon"] else "at no horizon"
    return f"{reach} for {weakest['revenue_type']}"
