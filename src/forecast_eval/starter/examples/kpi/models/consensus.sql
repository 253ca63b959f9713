-- What others expected: one row per company, quarter and revision.
-- The file may be CSV, Parquet or an Excel workbook; macros/read_file.sql shows the options.
{{ read_file('data/consensus.csv') }}
