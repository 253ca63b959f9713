"""A user's project on each engine. Tables are loaded into DuckDB as usual and copied to the engine before dbt runs."""

import io
import json
import os
import shutil
import subprocess
import sys
import uuid
from contextlib import closing
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import yaml

from support.project import DBT, PACKAGE, Project

SESSION_ZONE = "Atlantic/Azores"
"""Its winter midnight is on another day than UTC's, and its clocks skip the midnight that begins 31 March 2024."""

OFFLINE_DBT = Path(__file__).with_name("offline_dbt.py")


def shipped_output(target):
    return yaml.safe_load((PACKAGE / "profiles" / "profiles.yml").read_text())["forecast_eval"]["outputs"][target]


def install(folder, *requirements, extras=None):
    """The Python of a new environment with `requirements`, and with this library if `extras` are named."""
    python = folder / "bin" / "python"
    library = [f"{PACKAGE}[{extras}]", "--reinstall-package", "dbt-forecast-eval"] if extras else []
    # The newest builds of dbt 1.12's parser come as source, which downloads from GitHub.
    options = ["--python", python, "--only-binary", "dbt-core-experimental-parser"]
    for arguments in (
        ["venv", "--python", sys.executable, folder],
        ["pip", "install", *options, *library, *requirements],
    ):
        subprocess.run(["uv", "--no-config", *arguments], check=True)
    return python


class EngineProject(Project):
    """On DuckDB itself, and the base of the others."""

    hooks = ()

    def __init__(self, folder):
        super().__init__(folder)
        self.unsent = set()

    def connect_to(self, output):
        self.write("profiles.yml", {"user": {"target": "test", "outputs": {"test": output}}})

    def configure(self, **variables):
        super().configure(**variables)
        self._amend(self.folder / "dbt_project.yml")

    def become_the_demo(self):
        """Turn into the package as the root project, with all that dbt writes kept out of the repository."""
        shutil.rmtree(self.folder / "dbt_packages")
        (self.folder / "packages.yml").unlink()
        for name in ("macros", "models", "python_models", "seeds", "tests"):
            shutil.copytree(PACKAGE / name, self.folder / name)
        self._amend(PACKAGE / "dbt_project.yml")

    def _amend(self, settings):
        self.write("dbt_project.yml", yaml.safe_load(settings.read_text()) | {"profile": "user"} | dict(self.hooks))

    def load(self, name, data):
        self.unsent.add(name)
        return super().load(name, data)

    def dbt(self, *arguments, **options):
        if self.unsent:
            with duckdb.connect(self.database) as connection:
                self.send({name: _in_microseconds(connection.table(f"raw.{name}")) for name in self.unsent})
            self.unsent.clear()
        return super().dbt(*arguments, **options)

    def send(self, tables):
        """Copy DuckDB relations, by name, to the engine's schema `raw`."""

    def fetch(self, name) -> pa.Table:
        with duckdb.connect(self.database) as connection:
            return pa.table(connection.table(name))

    def report(self) -> str:
        """The page that `forecast-eval report` writes."""
        command = [Path(sys.executable).with_name("forecast-eval"), "report", "--output", "report.html"]
        subprocess.run(command, cwd=self.folder, env=os.environ | self.environment, check=True)
        return (self.folder / "report.html").read_text()

    def marts(self) -> dict[str, pa.Table]:
        """Every public table that the project has, but for those that differ with each run."""
        nodes = json.loads((self.folder / "target" / "manifest.json").read_text())["nodes"].values()
        names = [node["name"] for node in nodes if node["resource_type"] == "model" and node["fqn"][1] != "history"]
        return {name: self.fetch(name) for name in sorted(names) if name.startswith(("forecast_", "ltv_"))}


def _in_microseconds(relation):
    casts = {"TIMESTAMP_NS": "timestamp", "TIMESTAMP_MS": "timestamp", "TIMESTAMP_S": "timestamp"}
    columns = zip(relation.columns, map(str, relation.types), strict=True)
    return relation.select(
        ", ".join(f'cast("{name}" as {casts.get(type, type)}) as "{name}"' for name, type in columns)
    )


class PostgresProject(EngineProject):
    """In a new database of the server on `port`."""

    def __init__(self, folder, port):
        super().__init__(folder)
        self.server = {"host": "127.0.0.1", "port": port, "user": "postgres", "password": "", "dbname": "postgres"}
        name = f"test_{uuid.uuid4().hex}"
        with self.cursor() as cursor:
            cursor.execute(f"create database {name}")
            cursor.execute(f"alter database {name} set timezone = '{SESSION_ZONE}'")
        self.server["dbname"] = name
        self.connect_to(shipped_output("postgres") | self.server | {"schema": "public"})

    def cursor(self):
        import psycopg2

        connection = psycopg2.connect(**self.server)
        connection.autocommit = True
        return closing(connection.cursor())

    def send(self, tables):
        file = self.folder / "rows.csv"
        with self.cursor() as cursor:
            for name, rows in tables.items():
                types = [str(type).replace("DOUBLE", "float8") for type in rows.types]
                columns = ", ".join(f'"{column}" {type}' for column, type in zip(rows.columns, types, strict=True))
                cursor.execute(f"create schema if not exists raw; drop table if exists raw.{name} cascade")
                cursor.execute(f"create table raw.{name} ({columns})")
                rows.write_csv(str(file), header=False)
                cursor.copy_expert(f"copy raw.{name} from stdin with csv", io.BytesIO(file.read_bytes()))
                cursor.execute(f"analyze raw.{name}")

    def fetch(self, name):
        with self.cursor() as cursor:
            cursor.execute(f"select * from {name}")
            names, rows = [column.name for column in cursor.description], cursor.fetchall()
        return pa.table({column: [row[index] for row in rows] for index, column in enumerate(names)})


