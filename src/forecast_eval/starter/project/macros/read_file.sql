{#- A query over a Parquet or CSV file, or over many, as in 'data/*.parquet'.

    DuckDB finds a CSV file's separator. Every column stays text, so that nothing is guessed: forecast_eval reads
    2024-01-31 and 1234.5, and stops at any other spelling. Declare one with the options of DuckDB's read_csv:

        read_file('data/actuals.csv', types={'sales': 'double'}, decimal_separator=',', thousands='.')
        read_file('data/actuals.csv', types={'month': 'date'}, dateformat='%d/%m/%Y')
        read_file('data/actuals.csv', encoding='latin-1', skip=2)
-#}
{% macro read_file(path) -%}
    {%- set options = dict({'header': true, 'auto_type_candidates': ['varchar'], 'quote': '"', 'escape': '"', 'comment': ''}, **kwargs) -%}
    {%- if path.lower().endswith('.parquet') -%}
        select * from read_parquet({{ sql_value(path) }})
    {%- else -%}
        {%- set file -%}
            read_csv({{ sql_value(path) }}{% for name, value in options.items() %}, {{ name }} = {{ sql_value(value) }}{% endfor %})
        {%- endset -%}
        {%- set texts = [] -%}
        {%- if execute -%}
            {%- for column in run_query('describe from ' ~ file) if column[1] == 'VARCHAR' -%}
                {%- do texts.append('"' ~ column[0].replace('"', '""') ~ '"') -%}
            {%- endfor -%}
        {%- endif -%}
        {%- do stop_on_thousands_points(path, file, texts) if texts -%}
select *
        {%- for text in texts %}{{ ' replace (' if loop.first }}
    nullif(trim(nfc_normalize(replace({{ text }}, chr(160), ' '))), '') as {{ text }}{{ '\n)' if loop.last else ',' }}
        {%- endfor %}
from {{ file }}
    {%- endif -%}
{%- endmacro %}


{#- Where every number with a point looks like 1.234, the point may mark thousands. -#}
{% macro stop_on_thousands_points(path, file, texts) %}
    {% set query %}
        select name, trim(min(value))
        from (unpivot (select {{ texts | join(', ') }} from {{ file }}) on columns(*))
        where contains(value, '.')
        group by name
        having bool_and(regexp_full_match(trim(value), '[-+]?[1-9][0-9]{0,2}[.][0-9]{3}'))
    {% endset %}
    {% for name, example in run_query(query) %}
        {% do exceptions.raise_compiler_error(
            path ~ ': the point of `' ~ example ~ '` in ' ~ name ~ ' could mark decimals or thousands. For decimals, give read_file '
            ~ "types={'" ~ name ~ "': 'double'}. For thousands, also give decimal_separator=',', thousands='.'.") %}
    {% endfor %}
{% endmacro %}


{% macro sql_value(value) -%}
    {{ "'" ~ value.replace("'", "''") ~ "'" if value is string else value }}
{%- endmacro %}
