{#- A query that adds `is_in_scope` to the rows of `relation`, which has dataset_key, series_key, period and horizon.
    `unknown` is the answer where a dataset's score_where is NULL. With `has_keys`, the rows bring the key columns of
    series that the actuals lack. -#}
{% macro with_scope(relation, unknown='false', has_keys=false) -%}
    {%- set conditions = {} -%}
    {%- for name, given in forecast_eval.given_datasets('forecast').items() if given is mapping and given.get('score_where') is not none -%}
        {%- do conditions.update({forecast_eval.setting_key(name): render(given.score_where | string)}) -%}
    {%- endfor -%}
    {%- if not conditions -%}
    select *, true as is_in_scope from {{ relation }}
    {%- else -%}
    select
        *,
        case dataset_key
            {%- for key, condition in conditions.items() %}
            when {{ key }} then coalesce({{ forecast_eval.enclosed(condition) }}, {{ unknown }})
            {%- endfor %}
            else true
        end as is_in_scope
    from (
        select
            unscoped.*,
            {%- for name in forecast_eval.series_column_names() %}
            coalesce(series.{{ forecast_eval.output_name(name) }}, {{ forecast_eval.unsold_column(name, 'unscoped') if has_keys else 'null' }})
                as {{ forecast_eval.output_name(name) }},
            {%- endfor %}
            coalesce(series.series_id, {{ 'unscoped.unknown_series_id' if has_keys else 'null' }}) as series_id,
            series.demand_class
        from {{ relation }} as unscoped
        left join {{ ref('forecast_eval', 'int_forecast_series') }} as series on unscoped.series_key = series.series_key
    ) as with_series_columns
    {%- endif %}
{%- endmacro %}
