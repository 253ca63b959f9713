-- One row per scored point prediction of a supplied or fitted model, with the actual and every baseline beside it.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with points as (
    select dataset_key, model, series_key, cutoff_index, period_index, made_at, value as predicted
    from {{ ref('forecast_eval', 'int_forecast_predictions') }}
    where status = 'scored' and is_point and is_distinct

    union all

    select dataset_key, model, series_key, cutoff_index, period_index, {{ forecast_eval.as_timestamp('null') }}, predicted
    from {{ ref('forecast_eval', 'int_forecast_fitted') }}
)

select
    models.model_key,
    points.made_at,
    points.predicted,
    {{ forecast_eval.exam_columns('exam.', with_baselines=true) }}
from points
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on points.dataset_key = models.dataset_key and points.model = models.model
inner join {{ ref('forecast_eval', 'int_forecast_exam') }} as exam
    on points.series_key = exam.series_key and points.cutoff_index = exam.cutoff_index and points.period_index = exam.period_index
where exam.actual is not null
