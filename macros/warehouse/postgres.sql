{#- Postgres. primitives.sql says what each of these means. -#}

{% macro postgres__warehouse_types() %}
    {{ return({'double': 'double precision', 'text': 'text', 'timestamp': 'timestamp'}) }}
{% endmacro %}

{#- The driver has no name for uuid, enums and the like, and dbt warns of each such column. The server knows them all. -#}
{% macro postgres__column_types(query) %}
    {% set names = run_query(query).column_names %}
    {% set probe -%}
        select
            {%- for _ in names %}
            cast(pg_typeof(column_{{ loop.index }}) as text) as type_{{ loop.index }}{{ ',' if not loop.last }}
            {%- endfor %}
        from (select 1) as one_row
        left join ({{ query }}) as probed ({% for _ in names %}column_{{ loop.index }}{{ ', ' if not loop.last }}{% endfor %}) on true
    {%- endset %}
    {{ return(dict(zip(names, run_query(probe).rows[0]))) }}
{% endmacro %}

{#- An escape string reads the same whatever standard_conforming_strings is. -#}
{% macro postgres__text_literal(value) %}
    {{ return(('E' if '\\' in value else '') ~ forecast_eval.default__text_literal(value.replace('\\', '\\\\'))) }}
{% endmacro %}

{% macro postgres__bytewise(text) %}{{ return('(' ~ text ~ ' collate "C")') }}{% endmacro %}

{#- Postgres raises an error where a product or quotient of doubles rounds to zero. The fourth power of 1e-50 does not. -#}
{% macro postgres__clear_of_underflow(value) %}
    {{ return('(sign({0}) * greatest(abs({0}), 1e-50))'.format(value)) }}
{% endmacro %}

{% macro postgres__matches(text, pattern) %}{{ return('(' ~ text ~ ") ~ '^(" ~ pattern ~ ")$'") }}{% endmacro %}

{% macro postgres__text_hash(text) %}{{ return("cast(cast('x' || substr(md5(" ~ text ~ '), 1, 15) as bit(60)) as bigint)') }}{% endmacro %}

{#- A failed cast ends the query, so a pattern decides first whether the date and the time exist. -#}
{% macro postgres__parse_time(text, has_offset) %}
    {% set day = '((0?[1-9]|1[0-2])-(0?[1-9]|1[0-9]|2[0-8])|(0?[13-9]|1[0-2])-(29|30)|(0?[13578]|1[02])-31)' %}
    {% set leap_year = '([0-9]{2}(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)' %}
    {% set time = '[ T](([01]?[0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?|24:00(:00)?)' %}
    {% set exists = '(?!0000)([0-9]{4}-' ~ day ~ '|' ~ leap_year ~ '-0?2-29)'
        ~ (time ~ ' ?(Z|[-+](0[0-9]|1[0-5])(:?[0-5][0-9])?)' if has_offset else '(' ~ time ~ ')?') %}
    {#- Postgres would round 23:59:59.9999999 into the next day. -#}
    {% set to_microseconds = "regexp_replace(" ~ text ~ ", '(?<=[.][0-9]{6})[0-9]+', '')" %}
    {{ return('case when ' ~ forecast_eval.matches(text, exists)
        ~ ' then cast(' ~ to_microseconds ~ ' as ' ~ ('timestamptz' if has_offset else 'timestamp') ~ ') end') }}
{% endmacro %}

{#- A bare name such as CET would be read as an abbreviation, which has no summer time. The colon makes it a zone. -#}
{% macro postgres__to_local(instant, zone) %}{{ return("timezone(':' || " ~ zone ~ ', ' ~ instant ~ ')') }}{% endmacro %}

{% macro postgres__to_seconds(timestamp) %}{{ return("cast(floor(date_part('epoch', " ~ timestamp ~ ')) as bigint)') }}{% endmacro %}

{% macro postgres__from_seconds(seconds) %}{{ return("(timestamp '1970-01-01' + (" ~ seconds ~ ") * interval '1 second')") }}{% endmacro %}

{% macro postgres__months_after(timestamp, months) %}
    {{ return('(' ~ timestamp ~ ' + make_interval(months => cast(' ~ months ~ ' as integer)))') }}
{% endmacro %}

{% macro postgres__median_of(value) %}{{ return('percentile_cont(0.5) within group (order by ' ~ value ~ ')') }}{% endmacro %}

{% macro postgres__value_at_max(value, key) %}{{ return('(array_agg(' ~ value ~ ' order by ' ~ key ~ ' desc))[1]') }}{% endmacro %}

{#- Rebuilding a table drops the views that read it. -#}
{% macro postgres__mart_view() %}{{ return('table') }}{% endmacro %}

{#- The planner takes a join on series, cutoff and period to leave a row or two, and then picks nested loops that are
    quadratic, or merge joins that sort every wide row on disk. Compiling these wide expressions to machine code takes
    longer than running them. -#}
{% macro postgres__before_model() %}
    {{ return('set local enable_nestloop = off; set local enable_mergejoin = off; set local jit = off') }}
{% endmacro %}

{#- Grouping sets run on one core, over rows sorted on disk. -#}
{% macro postgres__grouping_passes(groupings) %}{{ return(groupings | batch(1) | list) }}{% endmacro %}

{#- A new table has no statistics, and the next model would be planned blind. -#}
{% macro postgres__after_model() %}{{ return('analyze ' ~ this if model.config.materialized == 'table' else '') }}{% endmacro %}
