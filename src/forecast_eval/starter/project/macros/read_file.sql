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
        {%- if execute and (csv_types(path, options) | first).startswith('sep=') -%}
            {%- do options.update({'skip': 1}) -%}
        {%- endif -%}
        {%- set types = csv_types(path, options) if execute else {} -%}
        {%- do check_csv(path, options, types) if execute -%}
select *
        {%- for name in types if types[name] == 'VARCHAR' %}{{ ' replace (' if loop.first }}
    nullif(trim(nfc_normalize(replace({{ sql_name(name) }}, chr(160), ' '))), '') as {{ sql_name(name) }}{{ '\n)' if loop.last else ',' }}
        {%- endfor %}
from {{ csv_call('read_csv', path, options) }}
    {%- endif -%}
{%- endmacro %}


{#- Each column's name, and the type that it is read as. -#}
{% macro csv_types(path, options) %}
    {% set types = {} %}
    {% for column in run_query('describe from ' ~ csv_call('read_csv', path, options)) %}
        {% do types.update({column[0]: column[1]}) %}
    {% endfor %}
    {{ return(types) }}
{% endmacro %}


{% macro csv_call(function, path, options) -%}
    {{ function }}({{ sql_value(path) }}{% for name, value in options.items() %}, {{ name }} = {{ sql_value(value) }}{% endfor %})
{%- endmacro %}


{% macro sql_name(name) -%}
    "{{ name.replace('"', '""') }}"
{%- endmacro %}


{% macro sql_value(value) -%}
    {{ "'" ~ value.replace("'", "''") ~ "'" if value is string else value }}
{%- endmacro %}
