{#- Turns a table with a column per month, or any other period, into a row per period. An empty cell gives no row.

        {{ columns_to_rows(read_file('data/plan.xlsx'), keep=['product'], drop=['Total'], period='month', value='sales') }}

    Every column that is neither kept nor dropped is taken for a period, so one that is not stops the build.
-#}
{% macro columns_to_rows(query, keep=[], drop=[], period='period', value='value') -%}
unpivot (select *{{ without_columns(drop) }} from ({{ query }}))
on cast(columns(*{{ without_columns(keep) }}) as varchar)
into name {{ sql_name(period) }} value {{ sql_name(value) }}
{%- endmacro %}


{% macro without_columns(names) -%}
    {%- for name in ([names] if names is string else names) -%}
        {{ ' exclude (' if loop.first }}{{ sql_name(name | string) }}{{ ')' if loop.last else ', ' }}
    {%- endfor -%}
{%- endmacro %}
