{#- dbt runs a test when any one of the tables that it reads is selected. These are those of `names` that it may read:
    the ones that this build made, or under `dbt test` and `dbt retry` the ones that exist. The retry of a build calls
    itself `build` and selects nothing. -#}
{% macro tables_to_test(names) %}
    {% set tables = [] %}
    {% set is_first_try = flags.WHICH == 'build' and selected_resources %}
    {% for name in names %}
        {% set relation = ref('forecast_eval', name) %}
        {% if not execute or flags.WHICH not in ('build', 'test', 'retry')
            or ('model.forecast_eval.' ~ name in selected_resources if is_first_try else load_relation(relation) is not none) %}
            {% do tables.append(name) %}
        {% endif %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{#- A test's query where none of its tables can be read. -#}
{% macro no_failures() %}{{ return(forecast_eval.literal_rows({'dataset': 'text'}, [])) }}{% endmacro %}


{#- A test's query, which selects a dataset and a sentence. dbt prints only how many rows it returns, so the first are logged. -#}
{% macro logged(query) %}
    {% if execute and flags.WHICH in ('build', 'test', 'retry') %}
        {% for row in run_query('select * from (\n' ~ query ~ '\n) as warnings order by 1, 2 limit 20') %}
            {% do log('forecast_eval (warn): ' ~ row[0] ~ ': ' ~ row[1], info=true) %}
        {% endfor %}
    {% endif %}
    {{ return(query) }}
{% endmacro %}
