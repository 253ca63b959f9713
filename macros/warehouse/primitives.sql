{#- Everything that differs between warehouses. The defaults are DuckDB's; each other engine has a file beside this one.
    A "timestamp" is a wall-clock time with no zone; an "instant" is a point in time. -#}

{% macro warehouse_types() %}{{ return(adapter.dispatch('warehouse_types', 'forecast_eval')()) }}{% endmacro %}
{% macro default__warehouse_types() %}
    {{ return({'double': 'double', 'text': 'varchar', 'timestamp': 'timestamp'}) }}
{% endmacro %}

{#- Column name: type name, for a query that returns no rows. -#}
{% macro column_types(query) %}{{ return(adapter.dispatch('column_types', 'forecast_eval')(query)) }}{% endmacro %}
{% macro default__column_types(query) %}
    {% set types = {} %}
    {% for column in adapter.get_column_schema_from_query(query) %}{% do types.update({column.name: column.dtype}) %}{% endfor %}
    {{ return(types) }}
{% endmacro %}

{#- What a column of this type holds: integer, number, timestamp, instant, text or other. -#}
{% macro type_kind(type_name) %}{{ return(adapter.dispatch('type_kind', 'forecast_eval')(type_name | lower)) }}{% endmacro %}
{% macro default__type_kind(type_name) %}
    {% for kind, pattern in [
        ('instant', 'timestamp.*(with time zone|(?<!_n)tz)'),
        ('timestamp', 'date(time)?$|timestamp'),
        ('integer', 'u?(tiny|small|big|huge)?int(eger|\\d*)$'),
        ('number', 'decimal|(big)?numeric|number|fixed|double|float|real'),
        ('text', 'varchar|char|text|string'),
    ] if modules.re.match(pattern, type_name) %}
        {{ return(kind) }}
    {% endfor %}
    {{ return('other') }}
{% endmacro %}

{#- Any text as a string literal. -#}
{% macro text_literal(value) %}{{ return(adapter.dispatch('text_literal', 'forecast_eval')(value | string)) }}{% endmacro %}
{% macro default__text_literal(value) %}{{ return("'" ~ value.replace("'", "''") ~ "'") }}{% endmacro %}

{#- Text that sorts by its bytes whatever the database's language, so that ties break alike everywhere. -#}
{% macro bytewise(text) %}{{ return(adapter.dispatch('bytewise', 'forecast_eval')(text)) }}{% endmacro %}
{% macro default__bytewise(text) %}{{ return(text) }}{% endmacro %}

{#- The first 15 hexadecimal digits of a text's MD5, as a bigint. -#}
{% macro text_hash(text) %}{{ return(adapter.dispatch('text_hash', 'forecast_eval')(text)) }}{% endmacro %}
{% macro default__text_hash(text) %}{{ return("cast('0x' || substr(md5(" ~ text ~ '), 1, 15) as bigint)') }}{% endmacro %}

{#- A double that the engine can square and divide without an error however near to zero it is. -#}
{% macro clear_of_underflow(value) %}{{ return(adapter.dispatch('clear_of_underflow', 'forecast_eval')(value)) }}{% endmacro %}
{% macro default__clear_of_underflow(value) %}{{ return(value) }}{% endmacro %}

{#- The exact name of an existing column, quoted. -#}
{% macro quoted_name(name) %}{{ return(adapter.dispatch('quoted_name', 'forecast_eval')(name)) }}{% endmacro %}
{% macro default__quoted_name(name) %}{{ return('"' ~ name.replace('"', '""') ~ '"') }}{% endmacro %}

{#- A lower-case column of ours that a user named. Quoted, as it may be a keyword, yet found without quotes. -#}
{% macro output_name(name) %}{{ return(adapter.dispatch('output_name', 'forecast_eval')(name)) }}{% endmacro %}
{% macro default__output_name(name) %}{{ return(forecast_eval.quoted_name(name)) }}{% endmacro %}

{#- Whether the whole text matches. Patterns use no backslash and no flags. -#}
{% macro matches(text, pattern) %}{{ return(adapter.dispatch('matches', 'forecast_eval')(text, pattern)) }}{% endmacro %}
{% macro default__matches(text, pattern) %}{{ return("regexp_full_match(" ~ text ~ ", '" ~ pattern ~ "')") }}{% endmacro %}

{#- Text with the match of a pattern replaced. The pattern matches at most once, and \1 in the replacement is its first group. -#}
{% macro replace_pattern(text, pattern, replacement) %}
    {{ return(adapter.dispatch('replace_pattern', 'forecast_eval')(text, pattern, replacement)) }}
{% endmacro %}
{% macro default__replace_pattern(text, pattern, replacement) %}
    {{ return('regexp_replace(' ~ text ~ ", '" ~ pattern ~ "', " ~ forecast_eval.text_literal(replacement) ~ ')') }}
{% endmacro %}

{#- Year-first text as a timestamp, or with an offset as an instant; NULL for a date that does not exist. -#}
{% macro parse_time(text, has_offset) %}{{ return(adapter.dispatch('parse_time', 'forecast_eval')(text, has_offset)) }}{% endmacro %}
{% macro default__parse_time(text, has_offset) %}
    {% if has_offset %}
        {#- DuckDB reads an offset only straight after seconds. -#}
        {% set text = "regexp_replace(regexp_replace(" ~ text ~ ", ' ([Z+-])', '\\1'), '([ T][0-9]+:[0-9]+)([Z+-])', '\\1:00\\2')" %}
    {% endif %}
    {{ return('try_cast(' ~ text ~ ' as ' ~ ('timestamptz' if has_offset else 'timestamp') ~ ')') }}
{% endmacro %}

{#- An instant on the wall clock of `zone`, which is SQL. -#}
{% macro to_local(instant, zone) %}{{ return(adapter.dispatch('to_local', 'forecast_eval')(instant, zone)) }}{% endmacro %}
{% macro default__to_local(instant, zone) %}{{ return('timezone(' ~ zone ~ ', ' ~ instant ~ ')') }}{% endmacro %}

{#- The instant that many whole seconds after 1970 began in UTC. -#}
{% macro instant_at(seconds) %}{{ return(adapter.dispatch('instant_at', 'forecast_eval')(seconds)) }}{% endmacro %}
{% macro default__instant_at(seconds) %}{{ return('to_timestamp(' ~ seconds ~ ')') }}{% endmacro %}

{#- Whole wall-clock seconds from 1970-01-01 to a timestamp, as a bigint. -#}
{% macro to_seconds(timestamp) %}{{ return(adapter.dispatch('to_seconds', 'forecast_eval')(timestamp)) }}{% endmacro %}
{% macro default__to_seconds(timestamp) %}{{ return('(epoch_us(' ~ timestamp ~ ') // 1000000)') }}{% endmacro %}

{#- The inverse of to_seconds. -#}
{% macro from_seconds(seconds) %}{{ return(adapter.dispatch('from_seconds', 'forecast_eval')(seconds)) }}{% endmacro %}
{% macro default__from_seconds(seconds) %}{{ return('make_timestamp(cast(' ~ seconds ~ ' as bigint) * 1000000)') }}{% endmacro %}

{% macro months_after(timestamp, months) %}{{ return(adapter.dispatch('months_after', 'forecast_eval')(timestamp, months)) }}{% endmacro %}
{% macro default__months_after(timestamp, months) %}
    {{ return('(' ~ timestamp ~ ' + to_months(cast(' ~ months ~ ' as integer)))') }}
{% endmacro %}

{#- A join that repeats each row for `alias.i` from `first` to `last`, and drops it if `last` is the smaller. -#}
{% macro join_integers(alias, first, last) %}
    {{ return(adapter.dispatch('join_integers', 'forecast_eval')(alias, first, last)) }}
{% endmacro %}
{% macro default__join_integers(alias, first, last) %}
    {{ return('cross join generate_series(cast(' ~ first ~ ' as bigint), cast(' ~ last ~ ' as bigint)) as ' ~ alias ~ ' (i)') }}
{% endmacro %}

{% macro median_of(value) %}{{ return(adapter.dispatch('median_of', 'forecast_eval')(value)) }}{% endmacro %}
{% macro default__median_of(value) %}{{ return('median(' ~ value ~ ')') }}{% endmacro %}

{#- The aggregate: `value` on the row with the greatest `key`. Neither is ever NULL. -#}
{% macro value_at_max(value, key) %}{{ return(adapter.dispatch('value_at_max', 'forecast_eval')(value, key)) }}{% endmacro %}
{% macro default__value_at_max(value, key) %}{{ return('max_by(' ~ value ~ ', ' ~ key ~ ')') }}{% endmacro %}

{#- The aggregate: how many distinct integers a group holds, given that they all lie in one aligned block of 32. -#}
{% macro count_distinct_in_block(value) %}{{ return(adapter.dispatch('count_distinct_in_block', 'forecast_eval')(value)) }}{% endmacro %}
{% macro default__count_distinct_in_block(value) %}{{ return('count(distinct ' ~ value ~ ')') }}{% endmacro %}
{% macro duckdb__count_distinct_in_block(value) %}
    {{ return('coalesce(bit_count(bit_or(cast(1 as bigint) << (' ~ value ~ ' & 31))), 0)') }}
{% endmacro %}

{#- A relation of few rows that is worked out from many. DuckDB expects as many again, and would hold the large side of a
    join to it in memory. Packed into one row and unpacked, they count as few. -#}
{% macro few_rows(relation) %}{{ return(adapter.dispatch('few_rows', 'forecast_eval')(relation)) }}{% endmacro %}
{% macro default__few_rows(relation) %}{{ return(relation) }}{% endmacro %}
{% macro duckdb__few_rows(relation) %}
    {{ return('(select unnest(list(packed), recursive := true) from ' ~ relation ~ ' as packed)') }}
{% endmacro %}

{#- Whether a function of a column with few values is worked out once for each, as long as no `case` stands between. -#}
{% macro works_per_distinct_value() %}{{ return(target.type == 'duckdb') }}{% endmacro %}

{#- A condition, always true, that has a CTE worked out once however often it is read. -#}
{% macro worked_out_once() %}{{ return(adapter.dispatch('worked_out_once', 'forecast_eval')()) }}{% endmacro %}
{% macro default__worked_out_once() %}{{ return('true') }}{% endmacro %}

{#- The materialization of a large mart that can be a view. -#}
{% macro mart_view() %}{{ return(adapter.dispatch('mart_view', 'forecast_eval')()) }}{% endmacro %}
{% macro default__mart_view() %}{{ return('view') }}{% endmacro %}

{#- The materialization of a staging model that only renames and casts the user's rows. -#}
{% macro input_view() %}{{ return(adapter.dispatch('input_view', 'forecast_eval')()) }}{% endmacro %}
{% macro default__input_view() %}{{ return('view') }}{% endmacro %}

{#- The `groupings` of a large table, in lists that each take one pass over it. -#}
{% macro grouping_passes(groupings) %}{{ return(adapter.dispatch('grouping_passes', 'forecast_eval')(groupings)) }}{% endmacro %}
{% macro default__grouping_passes(groupings) %}{{ return([groupings]) }}{% endmacro %}

{#- A statement to run once, before all models; empty for none. -#}
{% macro before_run() %}{{ return(adapter.dispatch('before_run', 'forecast_eval')()) }}{% endmacro %}
{% macro default__before_run() %}{{ return('') }}{% endmacro %}
{#- In these versions the filter that a join pushes down now and then drops every row, with no error. -#}
{% macro duckdb__before_run() %}
    {% if not execute or run_query('select version()').rows[0][0] not in ['v1.5.0', 'v1.5.1', 'v1.5.2'] %}{{ return('') }}{% endif %}
    {{ return("set disabled_optimizers = concat_ws(',', nullif(current_setting('disabled_optimizers'), ''), 'join_filter_pushdown')") }}
{% endmacro %}

{#- A statement to run before each of our models, and one to run after; empty for none. -#}
{% macro before_model() %}{{ return(adapter.dispatch('before_model', 'forecast_eval')()) }}{% endmacro %}
{% macro default__before_model() %}{{ return('') }}{% endmacro %}
{% macro after_model() %}{{ return(adapter.dispatch('after_model', 'forecast_eval')()) }}{% endmacro %}
{% macro default__after_model() %}{{ return('') }}{% endmacro %}


{#- An aggregate: the texts in ascending order, with nothing between them. -#}
{% macro join_sorted(text) %}{{ return(adapter.dispatch('join_sorted', 'forecast_eval')(text)) }}{% endmacro %}
{% macro default__join_sorted(text) %}{{ return(dbt.listagg(text, "''", 'order by ' ~ text)) }}{% endmacro %}
