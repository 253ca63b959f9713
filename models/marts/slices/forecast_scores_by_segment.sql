-- One row per model, segment and value of it, pooled over its rows.
{{ config(enabled=forecast_eval.uses('segments')) }}

with sums as (
    select
        sums.*,
        segments.segment,
        segments.segment_value
    from {{ ref('forecast_eval', 'int_forecast_sums') }} as sums
    inner join {{ ref('forecast_eval', 'int_forecast_segments') }} as segments on sums.series_key = segments.series_key
)

{{ forecast_eval.pooled_scores('sums', ['segment', 'segment_value']) }}
