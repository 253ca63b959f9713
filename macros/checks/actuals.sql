{#- Problems that show in the profile of the actuals, the first of each dataset. -#}
{% macro actuals_problems(profile) -%}
{%- set settings, staged = ref('forecast_eval', 'stg_forecast_settings'), ref('forecast_eval', 'stg_forecast_actuals') -%}
{%- if not execute %}{{ return('') }}{% endif -%}
{%- set most_periods, most_rows = forecast_eval.size_limit('forecast_max_periods'), forecast_eval.size_limit('forecast_max_rows') -%}
with extents as (
    select
        settings.dataset_key,
        min(profile.problem) as problem,
        min(profile.first_at) as first_at,
        max(profile.last_value_at) as last_value_at,
        count(profile.first_at) as n_series,
        avg({{ forecast_eval.as_double(forecast_eval.period_index('profile.first_at', 'settings.period')) }}) as mean_first_index,
        max(case when settings.fills_zeros and settings.is_complete_until_given then greatest(settings.complete_until, profile.last_at)
            else profile.last_at end) as reach,
        max(case when settings.is_complete_until_given then settings.complete_until else profile.last_value_at end) as filled_until
    from {{ settings }} as settings
    left join {{ profile }} as profile on settings.dataset_key = profile.dataset_key and profile.series_id is not null
    group by settings.dataset_key
),

dates as (
    {{ forecast_eval.actual_dates(profile) }}
),

shapes as (
    {{ forecast_eval.date_shapes('dates') }}
),

suspects as (
    select profile.dataset_key, profile.series_id
    from {{ profile }} as profile
    inner join {{ settings }} as settings on profile.dataset_key = settings.dataset_key
    where settings.aggregate is null and profile.may_repeat and profile.series_id is not null
),
{%- if forecast_eval.uses('timezone') %}

changes as (
    {{ forecast_eval.clock_changes(profile) }}
),
{%- endif %}

{#- Restatements differ in known_at, and identical rows count once. The hour that a clock change repeats holds two values. #}
repeats as (
    select dataset_key, min(example) as example
    from (
        select
            actuals.dataset_key,
            {{ forecast_eval.sentence('series `{}` has {} rows for the period of {}', ['actuals.series_id', 'count(*)', 'min(actuals.period_at)']) }}
                as example
        from {{ staged }} as actuals
        inner join suspects on actuals.dataset_key = suspects.dataset_key and actuals.series_id = suspects.series_id
        left join {{ 'changes' if forecast_eval.uses('timezone') else forecast_eval.optional_ref('int_forecast_clock_changes') }} as repeated
            on actuals.dataset_key = repeated.dataset_key and actuals.period_index = repeated.period_index and repeated.is_repeated
        where actuals.value is not null and actuals.period_index is not null
        group by actuals.dataset_key, actuals.series_id, actuals.period_index, actuals.known_at
        having
            min(actuals.period_at) < max(actuals.period_at)
            or count(distinct actuals.value) > case when max(repeated.period_index) is null then 1 else 2 end
    ) as periods
    group by dataset_key
),

{#- Among finer rows, a later one with the same time may be a restatement or just another event. #}
doubts as (
    select dataset_key, min(example) as example
    from (
        select
            actuals.dataset_key,
            {{ forecast_eval.sentence('series `{}` has rows for {} published at both {} and {}',
                ['actuals.series_id', 'actuals.period_at', 'min(actuals.known_at)', 'max(actuals.known_at)']) }} as example
        from {{ staged }} as actuals
        inner join {{ settings }} as settings on actuals.dataset_key = settings.dataset_key
        left join {{ 'changes' if forecast_eval.uses('timezone') else forecast_eval.optional_ref('int_forecast_clock_changes') }} as changed
            on actuals.dataset_key = changed.dataset_key and actuals.period_index = changed.period_index
        where
            actuals.dataset_key in ({{ forecast_eval.dataset_keys('known_at') }}) and settings.aggregate is not null and not settings.expects_revisions
            and actuals.value is not null and actuals.period_at is not null and changed.dataset_key is null
        group by actuals.dataset_key, actuals.series_id, actuals.period_at
        having min(actuals.known_at) < max(actuals.known_at)
    ) as moments
    group by dataset_key
),

judged as (
    {%- set n_filled = 'extents.n_series * (' ~ forecast_eval.period_index('extents.filled_until', 'settings.period') ~ ' - extents.mean_first_index)' %}
    select
        settings.dataset,
        coalesce(
            case
                {%- if forecast_eval.uses('calendar') %}
                when settings.calendar_problem is not null then settings.calendar_problem
                {%- endif %}
                when extents.problem is not null then extents.problem
                when extents.last_value_at is null then {{ forecast_eval.sentence(
                    '{} has no row with both a past period and a value. Check actuals.period, value and where, and complete_through.',
                    ['settings.actuals_relation']) }}
                when not settings.is_observed and {{ forecast_eval.period_index('extents.reach', 'settings.period') }}
                    - {{ forecast_eval.period_index('extents.first_at', 'settings.period') }} >= {{ most_periods }}
                    then {{ forecast_eval.sentence(
                        'the actuals run from {} to {}, which is more than ' ~ most_periods ~ ' periods of {}. Leave stray dates out '
                            ~ 'with actuals.where, check complete_through, or raise the var forecast_max_periods.',
                        ['extents.first_at', 'extents.reach', 'settings.frequency']) }}
                {{ forecast_eval.outside_calendar('extents.first_at', 'extents.last_value_at') }}
                when shape.stray_at is not null then 'actuals: ' || {{ forecast_eval.stray_date_problem('date', 'actuals.where') }}
                when settings.fills_zeros and {{ n_filled }} > {{ most_rows }} then {{ forecast_eval.sentence(
                    'missing: zero would fill about {} periods, more than ' ~ most_rows
                        ~ '. Use a coarser frequency or fewer series, or raise the var forecast_max_rows.',
                    ['cast(' ~ n_filled ~ ' as bigint)']) }}
            end,
            'actuals: ' || case {{ forecast_eval.misfit_dates('(settings.aggregate is null or shape.least_gap > 0.8 * ' ~ forecast_eval.period_length() ~ ')') }} end,
            case
                when repeats.example is not null
                    then repeats.example || '. Set actuals.aggregate to sum or mean finer rows, actuals.known_at for restatements, '
                        || 'or add a column to series.' || case when settings.period_months > 0
                            then ' For fiscal periods that drift across the calendar, use frequency: observed.' else '' end
                when doubts.example is not null
                    then doubts.example || '. If the later restates the earlier, set actuals.revisions. '
                        || 'If they add up, give them distinct times or one known_at.'
                when {{ forecast_eval.is_coarser() }} and shape.n_dates >= case when shape.n_month_edges = shape.n_dates then 4 else 8 end
                    then {{ forecast_eval.sentence(
                        'actuals: no two dates from {} to {} are neighbouring periods of `{}`. Set frequency to that of the rows.',
                        ['shape.first_at', 'shape.last_at', 'settings.frequency']) }}
            end
        ) as problem
    from {{ settings }} as settings
    inner join extents on settings.dataset_key = extents.dataset_key
    left join shapes as shape on settings.dataset_key = shape.dataset_key
    left join repeats on settings.dataset_key = repeats.dataset_key
    left join doubts on settings.dataset_key = doubts.dataset_key
)

select dataset, problem from judged where problem is not null
{%- endmacro %}
