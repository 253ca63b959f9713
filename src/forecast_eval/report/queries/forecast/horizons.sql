-- The drawn models' error at their nearest horizons.
{% import 'steps.sql' as steps with context %}
{{ steps.errors_along('forecast_scores_by_horizon', 'horizon', 'asc', limits.horizons) }}
