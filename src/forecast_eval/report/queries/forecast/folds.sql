-- The drawn models' error in the newest folds.
{% import 'steps.sql' as steps with context %}
{{ steps.errors_along('forecast_scores_by_fold', 'fold', 'desc', limits.folds) }}
