"""Whether two builds left the same tables."""

import math
import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

TOLERANCE = 1e-9

UNCOMPARED = {"forecast_metrics": ["formula"]}
"""Columns that hold an engine's own SQL."""

SENTENCES = {"reason", "details"}
"""Columns of text that quote doubles."""

NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)")


def assert_same_marts(found, expected):
    """Both are name: Arrow table. Rows may come in any order, and NULL equals nothing but NULL."""
    assert list(found) == list(expected)
    assert any(table.num_rows for table in expected.values())
    faults = [
        f"{name}: {fault}"
        for name in expected
        for fault in differences(*(side[name].drop_columns(UNCOMPARED.get(name, [])) for side in (found, expected)))
    ]
    assert not faults, "\n".join(faults)


def differences(found, expected):
    if found.column_names != expected.column_names or found.num_rows != expected.num_rows:
        yield f"{found.num_rows} rows of {found.column_names}, not {expected.num_rows} of {expected.column_names}"
        return
    keys = [field.name for field in expected.schema if not pa.types.is_floating(field.type)]
    keys += [name for name in expected.column_names if name.endswith("_level")]
    found, expected = _sorted(found, keys), _sorted(expected, keys)
    for name in expected.column_names:
        ours, theirs = found[name], expected[name]
        if ours.null_count == theirs.null_count == len(ours):
            continue
        if _kind(ours.type) != _kind(theirs.type):
            yield f"{name} is {ours.type}, not {theirs.type}"
            continue
        wrong = np.flatnonzero(~_agree(name, ours, theirs))
        if len(wrong):
            first = int(wrong[0])
            row = list(expected.select(keys[:6]).slice(first, 1).to_pylist()[0].values())
            yield f"{name} differs {len(wrong)} times: {ours[first].as_py()!r}, not {theirs[first].as_py()!r}, at {row}"


def _sorted(table, keys):
    order = [(key, "ascending") for key in keys if table[key].null_count < table.num_rows]
    return table.sort_by(order) if order else table


def _kind(type):
    if pa.types.is_integer(type) or (pa.types.is_decimal(type) and type.scale == 0):
        return "integer"
    return str(type).removeprefix("large_")


def _agree(name, ours, theirs):
    is_null = [column.is_null().to_numpy() for column in (ours, theirs)]
    if pa.types.is_floating(theirs.type):
        # A statistic beyond a million divides by a spread that is mostly rounding. NaN agrees with nothing.
        most = 1e6 if name == "test_statistic" else np.inf
        agree = np.isclose(
            *(column.to_numpy().clip(-most, most) for column in (ours, theirs)), rtol=TOLERANCE, atol=TOLERANCE
        )
    else:
        agree = pc.equal(ours, theirs.cast(ours.type)).fill_null(False).to_numpy().copy()
        if name in SENTENCES:
            for row in np.flatnonzero(~agree & ~is_null[0] & ~is_null[1]):
                agree[row] = _same_sentence(ours[int(row)].as_py(), theirs[int(row)].as_py())
    return agree | (is_null[0] & is_null[1])


def _same_sentence(ours, theirs):
    """Engines print one double as 2 or 2.0, or with another last digit."""
    parts = NUMBER.split(ours), NUMBER.split(theirs)
    if parts[0][::2] != parts[1][::2]:
        return False
    numbers = zip(parts[0][1::2], parts[1][1::2], strict=True)
    return all(math.isclose(float(a), float(b), rel_tol=TOLERANCE, abs_tol=TOLERANCE) for a, b in numbers)
