"""Stores what this release writes to the history tables, for every later one to open. Run it once per format."""

import sys
import tempfile
from pathlib import Path

import duckdb

sys.path.append(str(Path(__file__).resolve().parents[1] / "integration_tests"))

from support.history import FIXTURES, STORED, stored_settings
from support.project import Project

TYPES = {"VARCHAR": "text", "DOUBLE": "double precision"}


def literal(value: object) -> str:
    return "null" if value is None else "'" + str(value).replace("'", "''") + "'"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        project = Project(folder)
        project.configure(**stored_settings(project))
        project.dbt("run")
        project.dbt("run", "--select", "+forecast_run_starts")
        version = project.query("select max(format_version) as version from forecast_runs").version[0]
        statements = [f"-- History in format {version}: a whole run, and an unfinished one. Never edit this file."]
        with duckdb.connect(project.database) as connection:
            for name in STORED:
                rows = connection.sql(f"from {name} order by all")
                types = [TYPES.get(str(type), str(type).lower()) for type in rows.types]
                columns = ", ".join(f"{column} {type}" for column, type in zip(rows.columns, types, strict=True))
                values = ",\n".join(f"({', '.join(map(literal, row))})" for row in rows.fetchall())
                statements += [f"create table {name} ({columns});", f"insert into {name} values\n{values};"]
    with (FIXTURES / f"format_{version}.sql").open("x") as file:
        file.write("\n".join(statements) + "\n")


if __name__ == "__main__":
    main()
