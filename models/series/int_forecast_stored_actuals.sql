-- The rows of int_forecast_actuals. Even an empty column is slow to write, so those that no dataset fills are left out.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set plain = forecast_eval.dataset_keys('plain') %}

-- Finer rows, and the two passes of an hour that a clock change repeats, merge into one period.
with merged as (
    select
        actuals.dataset_key,
        actuals.series_key,
        actuals.period_index,
        {%- for name, flag in [('value', 'is_history'), ('scored_value', 'is_scored')] %}
        sum(case when {{ flag }} then actuals.value end)
        / case when settings.aggregate = 'mean' then count(case when {{ flag }} then 1 end) else 1 end as {{ name }},
        {%- endfor %}
        max(case when is_history then actuals.known_at end) as known_at,
        coalesce(
            {{ forecast_eval.ratio(
                'sum(case when is_scored then actuals.weight * abs(actuals.value) end)',
                'sum(case when is_scored and actuals.weight is not null then abs(actuals.value) end)') }},
            avg(case when is_scored then actuals.weight end)
        ) as weight
    from {{ ref('forecast_eval', 'int_forecast_actual_rows') }} as actuals
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on actuals.dataset_key = settings.dataset_key
    where actuals.dataset_key not in ({{ plain }}) and not actuals.is_missing and not actuals.is_pending
    group by actuals.dataset_key, actuals.series_key, actuals.period_index, settings.aggregate
),

periods as (
    select
        series.dataset_key,
        series.series_key,
        indexes.i as period_index,
        case when settings.has_known_at then {{ forecast_eval.period_start('indexes.i + 1', 'settings.period') }} end as period_end
    from {{ ref('forecast_eval', 'int_forecast_series') }} as series
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on series.dataset_key = settings.dataset_key and settings.fills_zeros
    {{ forecast_eval.join_integers(
        'indexes',
        forecast_eval.period_index(forecast_eval.day_start('series.first_at'), 'settings.period'),
        'settings.last_filled_index') }}
),

-- A zero is known once its period has ended and every earlier actual has been published.
periods_to_fill as (
    select
        periods.dataset_key,
        periods.series_key,
        periods.period_index,
        merged.series_key is null as is_absent,
        {%- if forecast_eval.uses('known_at') %}
        max(coalesce(merged.known_at, periods.period_end)) over (
            partition by periods.series_key order by periods.period_index rows between unbounded preceding and current row
        ) as known_at
        {%- else %}
        periods.period_end as known_at
        {%- endif %}
    from periods
    left join merged on periods.series_key = merged.series_key and periods.period_index = merged.period_index
),

-- Datasets with nothing to merge or fill, the large ones as a rule, pass straight through.
actuals as (
    select
        dataset_key,
        series_key,
        period_index,
        value,
        {{ forecast_eval.as_double('null') }} as restated_value,
        known_at,
        weight
    from {{ ref('forecast_eval', 'int_forecast_actual_rows') }}
    where dataset_key in ({{ plain }}) and not is_missing and not is_pending

    union all

    select
        merged.dataset_key,
        merged.series_key,
        coalesce(observed.period_index, merged.period_index) as period_index,
        merged.value,
        nullif(merged.scored_value, merged.value) as restated_value,
        coalesce(merged.known_at, observed.period_end) as known_at,
        merged.weight
    from merged
    left join {{ ref('forecast_eval', 'int_forecast_observed_periods') }} as observed
        on merged.series_key = observed.series_key and merged.period_index = observed.period_second

    union all

    select
        periods_to_fill.dataset_key,
        periods_to_fill.series_key,
        periods_to_fill.period_index,
        {{ forecast_eval.as_double(0) }} as value,
        {{ forecast_eval.as_double('null') }} as restated_value,
        periods_to_fill.known_at,
        {{ forecast_eval.as_double('null') }} as weight
    from periods_to_fill
    left join {{ ref('forecast_eval', 'int_forecast_clock_changes') }} as skipped
        on
            periods_to_fill.dataset_key = skipped.dataset_key
            and periods_to_fill.period_index = skipped.period_index
            and not skipped.is_repeated
    where periods_to_fill.is_absent and skipped.dataset_key is null
)

select
    {%- for name, column in forecast_eval.optional_actual_columns().items() if column.is_used %}
    {{ name }},
    {%- endfor %}
    dataset_key,
    series_key,
    period_index,
    value
from actuals
