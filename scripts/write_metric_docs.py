"""Copy the metric registry into the dbt schema file and the manual, neither of which can call a macro."""

import json
import re
from pathlib import Path
from typing import Any

import jinja2

ROOT = Path(__file__).resolve().parents[1]
SCHEMA = ROOT / "models" / "marts" / "_score_marts.yml"
MANUAL = ROOT / "docs" / "metrics.md"
MARK = "  # registry"


def declared(macro: str) -> dict[str, dict[str, Any]]:
    """The mapping that a macro of the registry returns."""
    returned: list[dict[str, dict[str, Any]]] = []
    context = {"return": returned.append, "forecast_eval": {"poisson_deviation": str}}
    source = (ROOT / "macros" / "metrics" / "registry.sql").read_text()
    getattr(jinja2.Environment(extensions=["jinja2.ext.do"]).from_string(source, context).module, macro)()
    return returned[0]


def schema_text() -> str:
    metrics, sums = declared("built_in_metrics"), declared("sum_registry")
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
    for name, given in declared("built_in_metrics").items():
        metric = {"shape": "ratio", "min": 0, "max": None, "perfect": 0} | given
        shape = {"ratio": "{}", "root": "sqrt({})", "one_plus": "1 + {}", "one_minus": "1 - {}"}[metric["shape"]]
        formula = shape.format(f"{metric['of']} / {metric['per']}")
        low, high = (
            ("-∞" if metric["min"] is None else metric["min"]),
            ("∞" if metric["max"] is None else metric["max"]),
        )
        perfect = "" if metric["perfect"] is None else metric["perfect"]
        rows.append(f"| `{name}` | {metric['description']} | `{formula}` | {low} to {high} | {perfect} |")
    return re.sub(
        r"(?m)^\| Metric \| Definition \| Sums.*\n(\|.*\n)*", lambda _: "\n".join(rows) + "\n", MANUAL.read_text()
    )


if __name__ == "__main__":
    SCHEMA.write_text(schema_text())
    MANUAL.write_text(manual_text())
