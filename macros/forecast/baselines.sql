{#- Baselines are columns of the exam, and each has a bit in a row's `baseline_set`. -#}

{% macro baseline_bit(name) %}{{ return(2 ** forecast_eval.baseline_names().index(name)) }}{% endmacro %}


{% macro has_baseline_bit(baseline_set, bit) %}
    {{ return('mod(' ~ forecast_eval.floor_divide(baseline_set, bit) ~ ', 2) = 1') }}
{% endmacro %}


{#- Supplied and fitted models have positive keys. Ours follow from the dataset's, so no join is needed to find them. -#}
{% macro baseline_key(dataset_key, name) %}
    {{ return('(-10 * ' ~ dataset_key ~ ' - ' ~ (forecast_eval.baseline_names().index(name) + 1) ~ ')') }}
{% endmacro %}

{% macro champion_key(dataset_key) %}{{ return('(-10 * ' ~ dataset_key ~ ')') }}{% endmacro %}


{#- Of the columns naive<suffix>, drift<suffix> and so on, the one of the baseline whose bit the SQL `bit` gives. -#}
{% macro baseline_column(bit, suffix='') -%}
    case {{ bit }} when 0 then null
    {%- for name in forecast_eval.baselines_in_use() %} when {{ forecast_eval.baseline_bit(name) }} then {{ name }}{{ suffix }}
    {%- else %} else {{ forecast_eval.as_double('null') }}{% endfor %} end
{%- endmacro %}


{#- `columns` (name: SQL), with each that mentions `each_baseline` repeated for every baseline, as naive_<name> and so on. -#}
{% macro for_each_baseline(columns) %}
    {% set baselines, repeated = forecast_eval.baselines_in_use(), {} %}
    {% for name, sql in columns.items() %}
        {% if 'each_baseline' in sql %}
            {% for baseline in baselines %}
                {% do repeated.update({baseline ~ '_' ~ name: sql.replace('each_baseline', baseline)}) %}
            {% endfor %}
        {% else %}
            {% do repeated.update({name: sql}) %}
        {% endif %}
    {% endfor %}
    {{ return(repeated) }}
{% endmacro %}


{#- A query that aggregates `rows`, which have the baselines as columns, for each baseline that predicts them. It returns
    baseline_key, baseline_set, `keys` and `aggregates` (name: SQL), in which `each_baseline` stands for a baseline's name.
    The rows are read once, and an aggregate that names no baseline is worked out once. With `groupings`, the rows are
    grouped by each of those lists of keys in turn. -#}
{% macro aggregate_by_baseline(rows, keys, aggregates, groupings=none) -%}
select
    baselines.model_key as baseline_key,
    wide.baseline_set,
    wide.{{ keys | join(', wide.') }}
    {%- for name, sql in aggregates.items() %},
    {{ forecast_eval.baseline_column('baselines.baseline_bit', '_' ~ name) if 'each_baseline' in sql else 'wide.' ~ name }} as {{ name }}
    {%- endfor %}
from (
    select
        dataset_key,
        baseline_set,
        {{ keys | join(', ') }},
        {{ forecast_eval.select_list(forecast_eval.for_each_baseline(aggregates)) }}
    from {{ rows }}
    group by {{ forecast_eval.grouping_sets(['dataset_key', 'baseline_set'], groupings or [keys]) }}
) as wide
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as baselines
    on wide.dataset_key = baselines.dataset_key and {{ forecast_eval.has_baseline_bit('wide.baseline_set', 'baselines.baseline_bit') }}
{%- endmacro %}
