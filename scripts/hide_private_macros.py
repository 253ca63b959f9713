"""Writes macros/_private_macros.yml, which hides every macro but the public ones from dbt docs."""

import re
from pathlib import Path

MACROS = Path(__file__).resolve().parents[1] / "macros"


def names_in(file: Path) -> list[str]:
    return re.findall(r"{%-? macro (\w+)\(", file.read_text())


def main() -> None:
    public = {*names_in(MACROS / "metrics" / "public.sql"), "default__forecast_custom_metrics"} - {"usable_columns"}
    private = sorted({name for file in MACROS.rglob("*.sql") for name in names_in(file)} - public)
    lines = ["# Written by scripts/hide_private_macros.py.", "anchors:", "  - &hidden {show: false}", "macros:"]
    lines += [f"  - {{name: {name}, docs: *hidden}}" for name in private]
    (MACROS / "_private_macros.yml").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
