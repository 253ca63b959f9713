{#- Most cutoffs have one prediction for each period. Only the others are sorted, to see which prediction stands. -#}

{#- A query for the models, series and cutoffs of `profile` with quantiles, or with several predictions for a period. -#}
{% macro contested_cutoffs(profile) -%}
select model, series_key, cutoff_index
from {{ profile }} as profile
where n_placed > 0
group by model, series_key, cutoff_index
having count(*) > 1 or max(case when is_contested then 1 else 0 end) = 1
{%- endmacro %}


{% macro is_placed() %}{{ return("status not in ('missing_value', 'unknown_series') and period_index is not null") }}{% endmacro %}


{#- A query for the rows of `placed` at the cutoffs of the query `contested`, with `final_status`, `is_point`, `is_crossed`,
    `conflict`, and `predicted`, which is NULL on a repeat of another row. -#}
{% macro contest_predictions(placed, contested) -%}
{%- set same_target = 'series_key, period_index, cutoff_index, model, unreported_date' -%}
{%- set in_order = 'over (partition by ' ~ same_target ~ ' order by made_order desc, quantile_level, value, input_key' -%}
{%- set throughout = in_order ~ ' rows between unbounded preceding and unbounded following)' -%}
with rivals as (
    select
        placed.*,
        coalesce(
            {%- if forecast_eval.uses('valid_to') %}
            -- Rows that are valid together are one forecast, though each quantile was last revised at another time.
            case when placed.is_standing then {{ forecast_eval.literal('2200-01-01', 'timestamp') }} end,
            {%- endif %}
            placed.made_at, {{ forecast_eval.literal('1900-01-01', 'timestamp') }}
        ) as made_order
    from {{ placed }} as placed
    inner join ({{ contested }}) as contested
        on placed.model = contested.model and placed.series_key = contested.series_key and placed.cutoff_index = contested.cutoff_index
    where {{ forecast_eval.is_placed() }}
),

ordered as (
    select
        *,
        coalesce(
            lag(made_order) {{ in_order }}) = made_order and coalesce(lag(quantile_level) {{ in_order }}), 0) = coalesce(quantile_level, 0),
            false
        ) as is_repeat,
        lag(value) {{ in_order }}) as previous_value,
        {%- if forecast_eval.uses_quantiles() %}
        lag(made_order) {{ in_order }}) = made_order and lag(quantile_level) {{ in_order }}) < quantile_level as follows_lower_level,
        max(case when quantile_level is not null then made_order end) {{ throughout }} as newest_quantiles,
        {%- else %}
        made_order as newest_quantiles,
        {%- endif %}
        max(case when quantile_level is null then made_order end) {{ throughout }} as newest_point
    from rivals
)

select
    *,
    case
        when status = 'late' then status
        when made_order < case when quantile_level is null then newest_point else newest_quantiles end then 'superseded'
        when is_repeat and not is_in_repeated_hour then 'superseded'
        else status
    end as final_status,
    case
        when is_repeat then null
        {%- if forecast_eval.uses('timezone') %}
        {%- set same_prediction = 'over (partition by ' ~ same_target ~ ', made_order, ' ~ forecast_eval.as_text('quantile_level') ~ ')' %}
        -- The passes of a repeated hour merge as the actuals do, and one pass stands for both.
        when is_in_repeated_hour
            then avg(value) {{ same_prediction }} * case when sums_passes and (has_zone or count(*) {{ same_prediction }} > 1) then 2 else 1 end
        {%- endif %}
        else value
    end as predicted,
    quantile_level is null or quantile_level = 0.5 and newest_point is null as is_point,
    {%- if forecast_eval.uses_quantiles() %}
    max(case when follows_lower_level and previous_value > value and not is_in_repeated_hour then 1 else 0 end)
        over (partition by {{ same_target }}, made_order) = 1 as is_crossed,
    {%- else %}
    false as is_crossed,
    {%- endif %}
    case when is_repeat and not is_in_repeated_hour and previous_value <> value then {{ forecast_eval.sentence(
        'model `{}` predicts both {} and {} for the period of {} at the same time. Keep one with where, add a column to series, '
        ~ 'or tell them apart with made_at.', ['model', 'previous_value', 'value', 'period_at']) }}
    end as conflict
from ordered
{%- endmacro %}
