{#- The forecast marts that this project builds and that tests read whole, each with the columns beside `dataset` that
    make a row unique. -#}
{% macro forecast_grains() %}
    {% set grains = {
        'forecast_leaderboard': ['model'],
        'forecast_scores': ['model', 'averaging'],
        'forecast_scores_by_series': ['model', 'series_id'],
        'forecast_scores_by_horizon': ['model', 'horizon'],
        'forecast_scores_by_fold': ['model', 'fold'],
        'forecast_scores_by_period': ['model', 'period'],
        'forecast_series': ['series_id'],
        'forecast_folds': ['fold', 'series_id'],
        'forecast_input_audit': ['input', 'status'],
        'forecast_comparisons': ['model', 'reference_model'],
        'forecast_comparisons_by_horizon': ['model', 'reference_model', 'horizon'],
        'forecast_monitor': ['model', 'series_id'],
        'forecast_champions': ['series_id'],
        'forecast_next': ['series_id', 'period'],
    } %}
    {% do grains.update({'forecast_scores_by_segment': ['model', 'segment', 'segment_value']}) if forecast_eval.uses('segments', 'events') %}
    {% do grains.update({'forecast_scores_by_rollup': ['model', 'rollup_name']}) if forecast_eval.uses('rollups') %}
    {% do grains.update({
        'forecast_quantile_scores': ['model'],
        'forecast_calibration': ['model', 'quantile_level'],
        'forecast_intervals': ['model', 'interval_level'],
    }) if forecast_eval.uses_quantiles() %}
    {{ return(grains) }}
{% endmacro %}


{#- The marts that have a column for every metric and for every sum. -#}
{% macro score_tables() %}
    {% set tables = [] %}
    {% for table in forecast_eval.forecast_grains() if table.startswith('forecast_scores') %}{% do tables.append(table) %}{% endfor %}
    {{ return(tables) }}
{% endmacro %}
