{#- A scored row holds its predictions side by side: its own model's in `predicted`, the champion's, and each baseline's.
    Each column has a bit, and a row's `column_set` adds up the bits of those that count. -#}

{% macro column_bits() %}
    {% set bits = {} %}
    {% for name in ['predicted', 'champion'] + forecast_eval.baseline_registry() | list %}{% do bits.update({name: 2 ** loop.index0}) %}{% endfor %}
    {{ return(bits) }}
{% endmacro %}


{#- The column_set of those of `columns` that are not NULL. -#}
{% macro column_set(columns) %}
    {% set bits, terms = forecast_eval.column_bits(), [] %}
    {% for name in columns %}{% do terms.append('case when ' ~ name ~ ' is null then 0 else ' ~ bits[name] ~ ' end') %}{% endfor %}
    {{ return(terms | join('\n        + ') or '0') }}
{% endmacro %}


{% macro has_bit(column_set, bit) %}{{ return('mod(' ~ forecast_eval.floor_divide(column_set, bit) ~ ', 2) = 1') }}{% endmacro %}


{#- The one of `columns` whose bit the SQL `bit` gives, written as `pattern` has it. -#}
{% macro column_with_bit(bit, columns, pattern='{}') %}
    {% set bits, cases = forecast_eval.column_bits(), [] %}
    {% for name in columns %}{% do cases.append('when ' ~ bits[name] ~ ' then ' ~ pattern.format(name)) %}{% endfor %}
    {{ return('case ' ~ bit ~ ' ' ~ cases | join(' ') ~ ' end' if cases else forecast_eval.as_double('null')) }}
{% endmacro %}


{#- The join to `models`, whose predictions in `rows` count: the row's own model, and those that have a column.
    Spark would put off a plain cross join until last, and so meet each row with every dataset's models. -#}
{% macro join_models_of(rows) -%}
{{ forecast_eval.join_integers('owners', 0, 1) }}
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models
    on
        case when owners.i = 0 then {{ rows }}.model_key else {{ rows }}.dataset_key end
        = case when models.column_bit = 1 then models.model_key else models.dataset_key end
        and {{ forecast_eval.has_bit(rows ~ '.column_set', 'models.column_bit') }}
{%- endmacro %}


{#- `expressions` (name: SQL), with each that mentions `each_column` repeated for all of `columns`, as naive_<name> and so on. -#}
{% macro for_each_column(expressions, columns) %}
    {% set repeated = {} %}
    {% for name, sql in expressions.items() %}
        {% for column in columns if 'each_column' in sql %}
            {% do repeated.update({column ~ '_' ~ name: sql.replace('each_column', column)}) %}
        {% endfor %}
        {% do repeated.update({name: sql}) if 'each_column' not in sql %}
    {% endfor %}
    {{ return(repeated) }}
{% endmacro %}


{#- A query that aggregates each of `columns` in one read of `rows`, and then gives each a row: `column_key` (its model's
    key), the rows' own model_key, column_set, `keys` and `aggregates` (name: SQL, in which `each_column` stands for the
    column). With `groupings`, the rows are grouped by each of those lists of keys in turn, and the other keys are NULL. -#}
{% macro aggregate_by_column(rows, columns, keys, aggregates, groupings=none) %}
    {#- A column that counts is never NULL, so its rows need not be counted apart. -#}
    {% set shared = {} %}
    {% for name, sql in aggregates.items() %}
        {% do shared.update({name: modules.re.sub('count\\((case when )?\\(each_column - actual\\)( is not null then 1 end)?\\)', 'count(*)', sql)}) %}
    {% endfor %}
    {% set wide = forecast_eval.aggregate_side_by_side(rows, columns, keys, shared, groupings) %}
    {{ return(forecast_eval.row_per_column('(\n' ~ wide ~ '\n)', columns, keys, shared)) }}
{% endmacro %}


{#- Its first step, which leaves one row per group. -#}
{% macro aggregate_side_by_side(rows, columns, keys, aggregates, groupings=none) -%}
select
    dataset_key,
    model_key,
    column_set,
    {%- for key in keys %}
    {{ key if not groupings or groupings | length > 1 or key in groupings[0] else 'min(case when false then {0} end) as {0}'.format(key) }},
    {%- endfor %}
    {{ forecast_eval.select_list(forecast_eval.for_each_column(aggregates, columns)) }}
from {{ rows }}
group by {{ forecast_eval.grouping_sets(['dataset_key', 'model_key', 'column_set'], groupings or [keys]) }}
{%- endmacro %}


{#- Its second step, over the rows of `wide`. -#}
{% macro row_per_column(wide, columns, keys, aggregates) -%}
select
    models.model_key as column_key,
    wide.model_key,
    wide.column_set,
    wide.{{ keys | join(', wide.') }}
    {%- for name, sql in aggregates.items() %},
    {{ forecast_eval.column_with_bit('models.column_bit', columns, 'wide.{}_' ~ name) if 'each_column' in sql else 'wide.' ~ name }} as {{ name }}
    {%- endfor %}
from {{ wide }} as wide
{{ forecast_eval.join_models_of('wide') }}
{%- endmacro %}
