-- One row per model, segment and value of it, pooled over its rows.
{{ config(enabled=forecast_eval.uses('segments', 'events')) }}

{%- set sums = ref('forecast_eval', 'int_forecast_sums') %}
{%- set aggregates = forecast_eval.sum_aggregates(forecast_eval.score_registry().sums, {'predicted': 'each_column'}) %}
{%- set has_period_segments = forecast_eval.attribute_names() or forecast_eval.uses('events') %}

with
{%- if has_period_segments %}
-- Only a segment that changes with both series and period needs the rows themselves.
segmented as (
    select errors.*, segments.segment, {{ forecast_eval.period_value('segments.segment') }} as segment_value
    from {{ ref('forecast_eval', 'int_forecast_errors') }} as errors
    inner join ({{ forecast_eval.segments_of('period') }}) as segments on errors.dataset_key = segments.dataset_key
    {{ forecast_eval.join_period_values('errors', 'segments.segment') }}
),
{% endif %}
sums as (
    select sums.model_key, segments.segment, segments.segment_value, {{ aggregates | join(', ') }}
    from {{ sums }} as sums
    inner join {{ ref('forecast_eval', 'int_forecast_segments') }} as segments on sums.series_key = segments.series_key

    union all

    select sums.model_key, segments.segment, {{ forecast_eval.calendar_segment('segments.segment', 'sums.period') }},
        {{ aggregates | join(', ') }}
    from {{ sums }} as sums
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on sums.model_key = models.model_key
    inner join ({{ forecast_eval.segments_of('calendar') }}) as segments on models.dataset_key = segments.dataset_key
    where sums.period is not null
    {%- if has_period_segments %}

    union all

    select column_key, segment, segment_value, {{ aggregates | join(', ') }}
    from ({{ forecast_eval.aggregate_by_column('segmented', forecast_eval.scored_columns(), ['segment', 'segment_value'], aggregates) }})
        as by_column
    {%- endif %}
)

{{ forecast_eval.pooled_scores('sums', ['segment', 'segment_value']) }}
