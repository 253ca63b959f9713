-- What was sold: one row per product and month.
-- The file may be CSV, Parquet or an Excel workbook; macros/read_file.sql shows the options.
-- For a sheet with a column per month, see macros/columns_to_rows.sql.
{{ read_file('data/actuals.csv') }}
