{#- BigQuery, whose `timestamp` is an instant and whose `datetime` is a wall-clock time. primitives.sql says what each of
    these means. -#}

{% macro bigquery__warehouse_types() %}{{ return({'double': 'float64', 'text': 'string', 'timestamp': 'datetime'}) }}{% endmacro %}

{% macro bigquery__type_kind(type_name) %}
    {{ return('instant' if type_name == 'timestamp' else forecast_eval.default__type_kind(type_name)) }}
{% endmacro %}

{% macro bigquery__text_literal(value) %}{{ return(forecast_eval.backslash_literal(value)) }}{% endmacro %}

{#- No column has a dot in its name: `a.b` is how dbt-bigquery lists the field of a struct. -#}
{% macro bigquery__quoted_name(name) %}
    {{ return('`' ~ name.replace('\\', '\\\\').replace('`', '\\`').replace('.', '`.`') ~ '`') }}
{% endmacro %}

{% macro bigquery__matches(text, pattern) %}{{ return('regexp_contains(' ~ text ~ ", '^(" ~ pattern ~ ")$')") }}{% endmacro %}

{% macro bigquery__text_hash(text) %}{{ return("cast('0x' || substr(to_hex(md5(" ~ text ~ ')), 1, 15) as int64)') }}{% endmacro %}

{% macro bigquery__parse_time(text, has_offset) %}
    {{ return('safe_cast(' ~ forecast_eval.canonical_time(text) ~ ' as ' ~ ('timestamp' if has_offset else 'datetime') ~ ')') }}
{% endmacro %}

{% macro bigquery__to_local(instant, zone) %}{{ return('datetime(' ~ instant ~ ', ' ~ zone ~ ')') }}{% endmacro %}

{% macro bigquery__instant_at(seconds) %}{{ return('timestamp_seconds(' ~ seconds ~ ')') }}{% endmacro %}

{% macro bigquery__to_seconds(timestamp) %}{{ return('datetime_diff(' ~ timestamp ~ ", datetime '1970-01-01', second)") }}{% endmacro %}

{% macro bigquery__from_seconds(seconds) %}
    {{ return("datetime_add(datetime '1970-01-01', interval cast(" ~ seconds ~ ' as int64) second)') }}
{% endmacro %}

{% macro bigquery__months_after(timestamp, months) %}
    {{ return('datetime_add(' ~ timestamp ~ ', interval cast(' ~ months ~ ' as int64) month)') }}
{% endmacro %}

{% macro bigquery__join_integers(alias, first, last) %}
    {{ return(('cross join unnest(array(select as struct i from unnest(generate_array(cast({1} as int64), cast({2} as int64))) as i)) as {0}')
        .format(alias, first, last)) }}
{% endmacro %}

{#- BigQuery's own median aggregate is approximate. -#}
{% macro bigquery__median_of(value) %}
    {% set item = 'array_agg({0} ignore nulls order by {0})[safe_offset(div(count({0}) - {1}, 2))]' %}
    {{ return('((' ~ item.format(value, 1) ~ ' + ' ~ item.format(value, 0) ~ ') / 2)') }}
{% endmacro %}

{% macro bigquery__value_at_max(value, key) %}{{ return('array_agg(' ~ value ~ ' order by ' ~ key ~ ' desc limit 1)[offset(0)]') }}{% endmacro %}
