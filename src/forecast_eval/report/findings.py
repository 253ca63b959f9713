"""What is wrong with a dataset, in words: the failures that the page leads with, and the concerns that follow."""

from forecast_eval.report.formats import bias, count, exact, number, percent, plural, words
from forecast_eval.report.project import Row
from forecast_eval.report.results import Dataset, grouped
from forecast_eval.report.verdicts import against

# How many findings of one kind are named. The cards hold the rest.
NAMED = 3
GATE_KEY = ("gate_id", "model", "revenue_type", "scheme", "horizon", "slice_value")
UNMATCHED = {"no_actual": "No actual came for", "unknown_series": "The actuals lack the series of"}


def failures(dataset: Dataset) -> list[str]:
    skipped = [f"Left out of the last run: {run['cause']}" for run in dataset["run"] if run["status"] == "skipped"]
    return skipped + _failed_checks(dataset, "error")


def forecast_concerns(dataset: Dataset) -> list[str]:
    board = dataset["leaderboard"]
    concerns = _failed_checks(dataset, "warn")
    for lead in (row for row in board if row["slot"] == 1 and row["n"] and row["role"] == "model"):
        if (lead["benchmark_verdict"] or "").startswith("worse"):
            concerns.append(_loses(lead, "benchmark"))
        if lead["coverage"] < 0.9:
            concerns.append(f"{lead['model']} predicts only {percent(lead['coverage'])} of the rows.")
    # The verdict itself says so of the lead.
    losing = [row for row in board if row["is_losing"] and row["slot"] != 1]
    if losing:
        n_losing = board[0]["n_losing"] - sum(row["is_losing"] for row in board if row["slot"] == 1)
        concerns += _first([_loses(row, "baseline") for row in losing], n_losing, "in the leaderboard")
    for row in dataset["audit"]:
        if row["status"] in UNMATCHED:
            concerns.append(f"{UNMATCHED[row['status']]} {plural(row['n_rows'], 'row')} of {row['relation']}.")
    return concerns


def ltv_concerns(dataset: Dataset) -> list[str]:
    concerns = _failed_checks(dataset, "warn")
    # Where the lead first exceeds the tolerance: on total revenue, and on any type that holds less long.
    trust = [row for row in dataset["trust"] if row["slot"] == 1]
    for row in trust:
        is_weaker = (row["trusted_horizon_days"] or 0) < (trust[0]["trusted_horizon_days"] or 0)
        if row["first_failed_horizon"] and (row is trust[0] or is_weaker):
            concerns.append(_beyond_tolerance(row))
    # In each of the user's dimensions, the value that misses most beyond the tolerance, at any horizon and type.
    beyond = [row for row in dataset["segments"] if row["stands_out"] and row["segment"] != "campaign_tier"]
    dimensions = grouped(sorted(beyond, key=_excess, reverse=True), "segment")
    concerns += [_weak_segment(rows[0]) for rows in dimensions.values()][:NAMED]

    compared = [row for row in dataset["comparisons"] if row["reference_role"] == "baseline"]
    if lost := [row for row in compared if row["verdict"] == "worse"]:
        concerns.append(f"{lost[0]['model']} is worse than the baseline in {len(lost)} of {len(compared)} comparisons.")
    return concerns


def gate_place(gate: Row) -> str:
    """What a row of forecast_gates judged, or nothing for a whole forecast dataset."""
    judged = gate["slice"] and f"{gate['slice']} {gate['slice_value'] or ''}".strip()
    return ", ".join(filter(None, [gate["revenue_type"], gate["scheme"], gate["horizon"], judged]))


def _failed_checks(dataset: Dataset, severity: str) -> list[str]:
    outcome, counter = ("failed", "n_failed") if severity == "error" else ("warns", "n_warnings")
    new = grouped(dataset["new_failures"], *GATE_KEY)

    def gate(row: Row) -> str:
        novelty = "newly " if tuple(map(row.get, GATE_KEY)) in new else ""
        model = None if row["description"].startswith(f"{row['model']}: ") else row["model"]
        judged = ", ".join(filter(None, [model, gate_place(row)]))
        found = row["reason"] if row["observed_value"] is None else f"Its {row['metric']} is {_apart(row)}."
        return f"Gate {novelty}{outcome}: {row['description']}{f' ({judged})' if judged else ''}. {found}"

    def expectation(row: Row) -> str:
        place = ".".join(filter(None, [row["table_name"], row["column_name"]]))
        return f"Expectation {outcome}: {words(row['expectation'])} ({place})."

    sentences = []
    for name, describe in [("gates", gate), ("expectations", expectation)]:
        failed = [describe(row) for row in dataset[name] if not row["passed"] and row["severity"] == severity]
        sentences += _first(failed, dataset[name][0][counter], f"under {name.title()}") if failed else []
    return sentences


def _apart(gate: Row) -> str:
    """The observed value, with all its digits if fewer would make it read as its limit."""
    short = number(gate["observed_value"])
    limits = [number(gate[name]) for name in ("min_value", "max_value")]
    value = exact(gate["observed_value"]) if short in limits else short
    return f"{value}, and the verdict {words(gate['verdict'])}" if gate["verdict"] else value


def _first(sentences: list[str], n_total: int, where: str) -> list[str]:
    named = sentences[:NAMED]
    return named + ([f"And {count(n_total - len(named))} more, {where}."] if n_total > len(named) else [])


def _loses(row: Row, role: str) -> str:
    is_window = row["verdict" if role == "baseline" else "benchmark_verdict"].endswith("in_window")
    outcome = f"{row['model']} is worse than the {row[f'{role}_model']} {role}{' in this window' if is_window else ''}"
    return f"{outcome}: {row['metric']} {against(row, role)}."


def _beyond_tolerance(row: Row) -> str:
    error = "undefined" if row["first_failed_wape"] is None else percent(row["first_failed_wape"])
    return f"At {row['first_failed_horizon']}{_on_type(row)}, wape is {error} in the scheme {row['scheme']}."


def _on_type(row: Row) -> str:
    return "" if row["revenue_type"] == "all" else f" on {row['revenue_type']} revenue"


def _excess(row: Row) -> float:
    return float(row["money_missed"] - row["tolerance"] * abs(row["actual"]))


def _weak_segment(row: Row) -> str:
    subject = f"The {words(row['segment'])} {row['segment_value']}"
    place = f"at {row['horizon']}{_on_type(row)}"
    if row["wape"] is None:
        return f"{subject} was predicted {number(row['predicted'])} {place}, and earned nothing."
    return f"{subject} is {percent(row['wape'])} off {place} (bias: {bias(row['bias_ratio'])})."
