-- One row per series, and one per minute that any row is dated in: all that the checks need, from one pass over the actuals.
-- The checks run here, so that `dbt retry` reads a mended input again.
{{ config(enabled=forecast_eval.has_forecasts(), post_hook=
    '{{ forecast_eval.stop_on_forecast_problems(forecast_eval.actuals_problems(this), forecast_eval.staged_problems(this)) }}') }}
{{ forecast_eval.restage(['stg_forecast_actuals'] + forecast_eval.staged_beside_actuals()) }}

{%- set columns = [] %}
{%- for name in forecast_eval.series_column_names() %}{% do columns.append(forecast_eval.output_name(name)) %}{% endfor %}
{%- set attributes = forecast_eval.attribute_names() %}
{%- set described = (['series_id'] + columns) | join(', ') %}

with actuals as (
    select
        *,
        {{ forecast_eval.floor_divide('period_index', 32) }} as block_number,
        {{ forecast_eval.floor_divide(forecast_eval.to_seconds('period_at'), 60) }} as minute_number
    from {{ ref('forecast_eval', 'stg_forecast_actuals') }}
),

-- Repeated periods are sought within blocks of 32, which is far cheaper than grouping by every period.
blocks as (
    select
        dataset_key,
        {{ described }},
        minute_number,
        count(*) as n_input_rows,
        count(period_index) as n_rows,
        {%- if attributes %}
        count(case when period_index is not null then value end) as n_values,
        {%- endif %}
        {{ forecast_eval.count_distinct_in_block('period_index') }} as n_periods,
        min(period_at) as first_at,
        max(period_at) as last_at,
        max(case when value is not null and not is_ahead then period_at end) as last_value_at,
        {%- if forecast_eval.uses('weight') %}
        min(weight) as least_weight,
        {%- endif %}
        {%- if forecast_eval.uses('until') %}
        max(until_at) as until_at,
        {%- endif %}
        count(case when has_zone then 1 end) as n_with_zone,
        min(problem) as problem
    from actuals
    group by grouping sets ((dataset_key, {{ described }}, block_number), (dataset_key, minute_number))  -- noqa: PRS
)

select
    dataset_key,
    {{ forecast_eval.name_key('dataset_key', 'series_id') }} as series_key,
    series_id,
    minute_number,
    {%- for name in forecast_eval.series_column_names() %}
    {%- set column = '(case when n_values > 0 then ' ~ forecast_eval.output_name(name) ~ ' end)' %}
    {%- if name in attributes %}
    case when min{{ column }} <> max{{ column }} then null else coalesce(max{{ column }}, max({{ forecast_eval.output_name(name) }})) end
        as {{ forecast_eval.output_name(name) }},
    coalesce(min{{ column }} <> max{{ column }} or nullif(count{{ column }}, 0) < count(nullif(n_values, 0)), false)
        and series_id is not null
        as {{ forecast_eval.output_name('varies_' ~ name) }},
    {%- else %}
    max({{ forecast_eval.output_name(name) }}) as {{ forecast_eval.output_name(name) }},
    {%- endif %}
    {%- endfor %}
    sum(n_input_rows) as n_input_rows,
    sum(n_rows) as n_rows,
    sum(n_rows) > sum(n_periods)
    {%- for name in attributes %}
    or count({{ forecast_eval.output_name(name) }}) not in (0, count(*))
        or coalesce(min({{ forecast_eval.output_name(name) }}) <> max({{ forecast_eval.output_name(name) }}), false)
    {%- endfor %} as may_repeat,
    min(first_at) as first_at,
    max(last_at) as last_at,
    max(last_value_at) as last_value_at,
    {{ 'max(until_at)' if forecast_eval.uses('until') else forecast_eval.as_timestamp('null') }} as until_at,
    sum(n_with_zone) as n_with_zone,
    case
        when min(problem) is not null then 'actuals: ' || min(problem)
        {%- if forecast_eval.uses('weight') %}
        when min(least_weight) < 0
            then {{ forecast_eval.sentence('series `{}` has a negative weight. Check actuals.weight.', ['series_id']) }}
        {%- endif %}
        {%- for dataset, given in forecast_eval.given_datasets('forecast').items() if given is mapping and given.get('rollups') %}
        {%- for name in forecast_eval.series_settings('forecast_datasets.' ~ dataset, given).grouped if name in attributes %}
        {%- set dated = '(case when n_rows > 0 then ' ~ forecast_eval.output_name(name) ~ ' end)' %}
        when dataset_key = {{ forecast_eval.setting_key(dataset) }} and min{{ dated }} <> max{{ dated }} then {{ forecast_eval.sentence(
            'series `{}` has both `{}` and `{}` in ' ~ name
                ~ '. A roll-up groups whole series: add the column to series, or give each series one value.',
            ['series_id', 'min' ~ dated, 'max' ~ dated]) }}
        {%- endfor %}
        {%- endfor %}
    end as problem
from blocks
group by dataset_key, series_id, minute_number
