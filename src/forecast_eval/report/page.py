"""Fills the templates, and packs them with the styles and scripts into one file."""

from datetime import UTC, datetime
from importlib.resources import files
from inspect import isfunction

from jinja2 import Environment, PackageLoader, StrictUndefined
from plotly.offline import get_plotlyjs

from forecast_eval.report import formats
from forecast_eval.report.findings import gate_place
from forecast_eval.report.results import Results, grouped
from forecast_eval.report.tabs import make_tabs
from forecast_eval.report.verdicts import TONES


def render_page(results: Results) -> str:
    templates = Environment(
        loader=PackageLoader("forecast_eval.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {name: value for name, value in vars(formats).items() if isfunction(value)}
    templates.filters |= {"grouped": grouped, "gate_place": gate_place}
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "default": vars}
    templates.globals["tones"] = TONES

    assets = files("forecast_eval.report") / "assets"
    return templates.get_template("page.html").render(
        results=results,
        tabs=make_tabs(results),
        made_at=datetime.now(UTC),
        styles="".join((assets / name).read_text(encoding="utf-8") for name in ("report.css", "print.css")),
        script=(assets / "report.js").read_text(encoding="utf-8"),
        plotly=get_plotlyjs(),
    )
