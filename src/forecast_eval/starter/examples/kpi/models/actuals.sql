-- What was reported: one row per company and quarter.
-- The file may be CSV, Parquet or an Excel workbook; macros/read_file.sql shows the options.
{{ read_file('data/actuals.csv') }}
