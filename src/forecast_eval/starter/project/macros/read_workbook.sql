{#- A query over one sheet of each workbook, as text. read_file calls this, and the plugin in profiles.yml gives read_sheet. -#}
{% macro read_workbook(path, sheet='', skip=0, codes=[]) -%}
    {%- for (file,) in (run_query('from glob(' ~ sql_path(path) ~ ')') if execute else []) -%}
        {%- set rows = '(select unnest(read_sheet({}, {}, {}, {})))'.format(sql_value(file), sql_value(sheet | string), skip, codes) -%}
        {%- set header = run_query('select problem, unnest(coalesce(cells[1], [null])) from ' ~ rows).rows -%}
        {%- do exceptions.raise_compiler_error(file ~ ': ' ~ header[0][0]) if header[0][0] %}
select {% for _, name in header %}line[{{ loop.index }}] as {{ sql_name(name) }}{{ ', ' if not loop.last }}{% endfor %}
from (select unnest(cells[2:]) as line from {{ rows }})
{{ 'union all by name' if not loop.last }}
    {%- else -%}
        {%- do exceptions.raise_compiler_error(path ~ ': there is no such file.') if execute -%}
    {%- endfor -%}
{%- endmacro %}
