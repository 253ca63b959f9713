"""The starter reads a file as spreadsheets save it, or stops and names the cause.

Each spelling is a model of its own, so that a few dbt runs cover them all.
"""

import json
import re
from datetime import datetime

import duckdb
import openpyxl
import pytest
from support.project import Project

from forecast_eval.starter import write_starter

ROWS = [
    ("#1 café", datetime(2024, 1, 2), 1234.5),
    ("#1 café", datetime(2024, 2, 3), 7),
    ("007", datetime(2024, 1, 2), -20.25),
]
PLAIN = "product,day,sales\n#1 café,2024-01-02,1234.5\n#1 café,2024-02-03,7\n007,2024-01-02,-20.25\n"
SEMICOLONS = PLAIN.replace(",", ";")
DECIMAL_COMMAS = SEMICOLONS.replace(".", ",")
DAY_FIRST = re.sub(r"2024-(..)-(..)", r"\2/\1/2024", PLAIN)
COMMA_OPTIONS = "types={'sales': 'double'}, decimal_separator=',', thousands='.'"

# Name: the file, and the options given to read_file.
SAME = {
    "plain": (PLAIN, ""),
    "semicolons": (SEMICOLONS, ""),
    "tabs": (PLAIN.replace(",", "\t"), ""),
    "byte_order_mark": ("\ufeff" + PLAIN.replace("\n", "\r\n"), ""),
    "header_case": (PLAIN.replace("product,day,sales", "Product ,DAY,Sales"), ""),
    "quoted": (re.sub(r"[^,\n]+", r'"\g<0>"', PLAIN), ""),
    "spaces": (PLAIN.replace(",", ", ").replace("007", " 007\N{NO-BREAK SPACE}"), ""),
    "split_accent": (PLAIN.replace("é", "e\N{COMBINING ACUTE ACCENT}", 1), ""),
    "empty_rows": (PLAIN.replace("7\n", "7\n\n,,\n") + ",,\n\n", ""),
    "empty_last_column": (PLAIN.replace("\n", ",\n"), ""),
    "separator_line": ("sep=;\n" + SEMICOLONS, ""),
    "year_first_slashes": (re.sub(r"2024-(..)-", r"2024/\1/", PLAIN), ""),
    "declared_commas": (DECIMAL_COMMAS.replace("1234", "1.234"), COMMA_OPTIONS),
    "declared_dates": (DAY_FIRST, "types={'day': 'date'}, dateformat='%d/%m/%Y'"),
    "declared_latin": (PLAIN.encode("latin-1"), "encoding='latin-1'"),
    "declared_utf16": (PLAIN.replace(",", "\t").encode("utf-16"), "encoding='utf-16'"),
    "declared_thousands": (PLAIN.replace("1234.5", '"1,234.5"'), "types={'sales': 'double'}, thousands=','"),
    "declared_missing": (PLAIN + "007,2024-01-03,n/a\n", "nullstr=['', 'n/a']"),
    "declared_title": ("Sales,,\n,,\n" + PLAIN, "skip=2"),
    "declared_short_years": (DAY_FIRST.replace("/2024", "/24"), "types={'day': 'date'}, dateformat='%d/%m/%y'"),
    "declared_code": (PLAIN.replace("\n", ",1.100\n").replace("1.100", "code", 1), "types={'code': 'varchar'}"),
    "total_row": (PLAIN + "Total,,1221.25\n", ""),
    "declared_decimals": (PLAIN.replace("1234.5", "1234.500"), "types={'sales': 'double'}"),
}
# Name: the file, and what the message holds.
REFUSED_VALUES = {
    "decimal_commas": (DECIMAL_COMMAS, "`-20,25` in sales is not a number"),
    "thousands_commas": (PLAIN.replace("1234.5", '"1,234"'), "`1,234` in sales is not a number"),
    "day_first": (DAY_FIRST, "`02/01/2024` in day is not a date that reads one way only"),
    "serial_dates": (PLAIN.replace("2024-02-03", "45325"), "`45325` in day is not a date"),
    "error_cell": (PLAIN.replace("1234.5", "#DIV/0!"), "`#DIV/0!` in sales is not a number"),
}
REFUSED_FILES = {
    "thousands_points": ("product;day;sales\na;2024-01-02;1.234\na;2024-01-03;987\n", "`1.234` in sales could mark"),
    "utf16": (PLAIN.encode("utf-16"), "file = data/utf16.csv"),
    "latin": (PLAIN.encode("latin-1"), "not utf-8 encoded"),
    "stray_point": (SEMICOLONS.replace("-20.25", "-20,25"), "the `.` of `1234.5` in sales does not mark thousands"),
    "stray_comma": (DECIMAL_COMMAS.replace("1234,5", "1,234.5"), "the `,` of `-20,25` in sales does not mark"),
    "short_years": (DAY_FIRST.replace("/2024", "/24"), "a date in day reads as the year 24"),
    "pasted_exports": (PLAIN + PLAIN.replace("\n", ",note\n") * 2, "the first 4 lines would be left out"),
}
# The options given to read_file.
OPTIONS = {name: options for name, (_, options) in SAME.items()} | {
    "stray_point": COMMA_OPTIONS,
    "stray_comma": SAME["declared_thousands"][1],
    "short_years": SAME["declared_dates"][1],
}

