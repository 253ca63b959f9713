-- The drawn models' error at their nearest horizons.
with {{ forecast.errors_along('forecast_scores_by_horizon', 'horizon', 'asc', limits.horizons) }}

select * from along
