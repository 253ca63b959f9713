{#- A query over a CSV file, a Parquet file or a sheet of a workbook; or over many, as in 'data/*.parquet'.

    DuckDB finds a CSV file's separator. Every column stays text, so that nothing is guessed: forecast_eval reads
    2024-01-31 and 1234.5, and stops at any other spelling. Declare one with the options of DuckDB's read_csv:

        read_file('data/actuals.csv', types={'sales': 'double'}, decimal_separator=',', thousands='.')
        read_file('data/actuals.csv', types={'month': 'date'}, dateformat='%d/%m/%Y')
        read_file('data/actuals.csv', encoding='latin-1', skip=2)

    A workbook takes the sheet, if it has several, and the number of rows above the header:

        read_file('data/actuals.xlsx', sheet='Sales', skip=2)
-#}
{% macro read_file(path) -%}
    {%- set ending = path.lower().split('.') | last -%}
    {#- Otherwise DuckDB takes a folder named month=1999-01 for the value of that column. -#}
    {%- set options = dict({'hive_partitioning': false}, **kwargs) -%}
    {%- if ending in ['xlsx', 'xlsm', 'xlsb', 'xls', 'ods'] -%}
        {{ read_workbook(path, **kwargs) }}
    {%- elif ending == 'parquet' -%}
        select * from {{ file_call('read_parquet', path, options) }}
    {%- else -%}
        {{ read_csv(path, options) }}
    {%- endif -%}
{%- endmacro %}


{% macro file_call(function, path, options) -%}
    {{ function }}({{ sql_path(path) }}{% for name, value in options.items() %}, {{ name }} = {{ sql_value(value) }}{% endfor %})
{%- endmacro %}


{#- Only * makes a pattern. DuckDB would also take sales[1].csv for one, and read sales1.csv. -#}
{% macro sql_path(path) -%}
    {{ sql_value(path.replace('[', '[[]').replace('?', '[?]')) }}
{%- endmacro %}


{% macro sql_name(name) -%}
    "{{ name.replace('"', '""') }}"
{%- endmacro %}


{% macro sql_value(value) -%}
    {{ "'" ~ value.replace("'", "''") ~ "'" if value is string else value }}
{%- endmacro %}
