{#- `dbt retry` starts at the check that failed. The staging models before it may hold the input as it was then: its rows
    where they are tables, and its columns and their types where they are views. Postgres drops such a view with its
    input. This brings those of `names` up to date that the run has not selected. -#}
{% macro restage(names) %}
    {% for name in names if not execute
        or forecast_eval.is_building() and not flags.EMPTY and 'model.forecast_eval.' ~ name not in selected_resources %}
        {% do forecast_eval.stop_on_changed_settings('forecast') %}
        {% set relation, backtested = ref('forecast_eval', name), 'backtested' in name %}
        {% set query = forecast_eval.stage_actuals() if name.endswith('actuals')
            else forecast_eval.stage_signals() if name.endswith('signals')
            else forecast_eval.stage_predictions(backtested) if name.startswith('stg_')
            else forecast_eval.place_predictions(ref('forecast_eval', 'stg_forecast_' ~ ('backtested_' if backtested else '') ~ 'predictions'), backtested) %}
        {#- Under --defer it may belong to another environment. -#}
        {% if execute and [relation.database, relation.schema] == [this.database, this.schema] %}
            {% set built = load_relation(relation) %}
            {% if built is none or built.is_view %}
                {% do run_query('create or replace view ' ~ relation ~ ' as\n' ~ query) %}
            {% else %}
                {% do run_query('truncate table ' ~ relation) %}
                {% do run_query('insert into ' ~ relation ~ '\n' ~ query) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {{ return('') }}
{% endmacro %}


{#- The staged predictions of the datasets with or without a backtest, and their placed ones. -#}
{% macro restage_predictions(backtested) %}
    {% set infix = 'backtested_' if backtested else '' %}
    {% if not forecast_eval.has_dataset(infix ~ 'predictions' if backtested else 'other_predictions') %}{{ return('') }}{% endif %}
    {{ return(forecast_eval.restage(['stg_forecast_' ~ infix ~ 'predictions', 'int_forecast_' ~ infix ~ 'placed_predictions'])) }}
{% endmacro %}
