-- One row per series and cutoff: the last actual known then, and the scales of mase and rmsse up to it.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set same_point = 'over (partition by series_key, ' ~ forecast_eval.point_of_season('period_index', 'season_length')
    ~ ' order by period_index)' %}
{%- set so_far = 'over (partition by series_key order by cutoff_index, is_cutoff rows between unbounded preceding and current row)' %}

-- Across a gap, the previous actual at this point of the season is more than a season old, and gives no change.
with changes as (
    select
        actuals.dataset_key,
        series_key,
        period_index,
        value,
        case when lag(period_index) {{ same_point }} = period_index - season_length then value - lag(value) {{ same_point }} end as change
    from {{ ref('int_forecast_actuals') }} as actuals
    inner join {{ ref('int_forecast_datasets') }} as settings on actuals.dataset_key = settings.dataset_key
),

stretches as (
    select
        changes.series_key,
        next_cutoffs.cutoff_index,
        max(changes.period_index) as last_index,
        {{ forecast_eval.value_at_max('changes.value', 'changes.period_index') }} as last_actual,
        count(changes.change) as n_changes,
        sum(abs(changes.change)) as sum_abs_change,
        sum(changes.change * changes.change) as sum_squared_change
    from changes
    inner join {{ ref('int_forecast_next_cutoffs') }} as next_cutoffs
        on changes.dataset_key = next_cutoffs.dataset_key and changes.period_index = next_cutoffs.period_index
    group by changes.series_key, next_cutoffs.cutoff_index
),

timeline as (
    select series_key, cutoff_index, 0 as is_cutoff, last_index, n_changes, sum_abs_change, sum_squared_change from stretches
    union all
    select series_key, cutoff_index, 1, null, null, null, null from {{ ref('int_forecast_cutoffs') }}
),

running as (
    select
        series_key,
        cutoff_index,
        is_cutoff,
        max(last_index) {{ so_far }} as last_known_index,
        sum(sum_abs_change) {{ so_far }} / nullif(sum(n_changes) {{ so_far }}, 0) as scale_abs,
        sum(sum_squared_change) {{ so_far }} / nullif(sum(n_changes) {{ so_far }}, 0) as scale_squared
    from timeline
)

select
    running.series_key,
    running.cutoff_index,
    running.last_known_index,
    stretches.last_actual as last_known,
    running.scale_abs,
    running.scale_squared
from running
left join stretches on running.series_key = stretches.series_key and running.last_known_index = stretches.last_index
where running.is_cutoff = 1
