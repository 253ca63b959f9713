-- What was predicted: one row per series, period, model and time of making.
{{ read_file('data/predictions.csv') }}
