{#- A run begins when the settings table of its side is built, and is named there. So `dbt retry` carries on the same
    run, and a build of one side alone is no run of the other. -#}

{% macro run_columns() %}
    {{ return({'run_id': 'text', 'built_at': 'timestamp', 'package_version': 'text', 'fingerprint': 'text', 'dataset_fingerprint': 'text'}) }}
{% endmacro %}


{#- Dataset name: its values of run_columns(). -#}
{% macro run_values(side) %}
    {% set values = {} %}
    {% set shared = {'run_id': invocation_id, 'built_at': forecast_eval.local_now('UTC'), 'package_version': forecast_eval.package_version(),
        'fingerprint': forecast_eval.settings_fingerprint(side)} %}
    {% for name, given in forecast_eval.given_datasets(side).items() %}
        {% do values.update({name | string: dict(shared, dataset_fingerprint=local_md5(tojson(forecast_eval.json_ready(given), sort_keys=true)))}) %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}


{#- A query: one row per dataset, with the newest run of its side. -#}
{% macro begun_runs() -%}
{%- for side in ['forecast', 'ltv'] if forecast_eval.given_datasets(side) %}
    select distinct '{{ side }}' as dataset_type, dataset, {{ forecast_eval.run_columns() | join(', ') }}
    from {{ ref('forecast_eval', 'stg_' ~ side ~ '_settings') }}
    {{ 'union all' if not loop.last }}
{%- endfor %}
{%- endmacro %}


{#- The same, of the runs that got past their checks. After one that did not, the marts are those of an earlier run, and
    must not be stored under its name. -#}
{% macro checked_runs() -%}
{%- for side, checked in [('forecast', 'int_forecast_models'), ('ltv', 'int_ltv_days')] if forecast_eval.given_datasets(side) %}
    select distinct '{{ side }}' as dataset_type, settings.dataset, settings.run_id, settings.built_at
    from {{ ref('forecast_eval', 'stg_' ~ side ~ '_settings') }} as settings
    cross join (select max(run_id) as run_id from {{ ref('forecast_eval', checked) }}) as checked
    where settings.run_id = coalesce(checked.run_id, settings.run_id)
    {{ 'union all' if not loop.last }}
{%- endfor %}
{%- endmacro %}
