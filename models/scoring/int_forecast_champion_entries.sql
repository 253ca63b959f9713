-- One row per scored prediction of the champion: that of the model chosen for the series at the row's cutoff.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with choices as (
    select
        choices.series_key,
        choices.cutoff_index,
        choices.model_key,
        models.baseline_bit,
        models.role
    from {{ ref('forecast_eval', 'int_forecast_choices') }} as choices
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on choices.model_key = models.model_key
    where not choices.is_newest
)

select
    {{ forecast_eval.champion_key('entries.dataset_key') }} as model_key,
    entries.made_at,
    entries.predicted,
    {{ forecast_eval.exam_columns('entries.', with_baselines=true) }}
from {{ ref('forecast_eval', 'int_forecast_entries') }} as entries
inner join choices
    on entries.series_key = choices.series_key and entries.cutoff_index = choices.cutoff_index and entries.model_key = choices.model_key

union all

select
    {{ forecast_eval.champion_key('exam.dataset_key') }} as model_key,
    {{ forecast_eval.as_timestamp('null') }} as made_at,
    {{ forecast_eval.baseline_column('choices.baseline_bit') }} as predicted,
    {{ forecast_eval.exam_columns('exam.', with_baselines=true) }}
from {{ ref('forecast_eval', 'int_forecast_exam') }} as exam
inner join choices on exam.series_key = choices.series_key and exam.cutoff_index = choices.cutoff_index
where choices.role = 'baseline' and {{ forecast_eval.baseline_column('choices.baseline_bit') }} is not null
