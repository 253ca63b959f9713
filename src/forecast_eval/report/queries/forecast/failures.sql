-- The commonest causes for which a fitted model could not predict.
with causes as (
    select dataset, model, error, count(distinct series_id) as n_series, sum(n_periods) as n_periods, min(series_id) as example
    from {{ ref('forecast_failures') }}
    group by dataset, model, error
)

{{ steps.first_rows('causes', 'n_periods desc, model, error', limit=limits.short_list) }}
