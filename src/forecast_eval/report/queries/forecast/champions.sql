-- How many series chose each model.
with counts as (
    select dataset, model, role, count(*) as n_series
    from {{ ref('forecast_champions') }}
    group by dataset, model, role
)

{{ steps.first_rows('counts', 'n_series desc, model') }}
