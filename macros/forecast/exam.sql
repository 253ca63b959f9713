{#- The rows of int_forecast_exam without the columns that it joins to them: cutoff, last_known and the scales. -#}
{% macro stored_exam() %}
    {{ return(ref('forecast_eval', 'int_forecast_baselines' if forecast_eval.runs_python() else 'int_forecast_lookup_baselines')) }}
{% endmacro %}


{#- A query for the rows that anyone was scored on, of which coverage is a share. -#}
{% macro scored_exam_rows() -%}
select dataset_key, series_key, period_index - cutoff_index as horizon
from {{ forecast_eval.stored_exam() }}
where actual is not null and baseline_set > 0
union all
select dataset_key, series_key, period_index - cutoff_index
from {{ ref('forecast_eval', 'int_forecast_entries') }}
where baseline_set = 0
group by dataset_key, series_key, cutoff_index, period_index
{%- endmacro %}


{#- The columns of an exam row that only some settings fill. -#}
{% macro optional_exam_columns() %}
    {% set names = [] %}
    {% for setting, name in [('weight', 'weight'), ('counts', 'is_count'), ('tolerance', 'allowed_error')] if forecast_eval.uses(setting) %}
        {% do names.append(name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{#- The select list of an exam row. `baseline_set` has the bit of each baseline that predicts the row. -#}
{% macro exam_columns(prefix='', with_baselines=false) %}
    {% set names = [
        'dataset_key', 'series_key', 'cutoff_index', 'period_index', 'fold', 'cutoff', 'period', 'actual', 'last_known', 'scale_abs',
        'scale_squared', 'baseline_set',
    ] + forecast_eval.optional_exam_columns() + (forecast_eval.baselines_in_use() if with_baselines else []) %}
    {{ return(prefix ~ names | join(', ' ~ prefix)) }}
{% endmacro %}


{#- The error that a dataset's tolerance allows on an actual, given its row `settings`; NULL if it has none. -#}
{% macro allowed_error(actual) %}
    {{ return('greatest(settings.absolute_tolerance, settings.relative_tolerance * abs(' ~ actual ~ '))') }}
{% endmacro %}


{#- The columns of int_forecast_actuals that only some settings fill. -#}
{% macro optional_actual_columns() %}
    {{ return({
        'restated_value': {'type': 'double', 'is_used': forecast_eval.uses('revisions')},
        'known_at': {'type': 'timestamp', 'is_used': forecast_eval.uses('known_at') or forecast_eval.dataset_keys('observed') != '0'},
        'weight': {'type': 'double', 'is_used': forecast_eval.uses('weight')},
    }) }}
{% endmacro %}
