{#- Small expressions that read the same on every warehouse. -#}

{% macro as_double(value) %}{{ return('cast(' ~ value ~ ' as ' ~ forecast_eval.warehouse_types().double ~ ')') }}{% endmacro %}

{% macro as_text(value) %}{{ return('cast(' ~ value ~ ' as ' ~ forecast_eval.warehouse_types().text ~ ')') }}{% endmacro %}

{% macro as_timestamp(value) %}{{ return('cast(' ~ value ~ ' as ' ~ forecast_eval.warehouse_types().timestamp ~ ')') }}{% endmacro %}

{#- A double, or NULL for NaN and infinity. No engine holds NaN to be less than a number. -#}
{% macro finite(value) %}
    {{ return('case when abs(' ~ value ~ ') < 1.7e308 then ' ~ forecast_eval.clear_of_underflow(value) ~ ' end') }}
{% endmacro %}

{#- A double rounded down. Spark's floor() is a bigint, whose products wrap around. -#}
{% macro whole_part(value) %}{{ return(forecast_eval.as_double('floor(' ~ value ~ ')')) }}{% endmacro %}

{#- Division in doubles; NULL where the denominator is zero. -#}
{% macro ratio(numerator, denominator) %}
    {{ return('(' ~ forecast_eval.as_double(numerator) ~ ' / nullif(' ~ denominator ~ ', 0))') }}
{% endmacro %}

{#- Integer division that rounds down, below zero too. -#}
{% macro floor_divide(numerator, denominator) %}
    {{ return('cast(floor(' ~ forecast_eval.as_double(numerator) ~ ' / (' ~ denominator ~ ')) as bigint)') }}
{% endmacro %}

{#- A string literal for the engines in which a backslash escapes. -#}
{% macro backslash_literal(value) %}
    {{ return("'" ~ value.replace('\\', '\\\\').replace("'", "\\'").replace('\n', '\\n').replace('\r', '\\r') ~ "'") }}
{% endmacro %}

{#- Year-first text in the strictest spelling, 2024-01-31 10:00:00.123456+01:00. -#}
{% macro canonical_time(text) %}
    {% set steps = [text] %}
    {% for pattern, replacement in [
        ('([ T][0-9]+:[0-9]+)( ?[Z+-]|$)', '\\1:00\\2'),
        ('([.][0-9]{6})[0-9]+', '\\1'),
        (' ([Z+-])', '\\1'),
        ('(:[0-9.]+[+-][0-9]{2}):?([0-9]{2})$', '\\1:\\2'),
        ('(:[0-9.]+[+-][0-9]{2})$', '\\1:00'),
    ] %}
        {% do steps.append(forecast_eval.replace_pattern(steps[-1], pattern, replacement)) %}
    {% endfor %}
    {{ return(steps[-1]) }}
{% endmacro %}

{#- A setting as a SQL literal of the given type (text, double, bigint, integer, boolean, timestamp); none is NULL. -#}
{% macro literal(value, type) %}
    {% if value is not none and type == 'text' %}
        {{ return(forecast_eval.text_literal(value)) }}
    {% endif %}
    {% set sql = 'null' if value is none else "'" ~ value ~ "'" if type == 'timestamp' else value | lower %}
    {{ return('cast(' ~ sql ~ ' as ' ~ forecast_eval.warehouse_types().get(type, type) ~ ')') }}
{% endmacro %}

{#- Name: SQL as a select list. -#}
{% macro select_list(columns) %}
    {% set items = [] %}
    {% for name, sql in columns.items() %}{% do items.append(sql ~ ' as ' ~ name) %}{% endfor %}
    {{ return(items | join(',\n    ')) }}
{% endmacro %}

{#- What follows `group by` to group by the `shared` columns with each list of `groupings` in turn. -#}
{% macro grouping_sets(shared, groupings) %}
    {% set lists = [] %}
    {% for keys in groupings %}{% do lists.append((shared + keys) | join(', ')) %}{% endfor %}
    {{ return(lists[0] if lists | length == 1 else 'grouping sets ((' ~ lists | join('), (') ~ '))') }}
{% endmacro %}

{#- A query that returns `rows`, a list of mappings, with `columns` (name: type). With no rows it is empty. -#}
{% macro literal_rows(columns, rows) -%}
    {%- for row in rows or [{}] %}
select
        {%- for name, type in columns.items() %}
    {{ forecast_eval.literal(row.get(name), type) }} as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
{{ 'union all' if not loop.last }}
    {%- endfor %}
    {%- if not rows %}from (select 1 as one) as nothing where 1 = 0{% endif %}
{%- endmacro %}
