{#- dbt leaves the table of a disabled model as it last was, and does not say where that is. So each run notes its marts,
    and the next drops those that the settings no longer call for. No table that we did not note is ever dropped. -#}

{#- The marts of today's settings as JSON: a list of [database, schema, [names]]. -#}
{% macro noted_marts() %}
    {% set schemas = {} %}
    {% for node in (graph.nodes.values() if execute else []) | selectattr('package_name', 'eq', 'forecast_eval')
        if node.resource_type == 'model' and node.name.startswith(('forecast_', 'ltv_')) and node.fqn[1] != 'history' %}
        {% do schemas.setdefault(node.database ~ '.' ~ node.schema, [node.database, node.schema, []])[2].append(node.alias) %}
    {% endfor %}
    {% set noted = [] %}
    {% for key in schemas | sort %}{% do noted.append(schemas[key][:2] + [schemas[key][2] | sort]) %}{% endfor %}
    {{ return(tojson(noted)) }}
{% endmacro %}


{#- The pre-hook of forecast_run_starts. A clone of that table names the marts of another environment, hence `noted_in`. -#}
{% macro drop_stale_marts() %}
    {% if not forecast_eval.is_building() or not is_incremental() %}{{ return('') }}{% endif %}
    {% set newest = 'select marts from ' ~ this ~ ' where noted_in = ' ~ forecast_eval.text_literal(this) ~ ' order by built_at desc limit 1' %}
    {% for row in run_query(newest) if row[0] != forecast_eval.noted_marts() %}
        {% set in_use = [] %}
        {% for node in graph.nodes.values() if node.resource_type in ['model', 'seed', 'snapshot'] %}
            {% do in_use.append((node.database ~ '.' ~ node.schema ~ '.' ~ node.alias) | lower) %}
        {% endfor %}
        {% for place in fromjson(row[0]) %}
            {% for name in place[2] if (place[0] ~ '.' ~ place[1] ~ '.' ~ name) | lower not in in_use %}
                {% set relation = adapter.get_relation(place[0], place[1], name) %}
                {% if relation is not none %}
                    {% do adapter.drop_relation(relation) %}
                    {% do log('forecast_eval: dropped ' ~ relation ~ ', which the settings no longer call for.', info=true) %}
                {% endif %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return('') }}
{% endmacro %}