SPARK_MACROS = """
{% macro register_sources(folder) %}
    {% for name in (env_var('SENT_TABLES', '').split() if execute else []) %}
        {% do run_query('create schema if not exists raw') if loop.first %}
        {% do run_query('drop table if exists raw.' ~ name) %}
        {% do run_query("create table raw.{0} using parquet location '{1}/{0}'".format(name, folder)) %}
    {% endfor %}
{% endmacro %}

{% macro export_views(folder) %}
    {% set export = "insert overwrite directory '{0}/{1}' using parquet select * from marts.{1}" %}
    {% do run_query('create schema if not exists marts') if execute %}
    {% for view in (run_query("show views in marts like 'forecast_*|ltv_*'") if execute else []) %}
        {% do run_query(export.format(folder, view[1])) %}
    {% endfor %}
{% endmacro %}
"""


class SparkProject(EngineProject):
    """Spark takes long to start, so hooks of the dbt run itself register the sources and write out the views."""

    command = (DBT,)

    def __init__(self, folder):
        folder = Path(folder)
        self.hooks = {
            "on-run-start": f"{{{{ register_sources('{folder}/raw') }}}}",
            "on-run-end": f"{{{{ export_views('{folder}/views') }}}}",
        }
        super().__init__(folder)
        self.environment |= {"FORECAST_EVAL_SPARK": str(folder / "spark"), "SPARK_LOCAL_IP": "127.0.0.1"}
        self.environment["TZ"] = SESSION_ZONE
        self.connect_to(shipped_output("spark") | {"schema": "marts"})

    def dbt(self, *arguments, **options):
        self.write("macros/spark_files.sql", SPARK_MACROS)
        shutil.rmtree(self.folder / "views", ignore_errors=True)
        return super().dbt(*arguments, **options)

    def send(self, tables):
        self.environment["SENT_TABLES"] = " ".join(tables)
        for name, rows in tables.items():
            (self.folder / "raw" / name).mkdir(parents=True, exist_ok=True)
            rows.write_parquet(str(self.folder / "raw" / name / "rows.parquet"))

    def fetch(self, name):
        table = self.folder / "spark" / "tables" / "marts.db" / name
        return pq.read_table(table if table.exists() else self.folder / "views" / name)


class ZetaProject(EngineProject):
    """dbt-bigquery on ZetaSQL, which analyses each statement. Tables have columns and no rows."""

    def __init__(self, folder):
        super().__init__(folder)
        self.command = (sys.executable, OFFLINE_DBT, "--zetasql")
        # A token keeps Google's client from looking for default credentials.
        login = {"method": "oauth-secrets", "token": "none", "project": "none"}
        self.connect_to({"type": "bigquery", "schema": "marts", "threads": 1} | login)

    def send(self, tables):
        types = {"VARCHAR": "string", "DOUBLE": "float64", "FLOAT": "float64", "TIMESTAMP": "datetime"}
        types["TIMESTAMP WITH TIME ZONE"] = "timestamp"
        for name, rows in tables.items():
            columns = zip(rows.columns, map(str, rows.types), strict=True)
            listed = ", ".join(f"`{column}` {types.get(type, type.split('(')[0])}" for column, type in columns)
            self.write(f"raw/{name}.sql", f"create table `none`.`raw`.`{name}` ({listed})")

    def statements(self):
        """What the last run had analysed, each with its `node`, `kind`, `length` and any `rows`."""
        return [json.loads(line) for line in (self.folder / "zetasql.jsonl").read_text().splitlines()]


class FakesnowProject(EngineProject):
    """dbt-snowflake on fakesnow, which translates Snowflake's SQL and runs it on DuckDB."""

    def __init__(self, folder):
        super().__init__(folder)
        self.command = (sys.executable, OFFLINE_DBT, "--fakesnow")
        self.snow_file = self.folder / "SNOW.db"
        self.environment["PYTHONWARNINGS"] = "ignore"
        login = {"account": "none", "user": "none", "password": "none"}
        self.connect_to({"type": "snowflake", "database": "SNOW", "schema": "MARTS", "threads": 1} | login)

    def send(self, tables):
        with duckdb.connect(self.snow_file) as connection:
            connection.execute("create schema if not exists RAW")
            for name, rows in tables.items():
                connection.register("rows_to_send", pa.table(rows))
                connection.execute(f"create or replace table RAW.{name.upper()} as select * from rows_to_send")

    def fetch(self, name):
        with duckdb.connect(self.snow_file) as connection:
            table = pa.table(connection.sql(f"select * from MARTS.{name}"))
        return table.rename_columns([column.lower() for column in table.column_names])
