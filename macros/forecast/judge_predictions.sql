{#- One row per row of `staged` (see stage_predictions), with its status among the other predictions of its period.
    The value to score is on the rows that are `scored` and `is_distinct`. -#}
{% macro judge_predictions(staged) -%}
{%- set spans, observed = ref('forecast_eval', 'int_forecast_spans'), ref('forecast_eval', 'int_forecast_observed_periods') -%}
{%- set actuals = ref('forecast_eval', 'int_forecast_actuals') -%}
{%- set limit = forecast_eval.size_limit('forecast_max_periods') -%}
{%- set same_target = 'series_key, period_index, cutoff_index, model, unreported_date, is_usable' -%}
{%- set in_order = 'partition by ' ~ same_target ~ ' order by made_order desc, quantile_level, value, input_key' -%}
{%- set throughout = in_order ~ ' rows between unbounded preceding and unbounded following' -%}

with placed as (
    {{ forecast_eval.place_predictions(staged) }}
),

ordered as (
    select
        *,
        period_index - cutoff_index as horizon,
        coalesce(
            lag(made_order) over ({{ in_order }}) = made_order
                and coalesce(lag(quantile_level) over ({{ in_order }}), 0) = coalesce(quantile_level, 0),
            false
        ) as is_repeat,
        lag(value) over ({{ in_order }}) as previous_value,
        lag(period_at) over ({{ in_order }}) as previous_period_at,
        {%- if forecast_eval.uses_quantiles() %}
        lag(made_order) over ({{ in_order }}) = made_order
            and lag(quantile_level) over ({{ in_order }}) < quantile_level as follows_lower_level,
        max(case when quantile_level is not null then made_order end) over ({{ throughout }}) as newest_quantiles,
        {%- else %}
        false as follows_lower_level,
        made_order as newest_quantiles,
        {%- endif %}
        max(case when quantile_level is null then made_order end) over ({{ throughout }}) as newest_point
    from placed
),

labelled as (
    select
        ordered.*,
        case
            when spans.is_observed then coalesce(targets.period, ordered.period_at)
            else {{ forecast_eval.period_start('ordered.period_index', 'spans.period') }}
        end as period,
        {{ forecast_eval.series_period('ordered.cutoff_index', 'spans', 'cutoffs') }} as cutoff,
        actuals.series_key is not null as has_actual,
        {%- if forecast_eval.uses('timezone') %}
        -- Both passes of a repeated hour merge, as the actuals do.
        {%- set same_prediction = 'over (partition by ordered.' ~ same_target.replace(', ', ', ordered.') ~ ', made_order, '
            ~ forecast_eval.as_text('quantile_level') ~ ')' %}
        case
            when is_in_repeated_hour then avg(ordered.value) {{ same_prediction }} * case
                when coalesce(aggregate, 'sum') = 'sum' and count(*) {{ same_prediction }} > 1 then 2 else 1 end
            else ordered.value
        end as merged_value,
        {%- else %}
        ordered.value as merged_value,
        {%- endif %}
        {%- if forecast_eval.uses_quantiles() %}
        max(case when follows_lower_level and previous_value > ordered.value and not is_in_repeated_hour then 1 else 0 end)
            over (partition by ordered.{{ same_target.replace(', ', ', ordered.') }}, made_order) = 1 as is_crossed
        {%- else %}
        false as is_crossed
        {%- endif %}
    from ordered
    left join {{ spans }} as spans on ordered.series_key = spans.series_key
    left join {{ observed }} as targets on ordered.series_key = targets.series_key and ordered.period_index = targets.period_index
    left join {{ observed }} as cutoffs on ordered.series_key = cutoffs.series_key and ordered.cutoff_index = cutoffs.period_index
    left join {{ actuals }} as actuals on ordered.series_key = actuals.series_key and ordered.period_index = actuals.period_index
),

scoped as (
    {{ forecast_eval.with_scope('labelled') }}
)

select
    dataset_key,
    input_key,
    model,
    series_key,
    unknown_series_id,
    period_at,
    period,
    cutoff,
    period_index,
    cutoff_index,
    case when is_dated then made_order end as made_at,
    quantile_level,
    merged_value as value,
    quantile_level is null or quantile_level = 0.5 and newest_point is null as is_point,
    not is_repeat as is_distinct,
    is_crossed,
    counts_in_audit,
    case
        when is_missing then 'missing_value'
        when series_key is null then 'unknown_series'
        when period_index is null then 'no_actual'
        when horizon < 1 then 'late'
        when
            made_order < case when quantile_level is null then newest_point else newest_quantiles end
            or is_repeat and not is_in_repeated_hour
            then 'superseded'
        when is_pending then 'pending'
        when not is_in_scope then 'excluded'
        when not has_actual then 'no_actual'
        else 'scored'
    end as status,
    case
        when problem is not null then problem
        when is_usable and previous_period_at <> period_at and not is_observed and (is_repeat or aggregate is not null)
            then {{ forecast_eval.sentence(
                'model `{}` predicts both {} and {}, which are one period. Sum finer predictions first, or score at their frequency and add rollups.',
                ['model', 'previous_period_at', 'period_at']) }}
        when is_usable and is_repeat and not is_in_repeated_hour and previous_value <> value
            then {{ forecast_eval.sentence(
                'model `{}` predicts both {} and {} for the period of {} at the same time. Keep one with where, add a column to series, or tell them apart with made_at.',
                ['model', 'previous_value', 'value', 'period_at']) }}
        when is_usable and abs(horizon) > {{ limit }}
            then {{ forecast_eval.sentence(
                'model `{}` predicts {} from a cutoff of {}, more than ' ~ limit
                    ~ ' periods away. Leave stray dates out with where, or raise the var forecast_max_periods.',
                ['model', 'period_at', 'cutoff']) }}
    end as problem
from scoped
{%- endmacro %}
