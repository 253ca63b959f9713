"""What the page says and draws of each dataset, and the order in which they come."""

from dataclasses import dataclass
from datetime import datetime

from forecast_eval.report import findings
from forecast_eval.report.figures import Chart
from forecast_eval.report.forecast_charts import forecast_charts
from forecast_eval.report.formats import count, moment, span
from forecast_eval.report.ltv_charts import ltv_charts
from forecast_eval.report.project import Row
from forecast_eval.report.results import Dataset, Results
from forecast_eval.report.verdicts import NOTHING_SCORED, Verdict, forecast_verdict, ltv_verdict

# Each status and its tone, the most urgent first.
STATUSES = {
    "Failed": "bad",
    "Out of date": "warn",
    "Needs a look": "warn",
    "No clear verdict": "neutral",
    "On track": "good",
}


@dataclass(frozen=True)
class Tab:
    side: str
    name: str
    rows: Dataset
    is_stale: bool
    scope: list[str]
    verdict: Verdict
    concerns: list[str]
    charts: dict[str, Chart]
    lead: Row | None = None
    has_clock: bool = False

    @property
    def failures(self) -> list[str]:
        return findings.failures(self.rows)

    @property
    def status(self) -> str:
        if self.failures:
            return "Failed"
        if self.is_stale:
            return "Out of date"
        if self.concerns or self.verdict.tone == "bad" or self.verdict is NOTHING_SCORED:
            return "Needs a look"
        return "On track" if self.verdict.tone == "good" else "No clear verdict"

    @property
    def tone(self) -> str:
        return STATUSES[self.status]

    @property
    def built_at(self) -> datetime | None:
        """When the dataset was last built whole, in UTC. One that was skipped has no results to date."""
        return next((run["completed_at"] for run in self.rows["run"] if run["status"] != "skipped"), None)


def make_tabs(results: Results) -> list[Tab]:
    makers = {"forecast": _forecast_tab, "ltv": _ltv_tab}
    tabs = [
        makers[kind](name, rows, bool(side.warnings))
        for kind, side in results.sides.items()
        for name, rows in side.datasets.items()
    ]
    return sorted(tabs, key=lambda tab: list(STATUSES).index(tab.status))


def _forecast_tab(name: str, rows: Dataset, is_stale: bool) -> Tab:
    lead = next((row for row in rows["leaderboard"] if row["slot"] == 1), None)
    has_clock = any(calendar["has_clock"] for calendar in rows["calendar"])
    scope = [f"{count(extent['n_series'])} series" for extent in rows["extent"]]
    for calendar in rows["calendar"]:
        frequency = "each series' own dates" if calendar["frequency"] == "observed" else calendar["frequency"]
        scope.insert(0, f"Frequency: {frequency}{', in ' + calendar['timezone'] + ' time' if has_clock else ''}")
        if calendar["first_scored"]:
            scope.append(f"scored {span(calendar['first_scored'], calendar['last_scored'])}")
    verdict, concerns = forecast_verdict(lead, rows["leaderboard"]), findings.forecast_concerns(rows)
    return Tab(
        "forecast", name, rows, is_stale, scope, verdict, concerns, forecast_charts(rows, has_clock), lead, has_clock
    )


def _ltv_tab(name: str, rows: Dataset, is_stale: bool) -> Tab:
    scope = ["LTV by cohort"]
    if dates := [row["complete_through"] for row in rows["audit"] if row["complete_through"]]:
        scope.append(f"revenue through {moment(min(dates))}")
    verdict = ltv_verdict(rows["trust"], rows["errors"])
    return Tab("ltv", name, rows, is_stale, scope, verdict, findings.ltv_concerns(rows), ltv_charts(rows))
