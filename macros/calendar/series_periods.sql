{#- The timestamp of any period index of a series. `spans` is a row of int_forecast_spans and `observed` a left-joined
    row of int_forecast_observed_periods. Beyond its own dates, an observed series runs on at its usual spacing, and
    one of weekdays skips the weekends. -#}
{% macro series_period(index, spans, observed) -%}
    {%- set from_edge = '{1}.{2}_observed_second + (({0}) - {3}) * {1}.spacing_seconds' -%}
    {%- set working_days = forecast_eval.weekday(forecast_eval.from_seconds(spans ~ '.last_observed_second'))
        ~ ' + ' ~ index ~ ' - ' ~ spans ~ '.last_observed_index' -%}
    {%- set weekends = 'case when ' ~ spans ~ '.skips_weekends then 172800 * ' ~ forecast_eval.floor_divide(working_days, 5)
        ~ ' else 0 end' -%}
    case
        when not {{ spans }}.is_observed then {{ forecast_eval.period_start(index, spans ~ '.period') }}
        when {{ observed }}.period is not null then {{ observed }}.period
        when {{ index }} < 1 then {{ forecast_eval.from_seconds(from_edge.format(index, spans, 'first', 1)) }}
        else {{ forecast_eval.from_seconds(from_edge.format(index, spans, 'last', spans ~ '.last_observed_index') ~ ' + ' ~ weekends) }}
    end
{%- endmacro %}


{#- A query giving, for each distinct (series_key, moment) of `probes`, the greatest period_index among the `events`
    (series_key, moment, period_index) of that series at or before it. -#}
{% macro latest_index_at(probes, events) -%}
    select
        series_key,
        moment,
        period_index
    from (
        select
            series_key,
            moment,
            is_probe,
            max(period_index) over (
                partition by series_key order by moment, is_probe rows between unbounded preceding and current row
            ) as period_index
        from (
            select series_key, moment, 0 as is_probe, period_index from {{ events }}
            union all
            select distinct series_key, moment, 1 as is_probe, cast(null as bigint) as period_index from {{ probes }}
        ) as timeline
    ) as running
    where is_probe = 1
{%- endmacro %}


{#- A query giving, for each (series_key, moment) of `probes` in observed series: `period_index`, that of the date it
    names, or NULL if none is near enough; and `reached_index`, that of the last date it names or follows. -#}
{% macro match_observed(probes) -%}
    {%- set periods = ref('forecast_eval', 'int_forecast_observed_periods') -%}
    {%- set distance = '(' ~ forecast_eval.to_seconds('found.moment') ~ ' - periods.period_second)' -%}
    {%- set steps = forecast_eval.floor_divide(distance ~ ' + periods.spacing_seconds / 2.0', 'periods.spacing_seconds') -%}
    {%- set weekend_days = 'case when periods.skips_weekends then 2 * '
        ~ forecast_eval.floor_divide(forecast_eval.weekday('periods.period') ~ ' + ' ~ steps, 7) ~ ' else 0 end' -%}
    select
        found.series_key,
        found.moment,
        case
            when abs({{ distance }}) <= periods.match_seconds then periods.period_index
            when periods.is_last then periods.period_index + greatest({{ steps }} - {{ weekend_days }}, 1)
        end as period_index,
        coalesce(periods.period_index, 0) as reached_index
    from (
        {{ forecast_eval.latest_index_at(probes, '(select series_key, matches_from as moment, period_index from ' ~ periods
            ~ ') as openings') }}
    ) as found
    left join {{ periods }} as periods
        on found.series_key = periods.series_key and found.period_index = periods.period_index
{%- endmacro %}
