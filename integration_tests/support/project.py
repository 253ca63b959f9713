"""A user's dbt project in a temporary folder, with this package installed."""

import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas as pd
import pytest
import yaml

from support.warm_dbt import run_dbt

PACKAGE = Path(__file__).resolve().parents[2]
SHARED_DATA = PACKAGE.parent / "shared" / "data"
DBT = Path(sys.executable).with_name("dbt")
INTERNAL = "main_forecast_eval_internal"

needs_shared_data = pytest.mark.skipif(
    not SHARED_DATA.is_dir() and not os.environ.get("CI"), reason="the public data sets are not in ../shared/data"
)


class Project:
    """Loads tables into the source `raw`, runs dbt and reads what it built."""

    command = None
    """What starts dbt as a process of its own. Without one, it runs in this process."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.database = self.folder / "warehouse.duckdb"
        self.tables = set()
        self.environment = {"DBT_PROFILES_DIR": str(self.folder)}
        (self.folder / "dbt_packages").mkdir(parents=True)
        (self.folder / "dbt_packages" / "forecast_eval").symlink_to(PACKAGE)
        self.write("packages.yml", {"packages": [{"local": str(PACKAGE)}]})
        # A connection far from UTC shows up anything that leans on its time zone.
        output = {"type": "duckdb", "path": str(self.database), "threads": 2, "settings": {"TimeZone": "Asia/Tokyo"}}
        self.write("profiles.yml", {"user": {"target": "test", "outputs": {"test": output}}})
        self.configure()

    def write(self, path, content):
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(content if isinstance(content, str) else yaml.safe_dump(content, sort_keys=False))

    def configure(self, **variables):
        flags = {"send_anonymous_usage_stats": False}
        self.write("dbt_project.yml", {"name": "user", "profile": "user", "flags": flags, "vars": variables})

    def load(self, name, data):
        """Make `data`, a DataFrame or a DuckDB query, a source table. Returns the setting that names it."""
        with duckdb.connect(self.database) as connection:
            if not isinstance(data, str):
                connection.register("frame", data)
            query = data if isinstance(data, str) else "select * from frame"
            connection.execute(f"create schema if not exists raw; create or replace table raw.{name} as {query}")
        self.tables.add(name)
        tables = [{"name": table} for table in sorted(self.tables)]
        self.write("models/sources.yml", {"sources": [{"name": "raw", "tables": tables}]})
        return {"source": f"raw.{name}"}

    def dbt(self, *arguments, succeeds=True, cwd=None):
        """Run dbt and return what it printed."""
        arguments, cwd = [*arguments, "--no-use-colors"], cwd or self.folder
        if self.command:
            environment = os.environ | self.environment
            done = subprocess.run([*self.command, *arguments], cwd=cwd, env=environment, capture_output=True, text=True)
            success, output = done.returncode == 0, done.stdout + done.stderr
        else:
            success, output = run_dbt(arguments, cwd, self.environment)
        assert success == succeeds, output[-12_000:]
        return output

    def query(self, sql, *parameters) -> pd.DataFrame:
        with duckdb.connect(self.database) as connection:
            connection.execute(f"create schema if not exists {INTERNAL}; set search_path = 'main,{INTERNAL}'")
            return connection.execute(sql, parameters).df()

    def table(self, name, **equal_to) -> pd.DataFrame:
        """The rows of a built table whose columns have the given values."""
        conditions = " and ".join(f"{column} = ?" for column in equal_to) or "true"
        return self.query(f"select * from {name} where {conditions}", *equal_to.values())

    def row(self, name, **equal_to) -> pd.Series:
        rows = self.table(name, **equal_to)
        assert len(rows) == 1, f"expected one row of {name} with {equal_to}, found {len(rows)}"
        return rows.iloc[0]
