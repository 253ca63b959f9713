"""The `forecast-eval` command."""

import argparse
import shlex
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from forecast_eval.starter import write_starter
from forecast_eval.starter.example_data import EXAMPLES

DBT_OPTIONS = {
    "--project-dir": "the folder with dbt_project.yml",
    "--profiles-dir": "the folder with profiles.yml",
    "--profile": "the profile to use",
    "--target": "the profile's target",
    "--vars": "the variables that the build was given, as YAML",
}
INSTALL_HINT = (
    "Install this package with the extra for your warehouse, "
    "as in: pip install './forecast_eval[duckdb]', giving the path of your copy."
)


class CommandError(Exception):
    """A problem that the user can mend. It is shown without a traceback."""


def main(argv: Sequence[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except (CommandError, OSError) as error:
        sys.exit(f"forecast-eval: {error}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="forecast-eval", description="Start a project, or report on a built one.")
    parser.add_argument("--version", action="version", version=version("dbt-forecast-eval"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    init = commands.add_parser("init", help="write a starter dbt project that runs on DuckDB")
    init.add_argument("folder", type=Path, metavar="DIR", help="where to write it; no file is overwritten")
    init.add_argument("--example", choices=EXAMPLES, default="demand", help="the job to start from (demand)")
    init.set_defaults(run=_init)

    report = commands.add_parser("report", help="draw the built tables as one HTML file")
    report.add_argument("-o", "--output", type=Path, default=Path("forecast_report.html"), help="default: %(default)s")
    report.add_argument(
        "--series",
        type=_count,
        metavar="N",
        help="how many of a dataset's worst series to draw (all of up to 1,000, and otherwise 50)",
    )
    as_in_dbt = report.add_argument_group("options that work as in dbt")
    for option, meaning in DBT_OPTIONS.items():
        as_in_dbt.add_argument(option, dest=option, metavar=option.split("-")[-1].upper(), help=meaning)
    report.set_defaults(run=_report)
    return parser


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number of at least 1, got `{text}`")
    return int(text)


def _init(arguments: argparse.Namespace) -> None:
    write_starter(arguments.folder, arguments.example)
    steps = [f"cd {shlex.quote(str(arguments.folder))}", "dbt deps", "dbt build", "forecast-eval report"]
    print(f"Wrote a starter project to {arguments.folder}. Next:\n")
    print(*(f"  {step}" for step in steps), sep="\n")
    print("\nThe files in data/ are synthetic. Put in your own, and name their columns in dbt_project.yml.")
    if missing := _missing("dbt.adapters.duckdb", "python_calamine"):
        print(f"\n{missing[0]} is not installed. {INSTALL_HINT}")


def _report(arguments: argparse.Namespace) -> None:
    if missing := _missing("dbt.cli", "plotly"):
        raise CommandError(f"the report needs {' and '.join(missing)}. {INSTALL_HINT}")
    if arguments.output.is_dir():
        raise CommandError(f"--output names a file, and {arguments.output} is a folder.")

    # dbt takes seconds to import, and is optional.
    from forecast_eval.report.page import render_page
    from forecast_eval.report.project import ProjectError, open_project
    from forecast_eval.report.results import read_results

    given = vars(arguments)
    dbt_options = {option: given[option] for option in DBT_OPTIONS if given[option] is not None}
    try:
        with open_project(dbt_options) as project:
            results = read_results(project, arguments.series)
    except ProjectError as error:
        raise CommandError(error) from error

    arguments.output.parent.mkdir(parents=True, exist_ok=True)
    arguments.output.write_text(render_page(results), encoding="utf-8")
    for warning in results.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    print(f"Wrote {arguments.output} ({arguments.output.stat().st_size / 1e6:.1f} MB)")


def _missing(*modules: str) -> list[str]:
    """The distributions to install for those of `modules` that cannot be imported."""
    distributions = {"dbt.cli": "dbt-core", "dbt.adapters.duckdb": "dbt-duckdb"}
    missing = []
    for module in modules:
        try:
            is_found = find_spec(module) is not None
        except ModuleNotFoundError:
            is_found = False
        if not is_found:
            missing.append(distributions.get(module, module))
    return missing
