-- The models that predict quantiles, the best first.
with scores as (
    select * from {{ ref('forecast_quantile_scores') }}
)

{{ steps.first_rows('scores', 'relative_wis nulls last, model') }}
