-- In every score table each metric is finite, within its range, and NULL exactly where its denominator is zero.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set registry = forecast_eval.score_registry() %}
{%- set denominators = registry.metrics.values() | map(attribute='per') | unique | list %}
{%- set tables = forecast_eval.tables_to_test(forecast_eval.score_tables() + ['forecast_leaderboard']) %}
{%- if not tables %}
{{ forecast_eval.no_failures() }}
{%- else %}

with scores as (
    {%- for table in tables %}
    {%- set has_sums = table != 'forecast_leaderboard' %}
    select
        '{{ table }}' as table_name,
        dataset,
        model,
        {{ "averaging = 'pooled'" if table == 'forecast_scores' else has_sums | lower }} as has_sums,
        {{ registry.metrics | join(', ') }}
        {%- for name in denominators %},
        {{ name if has_sums else '0 as ' ~ name }}
        {%- endfor %}
    from {{ ref('forecast_eval', table) }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

judged as (
    select
        table_name,
        dataset,
        model,
        case
            {%- for name, metric in registry.metrics.items() %}
            when {{ forecast_eval.is_out_of_range(name, metric) }} then '{{ name }} is out of range or not finite'
            when has_sums and coalesce(({{ name }} is null) <> ({{ metric.per }} = 0), true)
                then '{{ name }} must be NULL exactly where {{ metric.per }} is zero'
            {%- endfor %}
        end as fault
    from scores
)

select * from judged
where fault is not null
{%- endif %}
