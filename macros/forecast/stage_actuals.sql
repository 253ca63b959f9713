{#- The query of stg_forecast_actuals. -#}
{% macro stage_actuals() -%}
-- Built after {{ ref('forecast_eval', 'stg_forecast_settings') }}

{%- set series_columns = forecast_eval.series_column_names() %}
{%- for dataset in forecast_eval.forecast_datasets() %}
{%- set actuals = dataset.actuals %}
{%- set wanted = {'period': actuals.period, 'value': actuals.value, 'known_at': actuals.known_at, 'weight': actuals.weight,
    'until_at': actuals.until} %}
{%- set input = forecast_eval.open_input(actuals, dict(wanted, **dict(dataset.series, **dataset.attributes)),
    optional=['abc_class'] if 'abc_class' in dataset.attributes else []) %}
{%- set columns = input.columns %}
{%- set moment = forecast_eval.day_start('period_at') if dataset.is_observed and actuals.aggregate else 'period_at' %}
{%- set key = [] %}
{%- for name in dataset.series %}{% do key.append('typed.' ~ forecast_eval.output_name(name)) %}{% endfor %}

select
    {{ dataset.key }} as dataset_key,
    {{ forecast_eval.joined_key(key) }} as series_id,
    {{ forecast_eval.period_index(moment, 'settings.period' if dataset.fiscal else dataset.calendar) }} as period_index,
    typed.period_at >= {{ forecast_eval.literal(dataset.complete_until, 'timestamp') }} as is_ahead,
    typed.*
from (
    select
        {%- for name in series_columns %}
        {{ forecast_eval.read_key(columns[name]) if name in columns
            else forecast_eval.as_text('null') }} as {{ forecast_eval.output_name(name) }},
        {%- endfor %}
        {{ forecast_eval.read_time(columns.period, dataset.timezone, dataset) }} as period_at,
        {{ forecast_eval.has_zone(columns.period) }} as has_zone,
        {{ forecast_eval.read_time(columns.until_at, dataset.timezone) if actuals.until else forecast_eval.as_timestamp('null') }}
            as until_at,
        {{ forecast_eval.read_number(columns.value) }} as value,
        {{ forecast_eval.read_time(columns.known_at, dataset.timezone) if actuals.known_at
            else forecast_eval.as_timestamp('null') }} as known_at,
        {{ forecast_eval.read_number(columns.weight) if actuals.weight else forecast_eval.as_double('null') }} as weight,
        {{ forecast_eval.unreadable(
            [columns.value, columns.get('weight')], [columns.period, columns.get('known_at'), columns.get('until_at')], dataset) }}
                as problem
    {{ input.rows }}
) as typed
{%- if dataset.fiscal %}
inner join {{ ref('forecast_eval', 'stg_forecast_settings') }} as settings on settings.dataset_key = {{ dataset.key }}
{%- endif %}
{{ 'union all' if not loop.last }}
{%- endfor %}
{%- endmacro %}
