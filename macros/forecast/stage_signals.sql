{#- The query of stg_forecast_signals. -#}
{% macro stage_signals() -%}
-- Built after {{ ref('forecast_eval', 'stg_forecast_settings') }}

{%- set staged = forecast_eval.signal_columns() %}
{%- for dataset in forecast_eval.forecast_datasets() if dataset.signals %}
{%- set signals = dataset.signals %}
{%- set wanted = dict(zip(staged, signals.columns.values()), period=signals.period, known_at=signals.known_at) %}
{%- for column in signals.series %}{% do wanted.update({('series', loop.index): column}) %}{% endfor %}
{%- set input = forecast_eval.open_input(signals, wanted) %}
{%- set columns = input.columns %}
{%- set key, numbers = [], [] %}
{%- for _ in signals.series %}{% do key.append(forecast_eval.read_key(columns[('series', loop.index)])) %}{% endfor %}
{%- for name in staged %}{% do numbers.append(columns.get(name)) %}{% endfor %}

select
    {{ dataset.key }} as dataset_key,
    {{ signals.key }} as input_key,
    {{ forecast_eval.joined_key(key) }} as series_id,
    {{ forecast_eval.read_time(columns.period, dataset.timezone, dataset) }} as period_at,
    {{ 'true' if signals.known_at else 'false' }} as is_dated,
    {{ forecast_eval.read_time(columns.known_at, dataset.timezone) if signals.known_at
        else forecast_eval.as_timestamp('null') }} as known_at,
    {%- for name in staged %}
    {{ forecast_eval.read_number(columns[name]) if name in columns else forecast_eval.as_double('null') }} as {{ name }},
    {%- endfor %}
    {{ forecast_eval.unreadable(numbers, [columns.period, columns.get('known_at')], dataset) }} as problem
{{ input.rows }}
{{ 'union all' if not loop.last }}
{%- endfor %}
{%- endmacro %}
