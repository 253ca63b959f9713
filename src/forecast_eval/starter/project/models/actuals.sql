-- What happened: one row per series and period. The file may be CSV or Parquet.
-- For decimal commas, or dates that do not start with the year, see macros/read_file.sql.
{{ read_file('data/actuals.csv') }}
