-- One row per model and quantile level.
{{ config(enabled=forecast_eval.uses_quantiles()) }}

select
    models.dataset,
    models.model,
    models.role,
    quantiles.quantile_level,
    count(*) as n,
    avg(quantiles.pinball_loss) as pinball_loss,
    {{ forecast_eval.ratio('count(case when quantiles.actual <= quantiles.predicted then 1 end)', 'count(*)') }} as observed_share
from {{ ref('forecast_eval', 'int_forecast_quantiles') }} as quantiles
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on quantiles.model_key = models.model_key
group by models.dataset, models.model, models.role, quantiles.quantile_level
