{#- A query over CSV files, with their text trimmed. read_file calls this. -#}
{% macro read_csv(path, given) -%}
    {%- set options = dict({'header': true, 'auto_type_candidates': ['varchar'], 'quote': '"', 'escape': '"', 'comment': ''}, **given) -%}
    {%- if execute and (csv_types(path, options) | first).startswith('sep=') -%}
        {%- do options.update({'skip': 1}) -%}
    {%- endif -%}
    {%- set types = csv_types(path, options) if execute else {} -%}
    {%- do check_csv(path, options, types) if execute -%}
select *
    {%- for name in types if types[name] == 'VARCHAR' %}{{ ' replace (' if loop.first }}
    nullif(trim(nfc_normalize(replace({{ sql_name(name) }}, chr(160), ' '))), '') as {{ sql_name(name) }}{{ '\n)' if loop.last else ',' }}
    {%- endfor %}
from {{ file_call('read_csv', path, options) }}
{%- endmacro %}


{#- Each column's name, and the type that it is read as. -#}
{% macro csv_types(path, options) %}
    {% set types = {} %}
    {% for column in run_query('describe from ' ~ file_call('read_csv', path, options)) %}
        {% do types.update({column[0]: column[1]}) %}
    {% endfor %}
    {{ return(types) }}
{% endmacro %}
