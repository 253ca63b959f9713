{#- The tables that outlive a run. They are only ever appended to, which every engine and file format allows.
    A column keeps its name, type and meaning for good. To add one, raise the version and store a new fixture beside
    those in integration_tests/fixtures/history/. -#}

{% macro history_format() %}{{ return(1) }}{% endmacro %}


{% macro has_any_dataset() %}{{ return(forecast_eval.has_forecasts() or forecast_eval.has_ltv_datasets()) }}{% endmacro %}


{#- A query for the rows of `relation` whose run this table does not hold yet. `columns` is name: type, and follows the
    columns that every stored table starts with. -#}
{% macro rows_to_append(relation, columns) -%}
{%- if not execute %}{{ return('') }}{% endif -%}
{%- set types, is_stored = forecast_eval.warehouse_types(), forecast_eval.open_history() -%}
select
    cast({{ forecast_eval.history_format() }} as integer) as format_version
    {%- for name, type in dict({'run_id': 'text', 'built_at': 'timestamp', 'dataset_type': 'text', 'dataset': 'text'}, **columns).items() %},
    cast({{ relation }}.{{ name }} as {{ types.get(type, type) }}) as {{ name }}
    {%- endfor %}
from {{ relation }}
{%- if is_stored %}
left join (select distinct run_id, dataset_type from {{ this }}) as recorded
    on {{ relation }}.run_id = recorded.run_id and {{ relation }}.dataset_type = recorded.dataset_type
where recorded.run_id is null
{%- endif %}
{%- endmacro %}


{#- Whether this table exists, having made sure that building it will lose nothing. A user's dbt_project.yml overrides
    even the config in our models. -#}
{% macro open_history() %}
    {% if not forecast_eval.is_building() %}
        {{ return(execute and flags.INTROSPECT is not false and is_incremental()) }}
    {% endif %}
    {% for key, is_wrong in [
        ('materialized', config.get('materialized') != 'incremental'),
        ('full_refresh', should_full_refresh()),
        ('unique_key', config.get('unique_key')),
        ('incremental_strategy', config.get('incremental_strategy') in ['insert_overwrite', 'microbatch']),
    ] if is_wrong %}
        {% do forecast_eval.refuse_setting('models', 'your dbt_project.yml sets `+' ~ key ~ '` for ' ~ model.name
            ~ ', which would erase past runs. Move it under the name of your own project.') %}
    {% endfor %}
    {% if not is_incremental() %}{{ return(false) }}{% endif %}
    {% for row in run_query('select max(format_version) from ' ~ this) if (row[0] or 0) > forecast_eval.history_format() %}
        {{ exceptions.raise_compiler_error('forecast_eval: ' ~ this ~ ' holds history in format ' ~ row[0] ~ ', and version '
            ~ forecast_eval.package_version() ~ ' of the package knows formats up to ' ~ forecast_eval.history_format()
            ~ '. It was left as it is. Upgrade the package.') }}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}
