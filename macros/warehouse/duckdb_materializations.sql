{#- How our SQL models are built on DuckDB. Its `create or replace` is atomic, so the temporary name, two renames and
    backup of dbt's own table and view are not needed, and they take longer than most of our queries. -#}

{% materialization forecast_eval_table, adapter='duckdb' %}
    {{ return(forecast_eval.replace_in_place('table')) }}
{% endmaterialization %}


{% materialization forecast_eval_view, adapter='duckdb' %}
    {{ return(forecast_eval.replace_in_place('view')) }}
{% endmaterialization %}


{% macro replace_in_place(type) %}
    {% set existing, relation = load_cached_relation(this), this.incorporate(type=type) %}
    {% do adapter.drop_relation(existing) if existing and existing.type != type %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% call statement('main') -%}
        create or replace {{ type }} {{ relation }} as (
            {{ compiled_code }}
        )
    {%- endcall %}
    {% do create_indexes(relation) if config.get('indexes') %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do apply_grants(relation, config.get('grants'), should_revoke=false) if config.get('grants') %}
    {% do persist_docs(relation, model) if config.get('persist_docs') %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [relation]}) }}
{% endmacro %}
