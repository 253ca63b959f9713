{#- A query with one row per dataset_key and `key`: the grain, alignment and extent of a date column. `dates` has those
    keys, minute_number, n_rows and n_with_zone, once for each minute that any row is dated in.
      least_gap, usual_gap   seconds from one date to the next
      is_even                nearly all gaps are the least one, so the rows lie on a grid
      n_quarter_edges        dates that begin or end a calendar quarter; likewise years
      stray_at               one of a few dates that lie far outside all the others -#}
{% macro date_shapes(dates, key='dataset_key') -%}
{%- set keys = ['dataset_key', key] | unique | join(', ') -%}
{%- set own = 'over (partition by ' ~ key ~ ')' -%}
{%- set in_order = 'over (partition by ' ~ key ~ ' order by minute_number' -%}
with spaced as (
    select
        {{ keys }},
        n_with_zone,
        minute_number * 60 as date_second,
        {{ forecast_eval.from_seconds('minute_number * 60') }} as dated_at,
        {{ forecast_eval.from_seconds('minute_number * 60 + 86400') }} as day_after,
        minute_number - 1440 * {{ forecast_eval.floor_divide('minute_number', 1440) }} as minute_of_day,
        60 * (minute_number - lag(minute_number) {{ in_order }})) as gap,
        row_number() {{ in_order }}) - 1 as n_dates_before,
        count(*) {{ own }} as n_dates,
        sum(n_rows) {{ in_order }} rows between unbounded preceding and 1 preceding) as n_rows_before,
        sum(n_rows) {{ own }} as n_rows,
        60 * (max(minute_number) {{ own }} - min(minute_number) {{ own }}) as span
    from {{ dates }}
),

compared as (
    select
        *,
        case
            when extract(day from dated_at) = 1 then extract(month from dated_at)
            when extract(day from day_after) = 1 then extract(month from day_after)
        end as edge_month,
        min(gap) {{ own }} as least_gap,
        max(case when least(n_dates_before, n_dates - n_dates_before) > 3 then gap end) {{ own }} as widest_inner_gap
    from spaced
)

select
    {{ keys }},
    count(*) as n_dates,
    min(dated_at) as first_at,
    max(dated_at) as last_at,
    min(gap) as least_gap,
    coalesce(5 * count(case when gap <= 1.15 * least_gap then 1 end) >= 3.75 * nullif(count(gap), 0), false) as is_even,
    count(case when extract(day from dated_at) = 1 then 1 end) as n_month_starts,
    count(edge_month) as n_month_edges,
    count(case when edge_month in (1, 4, 7, 10) then 1 end) as n_quarter_edges,
    count(case when edge_month = 1 then 1 end) as n_year_edges,
    count(case when extract(day from dated_at) <= 7 then 1 end) as n_early_in_month,
    count(case when extract(day from dated_at) >= 24 then 1 end) as n_late_in_month,
    min({{ forecast_eval.weekday('dated_at') }}) as first_weekday,
    max({{ forecast_eval.weekday('dated_at') }}) as last_weekday,
    count(distinct minute_of_day) as n_times_of_day,
    max(minute_of_day) as latest_minute,
    min(minute_of_day) as earliest_minute,
    sum(n_with_zone) > 0 as has_zone,
    {#- An old year is mistyped by 300 days at least. A newer date may follow a closure, which rarely lasts 60. #}
    min(case
        when gap <= 5 * coalesce(widest_inner_gap, least_gap) then null
        when n_dates_before <= least(3, n_dates / 5.0) and gap > 300 * 86400 and (n_rows_before <= 3 or gap > 0.75 * span)
            then {{ forecast_eval.from_seconds('date_second - gap') }}
        when n_dates - n_dates_before <= least(3, n_dates / 5.0) and gap > 60 * 86400 and (n_rows - n_rows_before <= 3 or gap > 0.75 * span)
            then dated_at
    end) as stray_at
from compared
group by {{ keys }}
{%- endmacro %}


{#- The profile's rows that date_shapes() reads: the actuals' dates, as far as they may be scored. -#}
{% macro actual_dates(profile) -%}
select profile.dataset_key, profile.minute_number, profile.n_rows, profile.n_with_zone, profile.last_value_at
from {{ profile }} as profile
inner join {{ ref('forecast_eval', 'stg_forecast_settings') }} as settings on profile.dataset_key = settings.dataset_key
where profile.minute_number is not null and profile.first_at < settings.complete_until
{%- endmacro %}


{#- About how many seconds a period of the row `settings` lasts. -#}
{% macro period_length() %}{{ return('(settings.period_seconds + settings.period_months * 2629800)') }}{% endmacro %}
