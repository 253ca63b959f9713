"""The dbt-duckdb plugin that the starter's profile names. It gives DuckDB the function `read_sheet`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from dbt.adapters.duckdb.plugins import BasePlugin
from duckdb import DuckDBPyConnection, sqltype
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError

Cells = list[list[str | None]]

GROUPED_OR_DECIMAL = re.compile(r"[-+]?[1-9][0-9]{0,2}[.][0-9]{3}")


class SheetError(Exception):
    """A sheet that cannot be read as it was meant."""


class Plugin(BasePlugin):
    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        parameters = map(sqltype, ["varchar", "varchar", "integer", "varchar[]"])
        result = sqltype("struct(cells varchar[][], problem varchar)")
        conn.create_function("read_sheet", _cells_or_problem, [*parameters], result, side_effects=True)


def _cells_or_problem(path: str, name: str, skip: int, codes: list[str]) -> dict[str, Cells | str | None]:
    """DuckDB would bury the message of an exception in a traceback."""
    try:
        return {"cells": read_sheet(path, name, skip, codes), "problem": None}
    except (SheetError, CalamineError, OSError) as error:
        return {"cells": None, "problem": str(error)}


def read_sheet(path: str, name: str, skip: int, codes: list[str]) -> Cells:
    """The header and the rows under it as text, without empty rows and columns. `codes` are columns of no numbers."""
    with CalamineWorkbook.from_path(path) as workbook:
        sheet = _pick_sheet(workbook, name)
        given: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    filled = {number: row for number, row in enumerate(given) if number >= skip and any(map(_text, row))}
    if not filled:
        raise SheetError(f"the sheet `{sheet.name}` has no rows to read.")
    header_at = min(filled)
    columns = [column for column in zip(*filled.values(), strict=True) if any(map(_text, column))]

    names = [_text(column[0]) or "" for column in columns]
    if not all(names):
        raise SheetError(
            f"row {header_at + 1} is read as the header, and leaves a column without a name. "
            "Name every column or, if that row is a title, give read_file skip=N, the number of rows above the header."
        )
    if repeated := [name for name, n in Counter(map(str.lower, names)).items() if n > 1]:
        raise SheetError(f"two columns are named `{repeated[0]}`.")
    if merged := [last for _, (last, _) in sheet.merged_cell_ranges or [] if last > header_at]:
        raise SheetError(f"row {min(merged) + 1} has a merged cell. Unmerge it, and give every row its own value.")
    for column_name, column in zip(names, columns, strict=True):
        pointed = [cell.strip() for cell in column[1:] if isinstance(cell, str) and "." in cell]
        if pointed and column_name not in codes and all(map(GROUPED_OR_DECIMAL.fullmatch, pointed)):
            raise SheetError(
                f"`{pointed[0]}` in {column_name} is text, and its point could mark decimals or thousands. "
                f"Store it as a number or, for a code, give read_file codes=['{column_name}']."
            )
    return [list(map(_text, row)) for row in zip(*columns, strict=True)]


def _pick_sheet(workbook: CalamineWorkbook, name: str) -> CalamineSheet:
    names = workbook.sheet_names
    if name in names or (not name and len(names) == 1):
        return workbook.get_sheet_by_name(name or names[0])
    raise SheetError(f"give read_file one of its sheets, as in sheet='{names[0]}'. It has {', '.join(names)}.")


def _text(cell: object) -> str | None:
    """The cell's value, whatever its display format. An error such as #DIV/0! stays, so that it stops the build."""
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return unicodedata.normalize("NFC", str(cell)).replace("\N{NO-BREAK SPACE}", " ").strip() or None
