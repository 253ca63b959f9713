"""The user's dbt project: where its manifest puts our tables, and a connection through its profile."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

from dbt.adapters.factory import FACTORY
from dbt.cli.main import dbtRunner
from dbt.cli.resolvers import default_project_dir
from dbt.flags import get_flags

PACKAGE = "forecast_eval"

Row = dict[str, Any]


class ProjectError(Exception):
    """The project cannot be read, for a reason that the user can mend."""


class Project:
    """`relations` names each built model of the package, and `unbuilt` lists the others that the settings turn on.

    A table left behind by earlier settings is in neither, as its model is disabled.
    """

    def __init__(self, manifest: Any, adapter: Any) -> None:
        self._adapter = adapter
        self.name: str = adapter.config.project_name
        self.target: str = adapter.config.target_name

        models = [
            node
            for node in manifest.nodes.values()
            if node.package_name == PACKAGE and node.resource_type == "model" and node.relation_name
        ]
        existing = {
            (database, schema, relation.identifier.lower())
            for database, schema in {(node.database, node.schema) for node in models}
            for relation in adapter.list_relations(database, schema)
        }
        self.relations: dict[str, str] = {
            node.name: node.relation_name
            for node in models
            if (node.database, node.schema, node.alias.lower()) in existing
        }
        self.unbuilt: set[str] = {node.name for node in models} - set(self.relations)
        self._log_names = {node.name: f"{node.schema}.{node.alias}" for node in models}
        self._meta: dict[str, Row] = {
            node.name: node.config.meta for node in manifest.nodes.values() if node.package_name == PACKAGE
        }

    def skipped_a_run_after(self, run_id: str, side: str) -> bool:
        """Whether dbt's log shows a later build that stopped short of the settings table. It outlasts `dbt test`."""
        log = Path(get_flags().LOG_PATH, "dbt.log")  # type: ignore[no-untyped-call]
        _, found, later = (log.read_text(errors="replace") if log.is_file() else "").partition(run_id)
        return bool(found) and f"SKIP relation {self._log_names.get(f'stg_{side}_settings')} " in later

    def fingerprint(self, side: str) -> str | None:
        """What a build with today's settings would store as its `build_fingerprint`."""
        return self._meta.get(f"stg_{side}_settings", {}).get("settings")

    def query(self, sql: str) -> list[Row]:
        _, table = self._adapter.execute(sql, fetch=True)
        names = [name.lower() for name in table.column_names]
        return [
            {
                name: float(value) if isinstance(value, Decimal) else value
                for name, value in zip(names, row, strict=True)
            }
            for row in table.rows
        ]

    def models_that_last_run_missed(self) -> set[str]:
        """Our models that failed or were skipped in the project's last dbt run, if that was on this target."""
        try:
            run = json.loads(Path(self._adapter.config.project_target_path, "run_results.json").read_bytes())
        except (OSError, ValueError):
            return set()
        if run["args"].get("target") not in (None, self.target):
            return set()
        prefix = f"model.{PACKAGE}."
        return {
            result["unique_id"].removeprefix(prefix)
            for result in run["results"]
            if result["unique_id"].startswith(prefix) and result["status"] in ("error", "skipped")
        }


@contextmanager
def open_project(options: dict[str, str]) -> Iterator[Project]:
    """Parse the project as dbt would with these options, and connect to its warehouse."""
    given = [f"{option}={value}" for option, value in options.items()]
    parsed = dbtRunner().invoke(["parse", "--log-level=none", "--no-write-json", *given])
    if not parsed.success:
        folder = Path(options.get("--project-dir") or os.environ.get("DBT_PROJECT_DIR") or default_project_dir())
        if not (folder / "dbt_project.yml").is_file():
            raise ProjectError(
                f"there is no dbt_project.yml in {folder.resolve()}. Run this in your dbt project, "
                "give --project-dir, or start a project with `forecast-eval init DIR`."
            )
        raise ProjectError(
            f"dbt cannot read the project.\n{parsed.exception}\n"
            "Run this where `dbt build` works, or give the same --project-dir, --profiles-dir, --target and --vars."
        )
    manifest: Any = parsed.result
    adapter: Any = FACTORY.lookup_adapter(manifest.metadata.adapter_type)
    _check_package(manifest, adapter.config)
    _check_database_file(adapter.config.credentials)

    try:
        with adapter.connection_named("forecast_eval_report"):
            yield Project(manifest, adapter)
    except ProjectError:
        raise
    except Exception as error:
        # Drivers share no base class for their errors, and adapters wrap only some.
        raise ProjectError(f"cannot read target `{adapter.config.target_name}`.\n{error}") from error
    finally:
        adapter.cleanup_connections()


def _check_package(manifest: Any, config: Any) -> None:
    if PACKAGE not in config.load_dependencies():
        raise ProjectError(
            f"`{config.project_name}` does not use {PACKAGE}. Add it to packages.yml and run `dbt deps`."
        )
    if not any(node.package_name == PACKAGE and node.resource_type == "model" for node in manifest.nodes.values()):
        raise ProjectError(
            f"`{config.project_name}` sets neither forecast_datasets nor ltv_datasets. "
            "If the build was given them with --vars, give the same here."
        )


def _check_database_file(credentials: Any) -> None:
    """DuckDB would create a missing file, and leave it behind empty."""
    if credentials.type != "duckdb":
        return
    is_remote = ":" in credentials.path and not Path(credentials.path).drive
    if not is_remote and not Path(credentials.path).exists():
        raise ProjectError(
            f"there is no database at {Path(credentials.path).resolve()}. Run `dbt build` first. "
            "As in dbt, a relative path in the profile starts from the current folder."
        )
