{#- One row per fitted model, series, cutoff and period: its prediction, or the error that kept it from making one. -#}
{% macro attempts() %}
    {% set selects = [] %}
    {% for setting, name in [('forecasters', 'int_forecast_forecasters'), ('signals', 'int_forecast_regressions')] if forecast_eval.uses(setting) %}
        {% do selects.append('select * from ' ~ ref('forecast_eval', name)) %}
    {% endfor %}
    {{ return('(' ~ selects | join(' union all ') ~ ')') }}
{% endmacro %}


{#- A forecaster, or a dataset's signals as a whole, with nothing to score. Coming periods are not scored, so they count
    only where nothing else was tried. -#}
{% macro fitting_problems() -%}
with attempts as (
    select
        attempts.dataset_key,
        {%- if forecast_eval.uses('signals') %}
        case when signal_models.model is null then 'forecasters.' || attempts.model else 'signals' end as setting,
        {%- else %}
        'forecasters.' || attempts.model as setting,
        {%- endif %}
        series.series_id,
        attempts.predicted,
        attempts.error,
        cutoffs.n_next = 0 as is_scored
    from {{ forecast_eval.attempts() }} as attempts
    inner join {{ ref('forecast_eval', 'int_forecast_series') }} as series on attempts.series_key = series.series_key
    inner join {{ ref('forecast_eval', 'int_forecast_cutoffs') }} as cutoffs
        on attempts.series_key = cutoffs.series_key and attempts.cutoff_index = cutoffs.cutoff_index
    {%- if forecast_eval.uses('signals') %}
    left join {{ ref('forecast_eval', 'stg_forecast_signal_models') }} as signal_models
        on attempts.dataset_key = signal_models.dataset_key and attempts.model = signal_models.model
    where signal_models.model is null or signal_models.n_signals > 0
    {%- endif %}
),

hopeless as (
    select dataset_key, setting
    from attempts
    group by dataset_key, setting
    having count(predicted) = 0 or count(case when is_scored then predicted end) = 0 and count(case when is_scored then 1 end) > 0
),

causes as (
    select
        attempts.dataset_key,
        attempts.setting,
        attempts.error,
        min(attempts.series_id) as series_id,
        row_number() over (partition by attempts.dataset_key, attempts.setting order by count(*) desc, attempts.error) as place
    from attempts
    inner join hopeless on attempts.dataset_key = hopeless.dataset_key and attempts.setting = hopeless.setting
    where attempts.error is not null
    group by attempts.dataset_key, attempts.setting, attempts.error
)

select
    settings.dataset,
    {{ forecast_eval.sentence(
        '{} predicted nothing that can be scored. The commonest cause, as in series `{}`: {}',
        ['causes.setting', 'causes.series_id', 'causes.error']) }} as problem
from causes
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on causes.dataset_key = settings.dataset_key
where causes.place = 1
{%- endmacro %}


{#- Problems in the rows of int_forecast_signal_rows, the first of each dataset. -#}
{% macro signal_problems(rows) -%}
with totals as (
    select
        signals.input_key,
        min(signals.problem || coalesce(' Series: `' || series.series_id || '`.', '')) as problem,
        count(case when signals.status <> 'missing_value' then signals.series_key end) as n_matched,
        min(case when signals.status = 'unknown_series' then signals.unknown_series_id end) as unknown_series_id
    from {{ rows }} as signals
    left join {{ ref('forecast_eval', 'int_forecast_series') }} as series on signals.series_key = series.series_key
    group by signals.input_key
),

judged as (
    select examples.dataset, inputs.relation || ': ' || coalesce(totals.problem, {{ forecast_eval.unmatched_keys('totals', 'signal') }}) as problem
    from totals
    inner join {{ ref('forecast_eval', 'stg_forecast_inputs') }} as inputs on totals.input_key = inputs.input_key
    inner join (
        select dataset_key, dataset, min(series_id) as series_id from {{ ref('forecast_eval', 'int_forecast_series') }} group by dataset_key, dataset
    ) as examples on inputs.dataset_key = examples.dataset_key
)

select * from judged where problem is not null
{%- endmacro %}
