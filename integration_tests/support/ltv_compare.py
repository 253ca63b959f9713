"""Compares an LTV table with the frame it should equal."""

import duckdb

TABLES = ["ltv_cohorts", "ltv_weighted_errors", "ltv_scores_by_segment", "ltv_trusted_horizons", "ltv_input_audit"]
TABLES += ["ltv_scores_by_period", "ltv_comparisons", "ltv_calibration"]


def assert_same_rows(built, expected):
    """Both are frames or DuckDB queries. On the columns of `expected`, rows pair up one to one by all that is not a
    number, their numbers agree to 8 digits (p-values to 6), and NULL equals only NULL."""
    with duckdb.connect() as connection:
        for name, rows in {"built": built, "expected": expected}.items():
            if isinstance(rows, str):
                connection.execute(f"create view {name} as {rows}")
            else:
                connection.register(name, rows)
        types = {name: kind for name, kind, *_ in connection.sql("describe expected").fetchall()}
        numbers = [f'"{name}"' for name, kind in types.items() if kind in ("DOUBLE", "BIGINT") and name != "decile"]
        keys = [f'"{name}"' for name in types if f'"{name}"' not in numbers]

        # A scheme by date also fills install_month; the date alone identifies its cohorts.
        def read(key):
            if key == '"decile"':
                return "decile::bigint"
            if key == '"install_month"':
                return "(case when install_date is null then install_month end)::date::text"
            return f"{key}::date::text" if key in ('"install_date"', '"period_start"') else f"{key}::text"

        columns = ", ".join(
            [f"{read(key)} as {key}" for key in keys] + [f"{name}::double as {name}" for name in numbers]
        )
        margins = {n: 1e-6 if n == '"p_value"' else 1e-8 for n in numbers}
        agree = "".join(
            f" and coalesce(abs(b.{n} - e.{n}) <= {margin} * (1 + abs(e.{n})), b.{n} is null and e.{n} is null)"
            for n, margin in margins.items()
        )
        differences = connection.sql(f"""
            select * from (select {columns}, true as is_built from built) as b
            full join (select {columns}, true as is_expected from expected) as e
                on {" and ".join(f"b.{key} is not distinct from e.{key}" for key in keys)}
            where not coalesce(is_built and is_expected {agree}, false) limit 3
        """).df()
        assert differences.empty, differences.T.to_string()
        n_built, n_expected = connection.sql("select (select count(*) from built), count(*) from expected").fetchall()[
            0
        ]
        assert n_built == n_expected > 0
