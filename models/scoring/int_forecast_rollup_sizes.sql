-- One row per roll-up, group and bucket of time that holds a scored row: how many rows make its sum complete.
-- Each series that is alive in the bucket owes one for every period of it that exists and that score_where admits.
{{ config(enabled=forecast_eval.uses('rollups')) }}

with buckets as (
    select distinct
        members.dataset_key,
        members.rollup_number,
        members.group_number,
        {{ forecast_eval.period_index('exam.period', 'members.bucket') }} as bucket_index
    from {{ forecast_eval.stored_exam() }} as exam
    inner join {{ ref('forecast_eval', 'stg_forecast_rollups') }} as members on exam.series_key = members.series_key
    where exam.actual is not null
),

-- A series that has yet to report is alive too.
lives as (
    select
        members.*,
        {{ forecast_eval.period_index('members.first_period', 'members.bucket') }} as first_bucket_index,
        {{ forecast_eval.period_index('coalesce(awaited.last_period, members.last_period)', 'members.bucket') }} as last_bucket_index
    from {{ ref('forecast_eval', 'stg_forecast_rollups') }} as members
    left join (
        select series_key, max(period) as last_period from {{ ref('forecast_eval', 'int_forecast_predictions') }}
            where status = 'pending' group by series_key
    ) as awaited on members.series_key = awaited.series_key
),

owed as (
    select
        buckets.*,
        lives.series_key,
        {{ forecast_eval.period_start('buckets.bucket_index', 'lives.bucket') }} as bucket_start,
        {{ forecast_eval.period_start('buckets.bucket_index + 1', 'lives.bucket') }} as bucket_end
    from buckets
    inner join lives
        on buckets.dataset_key = lives.dataset_key and buckets.rollup_number = lives.rollup_number
            and buckets.group_number = lives.group_number
    where buckets.bucket_index between lives.first_bucket_index and lives.last_bucket_index
),

periods as (
    select
        owed.dataset_key,
        owed.rollup_number,
        owed.group_number,
        owed.bucket_index,
        owed.series_key,
        indexes.i as period_index,
        {{ forecast_eval.period_start('indexes.i', 'settings.period') }} as period,
        cast(null as bigint) as horizon
    from owed
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on owed.dataset_key = settings.dataset_key
    {{ forecast_eval.join_integers(
        'indexes', forecast_eval.period_index('owed.bucket_start', 'settings.period'),
            forecast_eval.period_index('owed.bucket_end', 'settings.period') ~ ' - 1') }}
),

-- A condition on the horizon excuses no period: one month at lag 2 is not a quarter.
scoped as (
    {{ forecast_eval.with_scope('periods', unknown='true') }}
)

select
    scoped.dataset_key,
    scoped.rollup_number,
    scoped.group_number,
    scoped.bucket_index,
    count(*) as n_rows
from scoped
left join {{ ref('forecast_eval', 'int_forecast_clock_changes') }} as skipped
    on scoped.dataset_key = skipped.dataset_key and scoped.period_index = skipped.period_index and not skipped.is_repeated
where scoped.is_in_scope and skipped.dataset_key is null
group by scoped.dataset_key, scoped.rollup_number, scoped.group_number, scoped.bucket_index
