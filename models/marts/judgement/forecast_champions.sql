-- One row per series: the model that it should use, and why.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set models = ref('forecast_eval', 'int_forecast_models') %}

select
    models.dataset,
    series.series_id,
    {{ forecast_eval.dataset_series_id('models.dataset', 'series.series_id') }} as dataset_series_id,
    models.model,
    models.role,
    models.metric,
    choices.n,
    choices.n_candidates,
    choices.loss_relative_to_naive,
    favourites.model as dataset_best_model,
    next_models.model as next_model,
    case
        when choices.leaving_pays then 'Clearly better on this series than the best model of the dataset.'
        when choices.model_key <> choices.favourite_key then 'The best model of the dataset among those that predict this series.'
        when not choices.leaving_pays
            then 'The best model of the dataset. Another leads on this series, but choosing per series has done worse.'
        when choices.n = 0 then 'The best model of the dataset. It has no scored rows on this series yet.'
        else 'The best model of the dataset. No other candidate is clearly better on this series.'
    end || case when choices.is_squared then ' Judged on squared errors, as most actuals are zero.' else '' end as reason
from {{ ref('forecast_eval', 'int_forecast_choices') }} as choices
inner join {{ models }} as models on choices.model_key = models.model_key
inner join {{ ref('forecast_eval', 'int_forecast_scored_series') }} as series on choices.series_key = series.series_key
left join {{ models }} as favourites on choices.favourite_key = favourites.model_key
left join {{ models }} as next_models on choices.next_model_key = next_models.model_key
where choices.is_newest