HEADER = ("product", "day", "sales")
WIDE = [("product", ROWS[0][1], "3 Feb 2024", "Total"), ("#1 café", 1234.5, 7, 1241.5), ("007", -20.25, None, -20.25)]
WORKBOOKS = {
    "book": {"Sheet1": [(), (None, *HEADER), *((None, *row) for row in ROWS)]},
    "sheets": {"Notes": [("Draft",)], "Sales": [("Sales by day",), (), HEADER, *ROWS]},
    "wide": {"Sheet1": WIDE},
    "year_1": {"Sheet1": [HEADER, *ROWS[:1]]},
    "year_2": {"Sheet1": [row[::-1] for row in [HEADER, *ROWS[1:]]]},
    "error": {"Sheet1": [HEADER, ("a", ROWS[0][1], "#N/A")]},
    "text": {"Sheet1": [HEADER, ("a", ROWS[0][1], "1.234")]},
    "twice": {"Sheet1": [(*HEADER, "Sales")]},
    "merged": {"Sheet1": [HEADER, *ROWS]},
}
TO_ROWS = "keep=['product'], period='day', value='sales'"
# Name: the model's call.
SAME_CALLS = {
    "parquet": "read_file('data/day=1999-01-01/typed.parquet')",
    "brackets": "read_file('data/sales[1].csv')",
    "folder": "read_file('data/day=1999-01-01/plain.csv')",
    "workbook": "read_file('data/book.xlsx')",
    "named_sheet": "read_file('data/sheets.xlsx', sheet='Sales', skip=2)",
    "workbooks": "read_file('data/year_*.xlsx')",
    "wide_sheet": f"columns_to_rows(read_file('data/wide.xlsx'), drop=['Total'], {TO_ROWS})",
    "wide_csv": f"columns_to_rows(read_file('data/wide.csv'), {TO_ROWS})",
}
# Name: the model's call, and what the message holds.
REFUSED_CELLS = {
    "sheet_error": ("read_file('data/error.xlsx')", "`#N/A` in sales is not a number"),
    "total_column": (f"columns_to_rows(read_file('data/wide.xlsx'), {TO_ROWS})", "`Total` in day is not a date"),
}
REFUSED_SHEETS = {
    "unnamed_sheet": ("read_file('data/sheets.xlsx')", "It has Notes, Sales."),
    "sheet_title": ("read_file('data/sheets.xlsx', sheet='Sales')", "row 1 is read as the header"),
    "text_number": ("read_file('data/text.xlsx')", "`1.234` in sales is text"),
    "repeated_name": ("read_file('data/twice.xlsx')", "two columns are named `sales`"),
    "merged_cell": ("read_file('data/merged.xlsx')", "row 3 has a merged cell"),
    "no_workbook": ("read_file('data/none.xlsx')", "data/none.xlsx: there is no such file"),
}
REFUSED = REFUSED_VALUES | REFUSED_FILES | REFUSED_CELLS | REFUSED_SHEETS


