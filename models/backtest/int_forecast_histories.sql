-- One row per series and cutoff: the last actual known then, and the scales of mase and rmsse up to it.
{{ config(enabled=forecast_eval.has_forecasts()) }}
-- Built after the checks of {{ ref('forecast_eval', 'int_forecast_models') }}

{%- set same_point = 'over (partition by series_key, point_of_season order by period_index)' %}
{%- set so_far = 'over (partition by series_key order by cutoff_index, is_cutoff rows between unbounded preceding and current row)' %}

-- Every actual is sorted below, so its row is kept narrow.
with actuals as (
    select
        actuals.series_key,
        cast(actuals.period_index as integer) as period_index,
        cast(next_cutoffs.cutoff_index as integer) as cutoff_index,
        next_cutoffs.season_length,
        next_cutoffs.point_of_season,
        actuals.value
    from {{ ref('forecast_eval', 'int_forecast_actuals') }} as actuals
    inner join {{ ref('forecast_eval', 'int_forecast_next_cutoffs') }} as next_cutoffs
        on actuals.dataset_key = next_cutoffs.dataset_key and actuals.period_index = next_cutoffs.period_index
),

-- Across a gap, the previous actual at this point of the season is more than a season old, and gives no change.
changes as (
    select
        *,
        case when lag(period_index) {{ same_point }} = period_index - season_length then value - lag(value) {{ same_point }} end as change
    from actuals
),

stretches as (
    select
        series_key,
        cutoff_index,
        max(period_index) as last_index,
        {{ forecast_eval.value_at_max('value', 'period_index') }} as last_actual,
        count(change) as n_changes,
        sum(abs(change)) as sum_abs_change,
        sum(change * change) as sum_squared_change
    from changes
    group by series_key, cutoff_index
),

timeline as (
    select
        series_key, cutoff_index, {{ forecast_eval.as_timestamp('null') }} as cutoff, 0 as is_cutoff,
        last_index, n_changes, sum_abs_change, sum_squared_change
    from stretches
    union all
    select series_key, cutoff_index, cutoff, 1, null, null, null, null from {{ ref('forecast_eval', 'int_forecast_cutoffs') }}
),

running as (
    select
        series_key,
        cutoff_index,
        cutoff,
        is_cutoff,
        max(last_index) {{ so_far }} as last_known_index,
        sum(sum_abs_change) {{ so_far }} / nullif(sum(n_changes) {{ so_far }}, 0) as scale_abs,
        sum(sum_squared_change) {{ so_far }} / nullif(sum(n_changes) {{ so_far }}, 0) as scale_squared
    from timeline
)

select
    running.series_key,
    running.cutoff_index,
    running.cutoff,
    running.last_known_index,
    stretches.last_actual as last_known,
    running.scale_abs,
    running.scale_squared
from running
left join stretches on running.series_key = stretches.series_key and running.last_known_index = stretches.last_index
where running.is_cutoff = 1
