{#- A query that repeats each row of `rows`, which has series_key and horizon, once for each slice that the dataset's
    gates on `measures` ask for, and adds `slice` and `slice_value`. Rows of other datasets are dropped. -#}
{% macro in_gate_slices(rows, measures) -%}
select
    sliced.*,
    wanted.slice,
    case wanted.slice
        when '' then ''
        when 'horizon' then {{ forecast_eval.as_text('sliced.horizon') }}
        when 'series' then series.series_id
        {%- if forecast_eval.uses('segments') %}
        else segments.segment_value
        {%- endif %}
    end as slice_value
from {{ rows }} as sliced
inner join {{ ref('forecast_eval', 'int_forecast_scored_series') }} as series on sliced.series_key = series.series_key
inner join (
    select distinct dataset_key, slice from {{ ref('forecast_eval', 'int_forecast_gates') }} where measure in ('{{ measures | join("', '") }}')
) as wanted on series.dataset_key = wanted.dataset_key
{%- if forecast_eval.uses('segments') %}
left join {{ ref('forecast_eval', 'int_forecast_segments') }} as segments on sliced.series_key = segments.series_key and wanted.slice = segments.segment
{%- endif %}
{%- endmacro %}
