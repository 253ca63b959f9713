{#- A query that adds `is_in_scope` to the rows of `relation`, which has dataset_key, series_key, period and horizon.
    `unknown` is the answer where a dataset's score_where is NULL. -#}
{% macro with_scope(relation, unknown='false') -%}
    {%- set conditions = {} -%}
    {%- for dataset in forecast_eval.given_forecasts() -%}
        {%- do conditions.update({loop.index: render(dataset.score_where | string)}) if dataset.get('score_where') is not none -%}
    {%- endfor -%}
    select
        unscoped.*,
    {%- if conditions %}
        case unscoped.dataset_key
            {%- for key, condition in conditions.items() %}
            when {{ key }} then coalesce({{ forecast_eval.enclosed(condition) }}, {{ unknown }})
            {%- endfor %}
            else true
        end as is_in_scope
    from {{ relation }} as unscoped
    left join (
        select
            spans.series_key,
            {%- for name in forecast_eval.series_column_names() %}
            series.{{ forecast_eval.output_name(name) }},
            {%- endfor %}
            series.series_id,
            series.demand_class
        from {{ ref('forecast_eval', 'forecast_series') }} as series
        inner join {{ ref('forecast_eval', 'int_forecast_spans') }} as spans on series.dataset = spans.dataset and series.series_id = spans.series_id
    ) as series_columns on unscoped.series_key = series_columns.series_key
    {%- else %}
        true as is_in_scope
    from {{ relation }} as unscoped
    {%- endif %}
{%- endmacro %}
