-- Revenue and its predictions, from install to each horizon: one row per install date, partner and country.
-- The file may be CSV, Parquet or an Excel workbook; macros/read_file.sql shows the options.
{{ read_file('data/cohorts.csv') }}
