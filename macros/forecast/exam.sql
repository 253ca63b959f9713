{#- The exam is every (series, cutoff, period) that anyone predicts, with its actual and one column per baseline. -#}
{% macro exam() %}
    {{ return(ref('int_forecast_baselines' if forecast_eval.runs_python() else 'int_forecast_lookup_baselines')) }}
{% endmacro %}


{#- A query for the rows that anyone was scored on, of which coverage is a share. -#}
{% macro scored_exam_rows() -%}
select dataset_key, series_key, period_index - cutoff_index as horizon
from {{ forecast_eval.exam() }}
where actual is not null and baseline_set > 0
union all
select dataset_key, series_key, period_index - cutoff_index
from {{ ref('int_forecast_entries') }}
where baseline_set = 0
group by dataset_key, series_key, cutoff_index, period_index
{%- endmacro %}


{#- The select list of an exam row. `baseline_set` has the bit of each baseline that predicts the row. -#}
{% macro exam_columns(prefix='', with_set=true, with_baselines=false) %}
    {% set names = ['dataset_key', 'series_key', 'cutoff_index', 'period_index', 'fold', 'cutoff', 'period', 'actual', 'last_known',
        'scale_abs', 'scale_squared'] %}
    {% for setting, name in {'weight': 'weight', 'counts': 'is_count', 'tolerance': 'allowed_error'}.items()
        if forecast_eval.uses(setting) %}
        {% do names.append(name) %}
    {% endfor %}
    {% set names = names + (['baseline_set'] if with_set else []) + (forecast_eval.baselines_in_use() if with_baselines else []) %}
    {{ return(prefix ~ names | join(', ' ~ prefix)) }}
{% endmacro %}


{% macro baseline_bit(name) %}{{ return(2 ** forecast_eval.baseline_names().index(name)) }}{% endmacro %}


{% macro has_baseline_bit(baseline_set, bit) %}
    {{ return('mod(' ~ forecast_eval.floor_divide(baseline_set, bit) ~ ', 2) = 1') }}
{% endmacro %}


{#- Supplied and fitted models have positive keys. Ours follow from the dataset's, so no join is needed to find them. -#}
{% macro baseline_key(dataset_key, name) %}
    {{ return('(-10 * ' ~ dataset_key ~ ' - ' ~ (forecast_eval.baseline_names().index(name) + 1) ~ ')') }}
{% endmacro %}

{% macro champion_key(dataset_key) %}{{ return('(-10 * ' ~ dataset_key ~ ')') }}{% endmacro %}


{#- The prediction of the baseline that the SQL `name` names, on a row that has them as columns. -#}
{% macro baseline_named(name) -%}
    case {{ name }} when '' then {{ forecast_eval.as_double('null') }}
    {%- for baseline in forecast_eval.baselines_in_use() %} when '{{ baseline }}' then {{ baseline }}{% endfor %} end
{%- endmacro %}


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
