{#- The post-hook of a table of judged predictions, or of the rows that `noun` names. -#}
{% macro check_predictions(judged, noun='prediction') %}
    {{ return(forecast_eval.stop_on_problems(forecast_eval.prediction_problems(judged, noun))) }}
{% endmacro %}


{% macro prediction_problems(judged, noun) -%}
{%- set days = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'] -%}
with weekdays as (
    {%- for day in days %}
    select {{ loop.index0 }} as day_number, '{{ day }}' as day_name {{ 'union all' if not loop.last }}
    {%- endfor %}
),

inputs as (
    select
        judged.input_key,
        min(judged.problem || case when spans.series_id is null then '' else ' Series: `' || spans.series_id || '`.' end) as problem,
        count(case when judged.status <> 'missing_value' then judged.series_key end) as n_matched,
        min(case when judged.status = 'unknown_series' then judged.unknown_series_id end) as unknown_series_id,
        min({{ forecast_eval.weekday('judged.period_at') }}) as weekday,
        max({{ forecast_eval.weekday('judged.period_at') }}) as other_weekday
    from {{ judged }} as judged
    left join {{ ref('forecast_eval', 'int_forecast_spans') }} as spans on judged.series_key = spans.series_key
    group by judged.input_key
),

actuals as (
    select
        dataset_key,
        min(series_id) as series_id,
        min(least({{ forecast_eval.weekday('first_at') }}, {{ forecast_eval.weekday('last_at') }})) as weekday,
        max(greatest({{ forecast_eval.weekday('first_at') }}, {{ forecast_eval.weekday('last_at') }})) as other_weekday
    from {{ ref('forecast_eval', 'stg_forecast_actuals_profile') }}
    where n_rows > 0
    group by dataset_key
),

judged_inputs as (
    select
        settings.dataset,
        names.relation,
        case
            when inputs.problem is not null then inputs.problem
            when inputs.n_matched = 0 and inputs.unknown_series_id is not null
                then {{ forecast_eval.sentence(
                    'no ' ~ noun ~ ' matches a series of the actuals. A ' ~ noun
                        ~ ' has the key `{}`; an actual has `{}`. Make them agree with an expression in series, such as upper(ticker).',
                    ['inputs.unknown_series_id', 'actuals.series_id']) }}
            {#- Of two neighbouring weekdays the later one starts the week. Otherwise either may. #}
            when
                settings.period_seconds = 604800 and settings.aggregate is null
                and inputs.weekday = inputs.other_weekday and actuals.weekday = actuals.other_weekday and inputs.weekday <> actuals.weekday
                and not (predicted_day.day_name = settings.week_start and actuals.weekday - inputs.weekday not in (1, -6))
                and not (actual_day.day_name = settings.week_start and inputs.weekday - actuals.weekday not in (1, -6))
                then {{ forecast_eval.sentence(
                    'its weeks are dated on {} and those of the actuals on {}, so with week_start: {} they may be off by one. Set week_start to the day your weeks begin.',
                    ['predicted_day.day_name', 'actual_day.day_name', 'settings.week_start']) }}
        end as problem
    from inputs
    inner join {{ ref('forecast_eval', 'stg_forecast_inputs') }} as names on inputs.input_key = names.input_key
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on names.dataset_key = settings.dataset_key
    inner join actuals on settings.dataset_key = actuals.dataset_key
    left join weekdays as predicted_day on inputs.weekday = predicted_day.day_number
    left join weekdays as actual_day on actuals.weekday = actual_day.day_number
)

select dataset, relation || ': ' || problem as problem from judged_inputs where problem is not null
{%- endmacro %}
