"""Fills the templates, and packs them with the styles and scripts into one file."""

from datetime import UTC, datetime
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from plotly.offline import get_plotlyjs

from forecast_eval.report import formats
from forecast_eval.report.forecast_charts import forecast_charts
from forecast_eval.report.ltv_charts import ltv_charts
from forecast_eval.report.results import Results, grouped
from forecast_eval.report.verdicts import TONES, forecast_verdict, ltv_verdict

FILTERS = ["count", "exact", "moment", "number", "p_value", "percent", "plural", "ratio", "score", "words"]


def render_page(results: Results) -> str:
    templates = Environment(
        loader=PackageLoader("forecast_eval.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {name: getattr(formats, name) for name in FILTERS} | {"grouped": grouped}
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "default": vars}
    templates.globals["tones"] = TONES

    tabs = []
    for name, rows in results.forecasts.items():
        lead = next((row for row in rows["leaderboard"] if row["slot"] == 1), None)
        verdict, charts = forecast_verdict(lead, rows["leaderboard"]), forecast_charts(rows)
        tabs.append(
            {"side": "forecast", "name": name, "rows": rows, "lead": lead, "verdict": verdict, "charts": charts}
        )
    for name, rows in results.ltv.items():
        verdict, charts = ltv_verdict(rows["errors"]), ltv_charts(rows)
        tabs.append({"side": "ltv", "name": name, "rows": rows, "verdict": verdict, "charts": charts})

    assets = files("forecast_eval.report") / "assets"
    return templates.get_template("page.html").render(
        results=results,
        tabs=tabs,
        made_at=datetime.now(UTC),
        styles=(assets / "report.css").read_text(encoding="utf-8"),
        script=(assets / "report.js").read_text(encoding="utf-8"),
        plotly=get_plotlyjs(),
    )
