{#- Snowflake. primitives.sql says what each of these means. -#}

{% macro snowflake__warehouse_types() %}{{ return({'double': 'double', 'text': 'varchar', 'timestamp': 'timestamp_ntz'}) }}{% endmacro %}

{% macro snowflake__text_literal(value) %}{{ return(forecast_eval.backslash_literal(value)) }}{% endmacro %}

{% macro snowflake__output_name(name) %}{{ return(forecast_eval.quoted_name(name | upper)) }}{% endmacro %}

{% macro snowflake__matches(text, pattern) %}{{ return('regexp_like(' ~ text ~ ", '" ~ pattern ~ "')") }}{% endmacro %}

{% macro snowflake__text_hash(text) %}{{ return('to_number(substr(md5(' ~ text ~ "), 1, 15), 'XXXXXXXXXXXXXXX')") }}{% endmacro %}

{% macro snowflake__parse_time(text, has_offset) %}
    {{ return('try_cast(' ~ forecast_eval.canonical_time(text) ~ ' as ' ~ ('timestamp_tz' if has_offset else 'timestamp_ntz') ~ ')') }}
{% endmacro %}

{% macro snowflake__to_local(instant, zone) %}
    {{ return('cast(convert_timezone(' ~ zone ~ ', ' ~ instant ~ ') as timestamp_ntz)') }}
{% endmacro %}

{% macro snowflake__instant_at(seconds) %}
    {{ return('(dateadd(second, ' ~ seconds ~ ", cast('1970-01-01 00:00:00+00:00' as timestamp_tz)))") }}
{% endmacro %}

{% macro snowflake__to_seconds(timestamp) %}
    {{ return("datediff(second, cast('1970-01-01' as timestamp_ntz), " ~ timestamp ~ ')') }}
{% endmacro %}

{% macro snowflake__from_seconds(seconds) %}
    {{ return('dateadd(second, cast(' ~ seconds ~ " as bigint), cast('1970-01-01' as timestamp_ntz))") }}
{% endmacro %}

{#- Unlike add_months, dateadd does not take 30 April to 31 May. -#}
{% macro snowflake__months_after(timestamp, months) %}
    {{ return('dateadd(month, cast(' ~ months ~ ' as integer), ' ~ timestamp ~ ')') }}
{% endmacro %}

{#- The columns of flatten() are renamed to keep them clear of ours, and its items are variants until cast. -#}
{% macro snowflake__join_integers(alias, first, last) %}
    {{ return(('cross join lateral flatten(input => array_generate_range(cast({1} as bigint), cast({2} as bigint) + 1))'
        ~ ' as {0}_items (item_seq, item_key, item_path, item_index, item_value, item_this)'
        ~ '\n    cross join lateral (select cast({0}_items.item_value as bigint) as i) as {0}').format(alias, first, last)) }}
{% endmacro %}
