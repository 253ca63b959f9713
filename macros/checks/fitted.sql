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
        attempts.series_key,
        attempts.predicted,
        attempts.error,
        cutoffs.n_next = 0 as is_scored
    from {{ ref('forecast_eval', 'int_forecast_attempts') }} as attempts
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
        min(attempts.series_key) as series_key,
        row_number() over (partition by attempts.dataset_key, attempts.setting order by count(*) desc, attempts.error) as place
    from attempts
    inner join hopeless on attempts.dataset_key = hopeless.dataset_key and attempts.setting = hopeless.setting
    where attempts.error is not null
    group by attempts.dataset_key, attempts.setting, attempts.error
)

select
    spans.dataset,
    {{ forecast_eval.sentence(
        '{} predicted nothing that can be scored. The commonest cause, as in series `{}`: {}',
        ['causes.setting', 'spans.series_id', 'causes.error']) }} as problem
from causes
inner join {{ ref('forecast_eval', 'int_forecast_spans') }} as spans on causes.series_key = spans.series_key
where causes.place = 1
{%- endmacro %}
