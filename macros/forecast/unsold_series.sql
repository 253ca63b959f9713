{#- Under `missing: zero`, a series that only predictions name has sold nothing. Its key columns come from them. -#}

{% macro unsold_key_columns() %}
    {% set counts, names = [0], [] %}
    {% for name, given in forecast_eval.given_datasets('forecast').items() if name in forecast_eval.datasets_of('zeros') %}
        {% do counts.append(forecast_eval.series_settings('forecast_datasets.' ~ name, given).series | length) %}
    {% endfor %}
    {% for _ in range(counts | max) %}{% do names.append('key_part_' ~ loop.index) %}{% endfor %}
    {{ return(names) }}
{% endmacro %}


{#- The user's column `name`, from the key parts of `rows`. -#}
{% macro unsold_column(name, rows) %}
    {% set cases = [] %}
    {% for dataset, given in forecast_eval.given_datasets('forecast').items() if dataset in forecast_eval.datasets_of('zeros') %}
        {% set keys = forecast_eval.series_settings('forecast_datasets.' ~ dataset, given).series | list %}
        {% do cases.append('when ' ~ forecast_eval.setting_key(dataset) ~ ' then ' ~ rows ~ '.key_part_' ~ (keys.index(name) + 1)) if name in keys %}
    {% endfor %}
    {{ return('case ' ~ rows ~ '.dataset_key ' ~ cases | join(' ') ~ ' end' if cases else forecast_eval.as_text('null')) }}
{% endmacro %}


{#- A query for those series in a profile of predictions: dataset_key, series_key, series_id and the user's columns. -#}
{% macro unsold_series(profile) -%}
select
    dataset_key,
    series_key,
    {%- for name in forecast_eval.series_column_names() %}
    max({{ forecast_eval.unsold_column(name, 'profile') }}) as {{ forecast_eval.output_name(name) }},
    {%- endfor %}
    max(unknown_series_id) as series_id
from {{ profile }} as profile
where unknown_series_id is not null and dataset_key in ({{ forecast_eval.dataset_keys('zeros') }}) and n_scored + n_pending > 0
group by dataset_key, series_key
{%- endmacro %}
