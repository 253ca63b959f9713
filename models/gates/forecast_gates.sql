-- One row per gate, model and slice: what was observed, and whether it passed. Nothing to judge is a failure.
{{ config(enabled=forecast_eval.any_dataset_sets('gates')) }}
{{ forecast_eval.after_every_mart() }}

{{ forecast_eval.judged_gates() }}
