-- One row per roll-up, series and bucket of time in which its group has a scored row: how many rows the series has there.
-- It has one for every period that exists and that score_where admits. It owes them from its first actual until it dies,
-- which is after its last that is not zero.
{{ config(enabled=forecast_eval.uses('rollups')) }}

{%- set members = ref('forecast_eval', 'int_forecast_rollup_members') %}

with buckets as (
    select distinct members.group_key, {{ forecast_eval.period_index('targets.period', 'members.bucket') }} as bucket_index
    from {{ ref('forecast_eval', 'int_forecast_predictions') }} as targets
    inner join {{ members }} as members on targets.series_key = members.series_key
    where targets.is_target and targets.status = 'scored'
),

-- A series that has yet to report is alive too.
reaches as (
    select series_key, period, value <> 0 as is_alive from {{ ref('forecast_eval', 'int_forecast_actuals') }}
    where series_key in (select series_key from {{ members }})
    union all
    select series_key, period, true from {{ ref('forecast_eval', 'int_forecast_predictions') }}
    where status = 'pending' and not is_target
        and series_key not in (select series_key from {{ ref('forecast_eval', 'int_forecast_series') }} where n_filled > 0)
    union all
    select series_key, period, false from {{ ref('forecast_eval', 'int_forecast_predictions') }}
    where status = 'scored' and is_target and actual = 0
),

lives as (
    select
        members.*,
        {{ forecast_eval.period_index('reach.first_period', 'members.bucket') }} as first_bucket_index,
        {{ forecast_eval.period_index('reach.last_alive_period', 'members.bucket') }} as last_alive_bucket_index,
        {{ forecast_eval.period_index('reach.last_period', 'members.bucket') }} as last_bucket_index
    from {{ members }} as members
    inner join (
        select series_key, min(period) as first_period, max(case when is_alive then period end) as last_alive_period,
            max(period) as last_period
        from reaches
        group by series_key
    ) as reach on members.series_key = reach.series_key
),

present as (
    select
        lives.dataset_key,
        lives.series_key,
        buckets.*,
        coalesce(buckets.bucket_index <= lives.last_alive_bucket_index, false) as is_owed,
        {{ forecast_eval.period_start('buckets.bucket_index', 'lives.bucket') }} as bucket_start,
        {{ forecast_eval.period_start('buckets.bucket_index + 1', 'lives.bucket') }} as bucket_end
    from buckets
    inner join lives on buckets.group_key = lives.group_key
    where buckets.bucket_index between lives.first_bucket_index and lives.last_bucket_index
),

periods as (
    select
        present.dataset_key,
        present.group_key,
        present.bucket_index,
        present.series_key,
        present.is_owed,
        indexes.i as period_index,
        {{ forecast_eval.period_start('indexes.i', 'settings.period') }} as period,
        cast(null as bigint) as horizon
    from present
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on present.dataset_key = settings.dataset_key
    {{ forecast_eval.join_integers(
        'indexes',
        forecast_eval.period_index('present.bucket_start', 'settings.period'),
        forecast_eval.period_index('present.bucket_end', 'settings.period') ~ ' - 1') }}
),

-- A condition on the horizon excuses no period: one month at lag 2 is not a quarter.
scoped as (
    {{ forecast_eval.with_scope('periods', unknown='true') }}
)

select
    scoped.group_key,
    scoped.bucket_index,
    scoped.series_key,
    scoped.is_owed,
    count(*) as n_rows
from scoped
left join {{ forecast_eval.optional_ref('int_forecast_clock_changes') }} as skipped
    on scoped.dataset_key = skipped.dataset_key and scoped.period_index = skipped.period_index and not skipped.is_repeated
where scoped.is_in_scope and skipped.dataset_key is null
group by scoped.group_key, scoped.bucket_index, scoped.series_key, scoped.is_owed
