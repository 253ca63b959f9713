-- One row per series and period of the datasets in which a segment column changes over time, with each such column.
{{ config(enabled=forecast_eval.attribute_names() | length > 0) }}

{%- set names = forecast_eval.attribute_names() %}

with changing as (
    select * from (
        select
            dataset_key,
            {%- for name in names %}
            max(case when {{ forecast_eval.output_name('varies_' ~ name) }} then 1 else 0 end)
                over (partition by dataset_key) as varies_{{ loop.index }},
            {%- endfor %}
            series_key,
            series_id
        from {{ ref('forecast_eval', 'int_forecast_profile') }}
        where series_key is not null
    ) as flagged
    where {% for _ in names %}varies_{{ loop.index }} + {% endfor %}0 > 0
)

select
    changing.series_key,
    {%- for name in names %}
    {%- set column = 'actuals.' ~ forecast_eval.output_name(name) %}
    case
        when max(changing.varies_{{ loop.index }}) = 0 then null
        when min({{ column }}) <> max({{ column }}) or count({{ column }}) not in (0, count(*)) then '(mixed)'
        else min({{ column }})
    end as {{ forecast_eval.output_name(name) }},
    {%- endfor %}
    coalesce(min(observed.period_index), actuals.period_index) as period_index
from {{ ref('forecast_eval', 'stg_forecast_actuals') }} as actuals
inner join changing on actuals.dataset_key = changing.dataset_key and actuals.series_id = changing.series_id
left join {{ forecast_eval.optional_ref('int_forecast_observed_periods') }} as observed
    on changing.series_key = observed.series_key and actuals.period_index = observed.period_second
where actuals.period_index is not null and actuals.value is not null
group by changing.series_key, actuals.period_index
