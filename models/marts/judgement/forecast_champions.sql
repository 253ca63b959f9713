-- One row per series: the model with the best record on it so far, and why.
{{ config(enabled=forecast_eval.has_forecasts()) }}

select
    models.dataset,
    series.series_id,
    models.model,
    models.role,
    models.metric,
    choices.n,
    choices.n_candidates,
    choices.loss_relative_to_naive,
    case
        when choices.n = 0 then 'No scored rows yet; this is the model that most other series chose.'
        else {{ forecast_eval.sentence(
            'Least loss relative to the last known actual among {} candidates, on {} scored rows.',
                ['choices.n_candidates', 'choices.n']) }}
    end as reason
from {{ ref('forecast_eval', 'int_forecast_choices') }} as choices
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on choices.model_key = models.model_key
inner join {{ ref('forecast_eval', 'int_forecast_scored_series') }} as series on choices.series_key = series.series_key
where choices.is_newest
