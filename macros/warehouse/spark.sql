{#- Spark, and Databricks, whose adapter falls back on these. primitives.sql says what each means.
    Spark's `timestamp` is an instant, and most functions turn a timestamp_ntz into one through the session's time zone,
    which moves the wall-clock times that zone skips. Arithmetic with intervals does not. -#}

{% macro spark__warehouse_types() %}{{ return({'double': 'double', 'text': 'string', 'timestamp': 'timestamp_ntz'}) }}{% endmacro %}

{#- Not every driver tells timestamp from timestamp_ntz. -#}
{% macro spark__column_types(query) %}
    {% set types = {} %}
    {% for row in run_query('describe query ' ~ query) %}{% do types.update({row[0]: row[1]}) %}{% endfor %}
    {{ return(types) }}
{% endmacro %}

{% macro spark__type_kind(type_name) %}
    {{ return({'timestamp': 'instant', 'timestamp_ntz': 'timestamp'}.get(type_name) or forecast_eval.default__type_kind(type_name)) }}
{% endmacro %}

{#- Spark substitutes ${name} even inside a literal. -#}
{% macro spark__text_literal(value) %}{{ return(forecast_eval.backslash_literal(value).replace('${', '$\\u007b')) }}{% endmacro %}

{% macro spark__quoted_name(name) %}{{ return('`' ~ name.replace('`', '``') ~ '`') }}{% endmacro %}

{#- `$` would also match before a final line break. -#}
{% macro spark__matches(text, pattern) %}{{ return('regexp_like(' ~ text ~ ", '^(" ~ pattern ~ ")\\\\z')") }}{% endmacro %}

{% macro spark__replace_pattern(text, pattern, replacement) %}
    {{ return(forecast_eval.default__replace_pattern(text, pattern, replacement.replace('\\', '$'))) }}
{% endmacro %}

{% macro spark__text_hash(text) %}{{ return('cast(conv(substr(md5(' ~ text ~ '), 1, 15), 16, 10) as bigint)') }}{% endmacro %}

{% macro spark__join_sorted(text) %}{{ return('array_join(array_sort(collect_list(' ~ text ~ ")), '')") }}{% endmacro %}

{% macro spark__parse_time(text, has_offset) %}
    {% if has_offset %}
        {#- Spark reads an offset only after seconds. -#}
        {% set text = "regexp_replace(" ~ text ~ ", '([ T][0-9]+:[0-9]+) ?([Z+-])', '$1:00$2')" %}
    {% endif %}
    {{ return('try_cast(' ~ text ~ ' as ' ~ ('timestamp_ltz' if has_offset else 'timestamp_ntz') ~ ')') }}
{% endmacro %}

{% macro spark__to_local(instant, zone) %}
    {% set in_utc = "timestamp_ntz '1970-01-01' + unix_micros(" ~ instant ~ ") * interval '0.000001' second" %}
    {{ return("convert_timezone('UTC', " ~ zone ~ ', ' ~ in_utc ~ ')') }}
{% endmacro %}

{% macro spark__instant_at(seconds) %}{{ return('timestamp_seconds(' ~ seconds ~ ')') }}{% endmacro %}

{% macro spark__to_seconds(timestamp) %}
    {{ return('cast((' ~ timestamp ~ ") - timestamp_ntz '1970-01-01' as bigint)") }}
{% endmacro %}

{% macro spark__from_seconds(seconds) %}
    {{ return("(timestamp_ntz '1970-01-01' + cast(" ~ seconds ~ " as bigint) * interval '1' second)") }}
{% endmacro %}

{% macro spark__months_after(timestamp, months) %}
    {{ return('(' ~ timestamp ~ ' + make_ym_interval(0, cast(' ~ months ~ ' as integer)))') }}
{% endmacro %}

{#- sequence() would count down to a smaller `last`. -#}
{% macro spark__join_integers(alias, first, last) %}
    {% set first, last = 'cast(' ~ first ~ ' as bigint)', 'cast(' ~ last ~ ' as bigint)' %}
    {{ return('cross join lateral explode(case when {0} <= {1} then sequence({0}, {1}) end) as {2} (i)'.format(first, last, alias)) }}
{% endmacro %}

{#- The text of these grows with the datasets, and Spark's own catalog holds no view of more than 32,700 characters. -#}
{% macro spark__input_view() %}{{ return('table') }}{% endmacro %}

{#- Spark works a CTE out anew for each reader, unless it counts as non-deterministic. -#}
{% macro spark__worked_out_once() %}{{ return('spark_partition_id() >= 0') }}{% endmacro %}