def _write_workbooks(folder):
    for name, sheets in WORKBOOKS.items():
        workbook = openpyxl.Workbook()
        workbook.remove(workbook.active)
        for title, rows in sheets.items():
            sheet = workbook.create_sheet(title)
            for row in rows:
                sheet.append(row)
        if name == "merged":
            sheet.merge_cells("A2:A3")
        workbook.save(folder / f"{name}.xlsx")


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("starter"))
    for name in ["dbt_project.yml", "packages.yml", "profiles.yml"]:
        (project.folder / name).unlink()
    write_starter(project.folder, "demand")
    project.database = project.folder / "forecasts.duckdb"

    for name, (content, _) in (SAME | REFUSED_VALUES | REFUSED_FILES).items():
        (project.folder / "data" / f"{name}.csv").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        project.write(f"models/{name}.sql", f"{{{{ read_file('data/{name}.csv', {OPTIONS.get(name, '')}) }}}}")
    project.write("data/two_columns.csv", "sep=;\nday;sales\n2024-01-02;7\n")
    project.write("models/two_columns.sql", "{{ read_file('data/two_columns.csv') }}")
    project.write("data/part_1.csv", PLAIN)
    project.write("data/part_2.csv", PLAIN.replace("1234.5", "1.234").replace("-20.25", "20"))
    project.write("models/parts.sql", "{{ read_file('data/part_*.csv') }}")
    project.write("data/sales[1].csv", PLAIN)
    project.write("data/sales1.csv", PLAIN.replace("7", "8"))
    project.write("data/day=1999-01-01/plain.csv", PLAIN)
    project.write("data/wide.csv", "product,2024-01-02,3 Feb 2024\n#1 café,1234.5,7\n007,-20.25,\n")
    _write_workbooks(project.folder / "data")
    with duckdb.connect() as connection:
        table = connection.read_csv(project.folder / "data" / "plain.csv", comment="")
        table.to_parquet(str(project.folder / "data" / "day=1999-01-01" / "typed.parquet"))
    for name, call in (
        SAME_CALLS | {name: call for name, (call, _) in (REFUSED_CELLS | REFUSED_SHEETS).items()}
    ).items():
        project.write(f"models/{name}.sql", f"{{{{ {call} }}}}")
    return project


def _run(starter, names, last_model, succeeds):
    datasets = {
        name: {"frequency": "day", "series": ["product"], "actuals": {"ref": name, "period": "day", "value": "sales"}}
        for name in names
    }
    variables = json.dumps({"forecast_datasets": datasets})
    return starter.dbt("run", "--select", f"+{last_model}", "--vars", variables, succeeds=succeeds)


@pytest.fixture(scope="module")
def actuals(starter):
    _run(starter, [*SAME, *SAME_CALLS], "forecast_actuals", succeeds=True)
    return starter.query("select dataset, series_id, period, actual from forecast_actuals order by all")


@pytest.fixture(scope="module")
def messages(starter):
    of_files = starter.dbt("run", "--select", *REFUSED_FILES, *REFUSED_SHEETS, "two_columns", "parts", succeeds=False)
    return of_files + _run(starter, REFUSED_VALUES | REFUSED_CELLS, "int_forecast_profile", succeeds=False)


@pytest.mark.parametrize("name", [*SAME, *SAME_CALLS])
def test_the_spelling_gives_the_same_actuals(actuals, name):
    assert [row[1:] for row in actuals.itertuples(index=False) if row.dataset == name] == ROWS


@pytest.mark.parametrize("name", REFUSED)
def test_the_spelling_stops_the_run_with_its_cause(messages, name):
    assert REFUSED[name][1] in messages


def test_each_file_of_a_pattern_is_checked_on_its_own(messages):
    assert "part_2.csv: the point of `1.234` in sales could mark" in messages


def test_a_separator_line_is_no_header_for_two_columns(starter, messages):
    assert starter.table("two_columns").to_dict("records") == [{"day": "2024-01-02", "sales": "7"}]
