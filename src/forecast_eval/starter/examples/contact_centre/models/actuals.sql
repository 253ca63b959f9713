-- The calls offered: one row per queue and interval.
-- The file may be CSV, Parquet or an Excel workbook; macros/read_file.sql shows the options.
{{ read_file('data/actuals.csv') }}
