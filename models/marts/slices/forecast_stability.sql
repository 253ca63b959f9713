-- One row per model and horizon: how far its scored predictions were revised from the vintage before each.
{{ config(enabled=forecast_eval.has_dataset('models'), materialized=forecast_eval.mart_view()) }}

with vintages as (
    select
        model_key,
        period_index - cutoff_index as horizon,
        status,
        actual,
        predicted,
        lag(predicted) over (partition by model_key, series_key, period_index order by cutoff_index) as previous
    from {{ ref('forecast_eval', 'int_forecast_predictions') }}
    where is_point and model_key is not null and status in ('scored', 'excluded')
)

select
    models.dataset,
    models.model,
    models.role,
    vintages.horizon,
    count(*) as n,
    avg(abs(predicted - previous)) as mean_abs_revision,
    {{ forecast_eval.ratio('sum(abs(predicted - previous))', 'sum(abs(actual))') }} as revision_share,
    {{ forecast_eval.ratio(
        'count(case when abs(predicted - actual) < abs(previous - actual) then 1 end)',
            'count(case when predicted <> previous then 1 end)') }}
        as toward_actual_rate
from vintages
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on vintages.model_key = models.model_key
where vintages.status = 'scored' and vintages.previous is not null
group by models.dataset, models.model, models.role, vintages.horizon
