{#- The second so many `steps` from that of an observed date, at the spacing in the row `series`. A month's end stays one. -#}
{% macro observed_second(second, steps, series) -%}
    {%- set months = '(' ~ steps ~ ') * ' ~ series ~ '.spacing_months' -%}
    {%- set day_after = forecast_eval.from_seconds(second ~ ' + 86400') -%}
    case
        when {{ series }}.spacing_months = 0 then {{ second }} + ({{ steps }}) * {{ series }}.spacing_seconds
        when extract(day from {{ day_after }}) = 1 then {{ forecast_eval.to_seconds(forecast_eval.months_after(day_after, months)) }} - 86400
        else {{ forecast_eval.to_seconds(forecast_eval.months_after(forecast_eval.from_seconds(second), months)) }}
    end
{%- endmacro %}


{#- The timestamp of any period index of a series. `series` is a row of int_forecast_series and `observed` a row that
    join_observed() gave. Beyond its own dates, an observed series runs on at its usual spacing, and one of weekdays skips
    the weekends. -#}
{% macro series_period(index, series, observed, calendar=none) -%}
    {%- set regular = forecast_eval.period_start(index, (calendar or series) ~ '.period') -%}
    {%- if not forecast_eval.has_dataset('observed') %}{{ return(regular) }}{% endif -%}
    {%- set steps = index ~ ' - ' ~ series ~ '.last_observed_index' -%}
    {%- set working_days = forecast_eval.weekday(forecast_eval.from_seconds(series ~ '.last_observed_second')) ~ ' + ' ~ steps -%}
    {%- set weekends = 'case when ' ~ series ~ '.skips_weekends then 172800 * ' ~ forecast_eval.floor_divide(working_days, 5) ~ ' else 0 end' -%}
    case
        when not {{ calendar or series }}.is_observed then {{ regular }}
        when {{ observed }}.period is not null then {{ observed }}.period
        when {{ index }} < 1 then {{ forecast_eval.from_seconds(forecast_eval.observed_second(series ~ '.first_observed_second', index ~ ' - 1', series)) }}
        else {{ forecast_eval.from_seconds(forecast_eval.observed_second(series ~ '.last_observed_second', steps, series) ~ ' + ' ~ weekends) }}
    end
{%- endmacro %}


{#- The join that series_period() needs, if any dataset is observed. -#}
{% macro join_observed(alias, series_key, index) -%}
    {%- if forecast_eval.has_dataset('observed') -%}
    left join {{ ref('forecast_eval', 'int_forecast_observed_periods') }} as {{ alias }}
        on {{ series_key }} = {{ alias }}.series_key and {{ index }} = {{ alias }}.period_index
    {%- endif -%}
{%- endmacro %}


{#- The last period that begins on or before a date, on the calendar of the row `settings`. -#}
{% macro last_index_of(date) %}
    {{ return(forecast_eval.period_index(forecast_eval.from_seconds(forecast_eval.to_seconds(forecast_eval.day_start(date, 1)) ~ ' - 1'), 'settings.period')) }}
{% endmacro %}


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
