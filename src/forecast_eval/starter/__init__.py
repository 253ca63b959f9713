"""Writes a starter project: the files under project/, one example's settings, models and data, and a packages.yml."""

import json
import os
from pathlib import Path

from forecast_eval.starter.example_data import EXAMPLES

HERE = Path(__file__).parent
IGNORED = ["*.duckdb", "*.duckdb.*", ".user.yml", "dbt_packages/", "forecast_report.html", "logs/", "target/"]


def write_starter(folder: Path, example: str) -> None:
    """Write every file or, if any of them is there already, none."""
    files = {
        path.relative_to(template).as_posix(): path.read_text(encoding="utf-8")
        for template in (HERE / "project", HERE / "examples" / example)
        for path in sorted(template.rglob("*"))
        if path.is_file()
    }
    files |= {f"data/{name}.csv": "\n".join(lines) + "\n" for name, lines in EXAMPLES[example]().items()}
    files["packages.yml"] = (
        "# The copy of the dbt package that came with the forecast-eval command.\n"
        f"packages:\n  - local: {json.dumps(dbt_package().as_posix(), ensure_ascii=False)}\n"
    )
    if not os.path.lexists(folder / ".gitignore"):
        files[".gitignore"] = "\n".join(IGNORED) + "\n"

    if taken := [name for name in files if os.path.lexists(folder / name)]:
        raise FileExistsError(f"{folder} already has {', '.join(taken)}. Nothing was written; choose another folder.")
    for parent in sorted({(folder / name).parent for name in files}):
        if parent.exists() and not parent.is_dir():
            raise NotADirectoryError(f"{parent} is a file. Nothing was written; choose another folder.")
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("x", encoding="utf-8") as file:
            file.write(text)


def dbt_package() -> Path:
    """The dbt package: the wheel's copy or, in an editable install, the checkout."""
    library = Path(__file__).resolve().parents[1]
    carried = library / "dbt_package"
    return carried if carried.is_dir() else library.parents[1]
