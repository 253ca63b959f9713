{#- A query that adds `is_in_scope` to the rows of `relation`, which has dataset_key, series_key, period_index, period and
    horizon: whether score_where admits the row, and no event excludes it.
   
    `unknown` is the answer where a dataset's score_where is NULL. With `has_keys`, the rows bring the key columns of
    series that the actuals lack. -#}
{% macro with_scope(relation, unknown='false', has_keys=false) -%}
    {%- set conditions = {} -%}
    {%- for name, given in forecast_eval.given_datasets('forecast').items() if given is mapping and given.get('score_where') is not none -%}
        {%- do conditions.update({forecast_eval.setting_key(name): render(given.score_where | string)}) -%}
    {%- endfor -%}
    {%- if forecast_eval.uses('events') -%}
        {%- set relation = '(select given.*, left_out.series_key is null as is_usual from ' ~ relation ~ ' as given '
            ~ forecast_eval.join_excluded('given') ~ ')' -%}
    {%- endif -%}
    {%- set is_usual, attributes = 'is_usual' if forecast_eval.uses('events') else 'true', forecast_eval.attribute_names() -%}
    {%- if not conditions -%}
    select *, {{ is_usual }} as is_in_scope from {{ relation }} as unscoped
    {%- else -%}
    select
        *,
        {{ is_usual }} and case dataset_key
            {%- for key, condition in conditions.items() %}
            when {{ key }} then coalesce({{ forecast_eval.enclosed(condition) }}, {{ unknown }})
            {%- endfor %}
            else true
        end as is_in_scope
    from (
        select
            unscoped.*,
            {%- for name in forecast_eval.series_column_names() %}
            {%- set column = forecast_eval.output_name(name) %}
            {%- if name in attributes %}
            case when changing.{{ forecast_eval.output_name('varies_' ~ name) }} = 1 then by_period.{{ column }} else
            {%- endif %}
            coalesce(series.{{ column }}, {{ forecast_eval.unsold_column(name, 'unscoped') if has_keys else 'null' }})
            {{- ' end' if name in attributes }} as {{ column }},
            {%- endfor %}
            coalesce(series.series_id, {{ 'unscoped.unknown_series_id' if has_keys else 'null' }}) as series_id,
            series.demand_class
        from {{ relation }} as unscoped
        left join {{ ref('forecast_eval', 'int_forecast_series') }} as series on unscoped.series_key = series.series_key
        {%- if attributes %}
        left join (
            select dataset_key
                {%- for name in attributes %},
                max(case when {{ forecast_eval.output_name('varies_' ~ name) }} then 1 else 0 end) as {{ forecast_eval.output_name('varies_' ~ name) }}
                {%- endfor %}
            from {{ ref('forecast_eval', 'int_forecast_profile') }}
            group by dataset_key
        ) as changing on unscoped.dataset_key = changing.dataset_key
        left join {{ ref('forecast_eval', 'int_forecast_period_columns') }} as by_period
            on unscoped.series_key = by_period.series_key and unscoped.period_index = by_period.period_index
        {%- endif %}
    ) as with_series_columns
    {%- endif %}
{%- endmacro %}
