{#- A query that repeats each row of `rows` once for each slice that the dataset's gates on `measures` ask for, and adds
    `slice` and `slice_value`. Rows of other datasets are dropped. `rows` has series_key and horizon, and with
    `has_periods` also period and period_index, which a segment may change with. -#}
{% macro in_gate_slices(rows, measures, has_periods=true) -%}
{%- set has_segments = has_periods and forecast_eval.uses('segments', 'events') -%}
select
    sliced.*,
    wanted.slice,
    case wanted.slice
        when '' then ''
        when 'horizon' then {{ forecast_eval.as_text('sliced.horizon') }}
        when 'series' then series.series_id
        {%- if has_segments %}
        else coalesce(segments.segment_value, {{ forecast_eval.calendar_segment('wanted.slice', 'sliced.period') }}, {{ forecast_eval.period_value('wanted.slice') }})
        {%- endif %}
    end as slice_value
from {{ rows }} as sliced
inner join {{ ref('forecast_eval', 'int_forecast_scored_series') }} as series on sliced.series_key = series.series_key
inner join (
    select distinct dataset_key, slice from {{ ref('forecast_eval', 'int_forecast_gates') }} where measure in ('{{ measures | join("', '") }}')
) as wanted on series.dataset_key = wanted.dataset_key
{%- if has_segments %}
left join {{ ref('forecast_eval', 'int_forecast_segments') }} as segments on sliced.series_key = segments.series_key and wanted.slice = segments.segment
{{ forecast_eval.join_period_values('sliced', 'wanted.slice') }}
{%- endif %}
{%- endmacro %}


{#- Whether a `beats` gate is judged per segment, which the stored sums of pairs cannot tell apart. -#}
{% macro compares_per_segment() %}
    {% for dataset in forecast_eval.given_forecasts() %}
        {% for gate in forecast_eval.as_list(dataset.get('gates')) if gate is mapping and gate.get('beats') and gate.get('per') %}
            {% if forecast_eval.as_word(gate.per) not in ('series', 'horizon') %}{{ return(true) }}{% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{#- Whether a gate asks for coverage per slice. Overall, the leaderboard has it. -#}
{% macro covers_per_slice() %}
    {% for dataset in forecast_eval.given_forecasts() %}
        {% for gate in forecast_eval.as_list(dataset.get('gates')) if gate is mapping and gate.get('per') %}
            {% if forecast_eval.as_word(gate.get('metric')) == 'coverage' %}{{ return(true) }}{% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}
