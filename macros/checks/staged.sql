{#- The staging models that are built before the actuals are checked. Predictions beside a backtest may be built from our folds. -#}
{% macro staged_beside_actuals() %}
    {{ return((['stg_forecast_predictions'] if forecast_eval.has_dataset('other_predictions') else [])
        + (['stg_forecast_signals'] if forecast_eval.uses('signals') else [])) }}
{% endmacro %}


{#- What is wrong with those, given only the `profile` of the actuals: a missing column, a value that cannot be read, two
    predictions for one key and time, or no key that matches. It lets bad actuals stop the run with these named too. -#}
{% macro staged_problems(profile) -%}
{%- set names = forecast_eval.staged_beside_actuals() -%}
{%- if not names %}{{ return(none) }}{% endif -%}
with faults as (
    {%- for name in names %}
    select input_key, series_id, '{{ 'signal' if 'signals' in name else 'prediction' }}' as noun, min(problem) as problem,
        {%- if 'signals' in name %}
        {{ forecast_eval.as_text('null') }} as conflict
    from {{ ref('forecast_eval', name) }}
    group by input_key, series_id
        {%- else %}
        case
            when min(value) < max(value) and period_at is not null and (coalesce(made_at, cutoff_at) is not null or horizon is not null)
                then {{ forecast_eval.sentence('model `{}` predicts both {} and {} for the period of {} at the same time.',
                    ['model', 'min(value)', 'max(value)', 'period_at']) }}
        end as conflict
    from {{ ref('forecast_eval', name) }}
    group by input_key, model, series_id, period_at, made_at, cutoff_at, horizon, quantile_level
        {%- endif %}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

totals as (
    select
        settings.dataset_key,
        settings.dataset,
        inputs.relation,
        faults.noun,
        min(faults.problem || ' Series: `' || faults.series_id || '`.') as problem,
        {#- The hour that a clock change repeats may hold two values. #}
        min(case when not settings.has_clock_changes then faults.conflict || ' Series: `' || faults.series_id || '`.' end) as conflict,
        count(series.series_key) as n_matched,
        min(faults.series_id) as unknown_series_id
    from faults
    inner join {{ ref('forecast_eval', 'stg_forecast_inputs') }} as inputs on faults.input_key = inputs.input_key
    inner join {{ ref('forecast_eval', 'stg_forecast_settings') }} as settings on inputs.dataset_key = settings.dataset_key
    left join {{ profile }} as series on inputs.dataset_key = series.dataset_key and faults.series_id = series.series_id
    group by settings.dataset_key, settings.dataset, inputs.relation, faults.input_key, faults.noun
),

judged as (
    select totals.dataset, totals.relation || ': ' || coalesce(totals.problem, totals.conflict, case
        when examples.series_id is null then null
        {%- for noun in ['prediction', 'signal'] %}
        when totals.noun = '{{ noun }}' then {{ forecast_eval.unmatched_keys('totals', noun) }}
        {%- endfor %}
    end) as problem
    from totals
    left join (
        select dataset_key, min(series_id) as series_id from {{ profile }} group by dataset_key having count(problem) = 0
    ) as examples on totals.dataset_key = examples.dataset_key
)

select * from judged where problem is not null
{%- endmacro %}
