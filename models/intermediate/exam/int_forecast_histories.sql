-- One row per series and cutoff: the last actual known then, and the scales of mase and rmsse up to it.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with shifted as (
    select
        actuals.series_key,
        actuals.period_index,
        actuals.value,
        actuals.period_index - settings.season_length as season_ago_index,
        next_cutoffs.cutoff_index
    from {{ ref('int_forecast_actuals') }} as actuals
    inner join {{ ref('int_forecast_datasets') }} as settings on actuals.dataset_key = settings.dataset_key
    inner join {{ ref('int_forecast_next_cutoffs') }} as next_cutoffs
        on actuals.dataset_key = next_cutoffs.dataset_key and actuals.period_index = next_cutoffs.period_index
),

stretches as (
    select
        shifted.series_key,
        shifted.cutoff_index,
        max(shifted.period_index) as last_index,
        count(earlier.value) as n_changes,
        sum(abs(shifted.value - earlier.value)) as sum_abs_change,
        sum((shifted.value - earlier.value) * (shifted.value - earlier.value)) as sum_squared_change,
        0 as is_cutoff
    from shifted
    left join {{ ref('int_forecast_actuals') }} as earlier
        on shifted.series_key = earlier.series_key and shifted.season_ago_index = earlier.period_index
    group by shifted.series_key, shifted.cutoff_index

    union all

    select series_key, cutoff_index, null, null, null, null, 1 from {{ ref('int_forecast_cutoffs') }}
),

running as (
    {%- set so_far = 'over (partition by series_key order by cutoff_index, is_cutoff rows between unbounded preceding and current row)' %}
    select
        series_key,
        cutoff_index,
        is_cutoff,
        max(last_index) {{ so_far }} as last_known_index,
        sum(sum_abs_change) {{ so_far }} / nullif(sum(n_changes) {{ so_far }}, 0) as scale_abs,
        sum(sum_squared_change) {{ so_far }} / nullif(sum(n_changes) {{ so_far }}, 0) as scale_squared
    from stretches
)

select
    running.series_key,
    running.cutoff_index,
    running.last_known_index,
    actuals.value as last_known,
    running.scale_abs,
    running.scale_squared
from running
left join {{ ref('int_forecast_actuals') }} as actuals
    on running.series_key = actuals.series_key and running.last_known_index = actuals.period_index
where running.is_cutoff = 1
