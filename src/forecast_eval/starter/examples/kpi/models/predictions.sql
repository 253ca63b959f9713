-- What you predicted: one row per company, quarter and time of making.
-- The file may be CSV, Parquet or an Excel workbook; macros/read_file.sql shows the options.
{{ read_file('data/predictions.csv') }}
