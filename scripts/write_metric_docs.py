"""Copy the metric registry into the dbt schema file and the manual, neither of which can call a macro."""

import json
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import jinja2

ROOT = Path(__file__).resolve().parents[1]
SCHEMA = ROOT / "models" / "marts" / "_score_marts.yml"
MANUAL = ROOT / "docs" / "metrics.md"
MARK = "  # registry"


class Returned(Exception):
    """Carries the value of dbt's return() out of a macro."""


def _return(value: object) -> None:
    raise Returned(value)


def _call(macro: Callable[..., str], *arguments: object) -> Any:
    try:
        return macro(*arguments)
    except Returned as returned:
        return returned.args[0]


def metric_macros() -> dict[str, Callable[..., Any]]:
    """The registry's macros as functions, outside dbt. They write a quotient as the manual does."""
    macros: dict[str, Callable[..., Any]] = {"ratio": "{} / {}".format, "whole_part": str}
    adapter = {"dispatch": lambda name, package: macros[f"default__{name}"]}
    jinja = jinja2.Environment(extensions=["jinja2.ext.do"])
    for file in ["registry.sql", "formulas.sql"]:
        source = (ROOT / "macros" / "metrics" / file).read_text()
        module = jinja.from_string(source, {"return": _return, "forecast_eval": macros, "adapter": adapter}).module
        macros |= {name: partial(_call, macro) for name, macro in vars(module).items() if callable(macro)}
    return macros


def schema_text() -> str:
    registry = metric_macros()["registry"]()
    metrics, sums = registry["metrics"], registry["sums"]
    anchors = "".join(
        f"  - &{name} {{name: {name}, description: {json.dumps(entry['description'])}}}{MARK}\n"
        for name, entry in (metrics | sums).items()
    )

    def references(line: re.Match[str]) -> str:
        names = [*metrics, *sums] if "*sum" in line[0] else metrics
        return f"      {', '.join(f'*{name}' for name in names)},{MARK}"

    text = re.sub(rf"(?m)(^  - &.*{MARK}\n)+", lambda _: anchors, SCHEMA.read_text())
    return re.sub(rf"(?m)^      \*.*{MARK}$", references, text)


def manual_text() -> str:
    rows = ["| Metric | Definition | Sums | Range | Perfect |", "|---|---|---|---|---|"]
    macros = metric_macros()
    for name, metric in macros["registry"]()["metrics"].items():
        formula = re.sub(r"^\((.*)\)$", r"\1", macros["metric_formula"](metric, metric["of"], metric["per"]))
        low = "-∞" if metric["min"] is None else metric["min"]
        high = "∞" if metric["max"] is None else metric["max"]
        perfect = "" if metric["perfect"] is None else metric["perfect"]
        rows.append(f"| `{name}` | {metric['description']} | `{formula}` | {low} to {high} | {perfect} |")
    return re.sub(
        r"(?m)^\| Metric \| Definition \| Sums.*\n(\|.*\n)*", lambda _: "\n".join(rows) + "\n", MANUAL.read_text()
    )


if __name__ == "__main__":
    SCHEMA.write_text(schema_text())
    MANUAL.write_text(manual_text())
