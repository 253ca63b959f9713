{#- Problems that show in the profile of the actuals. -#}
{% macro actuals_problems() -%}
{%- set limit = forecast_eval.size_limit('forecast_max_periods') -%}
with summary as (
    select
        dataset_key,
        min(problem) as problem,
        min(first_at) as first_at,
        max(last_at) as last_at,
        max(last_value_at) as last_value_at,
        min(case when least_weight < 0 then series_id end) as series_with_negative_weight
    from {{ ref('forecast_eval', 'stg_forecast_actuals_profile') }}
    group by dataset_key
),

judged as (
    select
        settings.dataset,
        case
            when summary.problem is not null then 'actuals: ' || summary.problem
            when summary.last_value_at is null
                then {{ forecast_eval.sentence('{} has no row with both a past period and a value. Check actuals.period, value and where, and complete_through.', ['settings.actuals_relation']) }}
            when summary.series_with_negative_weight is not null
                then {{ forecast_eval.sentence('series `{}` has a negative weight. Check actuals.weight.',
                    ['summary.series_with_negative_weight']) }}
            when not settings.is_observed and {{ forecast_eval.period_index('reach', 'settings.period') }}
                - {{ forecast_eval.period_index('summary.first_at', 'settings.period') }} >= {{ limit }}
                then {{ forecast_eval.sentence(
                    'the actuals run from {} to {}, which is more than ' ~ limit
                        ~ ' periods of {}. Leave stray dates out with actuals.where, check complete_through, or raise the var forecast_max_periods.',
                    ['summary.first_at', 'reach', 'settings.frequency']) }}
        end as problem
    from {{ ref('forecast_eval', 'stg_forecast_settings') }} as settings
    left join summary on settings.dataset_key = summary.dataset_key
    left join (
        select s.dataset_key, case when s.fills_zeros and s.is_complete_until_given then greatest(s.complete_until, p.last_at)
            else p.last_at end as reach
        from {{ ref('forecast_eval', 'stg_forecast_settings') }} as s
        inner join summary as p on s.dataset_key = p.dataset_key
    ) as reaches on settings.dataset_key = reaches.dataset_key
)

select dataset, problem from judged where problem is not null
{%- endmacro %}


{#- Problems within a series: an attribute that varies, two rows for one period, too many periods to fill. -#}
{% macro series_problems() -%}
{%- set profile, settings = ref('forecast_eval', 'stg_forecast_actuals_profile'), ref('forecast_eval', 'int_forecast_datasets') -%}
{%- set limit = forecast_eval.size_limit('forecast_max_rows') -%}
with suspects as (
    select profile.dataset_key, profile.series_id
    from {{ profile }} as profile
    inner join {{ settings }} as settings on profile.dataset_key = settings.dataset_key
    where settings.aggregate is null
    group by profile.dataset_key, profile.series_id
    having count(*) > 1 or max(case when profile.has_repeated_periods then 1 else 0 end) = 1
),

{#- Restatements differ in known_at. The hour that a clock change repeats holds two of each period. #}
repeats as (
    select
        actuals.dataset_key,
        {{ forecast_eval.sentence('series `{}` has {} rows for the period of {}',
            ['actuals.series_id', 'count(*)', 'min(actuals.period_at)']) }} as example
    from {{ ref('forecast_eval', 'stg_forecast_actuals') }} as actuals
    inner join suspects on actuals.dataset_key = suspects.dataset_key and actuals.series_id = suspects.series_id
    left join {{ ref('forecast_eval', 'int_forecast_clock_changes') }} as changes
        on actuals.dataset_key = changes.dataset_key and actuals.period_index = changes.period_index and changes.is_repeated
    where actuals.value is not null and actuals.period_index is not null
    group by actuals.dataset_key, actuals.series_id, actuals.period_index, actuals.known_at
    having count(*) > case when max(changes.period_index) is null then 1 else 2 end
)

select
    settings.dataset,
    min(repeats.example) || '. Set actuals.aggregate to sum or mean finer rows, actuals.known_at for restatements, or add a column to series.'
    || case when settings.period_months > 0 then ' For fiscal periods that drift across the calendar, use frequency: observed.'
        else '' end as problem
from repeats
inner join {{ settings }} as settings on repeats.dataset_key = settings.dataset_key
group by settings.dataset, settings.period_months

union all

select
    settings.dataset,
    {{ forecast_eval.sentence('missing: zero would fill about {} periods, more than ' ~ limit
        ~ '. Use a coarser frequency or fewer series, or raise the var forecast_max_rows.', ['sum(fills.n_periods)']) }}
from (
    select profile.dataset_key,
        max(settings.last_filled_index) - {{ forecast_eval.period_index('min(profile.first_at)', 'settings.period') }} as n_periods
    from {{ profile }} as profile
    inner join {{ settings }} as settings on profile.dataset_key = settings.dataset_key
    where settings.fills_zeros
    group by profile.dataset_key, profile.series_id, settings.period_months, settings.period_seconds, settings.period_offset
) as fills
inner join {{ settings }} as settings on fills.dataset_key = settings.dataset_key
group by settings.dataset
having sum(fills.n_periods) > {{ limit }}
{%- if forecast_eval.uses('known_at') %}

union all

{#- Among finer rows, a later one with the same time may be a restatement or just another event. #}
select
    dataset,
    min(example) || '. If the later restates the earlier, set actuals.revisions. If they add up, give them distinct times or one known_at.'
from (
    select
        settings.dataset,
        {{ forecast_eval.sentence(
            'series `{}` has rows for {} published at both {} and {}',
            ['actuals.series_id', 'actuals.period_at', 'min(actuals.known_at)', 'max(actuals.known_at)']) }} as example
    from {{ ref('forecast_eval', 'stg_forecast_actuals') }} as actuals
    inner join {{ settings }} as settings on actuals.dataset_key = settings.dataset_key
    left join {{ ref('forecast_eval', 'int_forecast_clock_changes') }} as changes
        on actuals.dataset_key = changes.dataset_key and actuals.period_index = changes.period_index
    where
        actuals.dataset_key in ({{ forecast_eval.dataset_keys('known_at') }}) and settings.aggregate is not null
        and not settings.expects_revisions and actuals.value is not null and actuals.period_at is not null and changes.dataset_key is null
    group by settings.dataset, actuals.series_id, actuals.period_at
    having min(actuals.known_at) < max(actuals.known_at)
) as doubtful
group by dataset
{%- endif %}
{%- for name in forecast_eval.series_column_names() if forecast_eval.uses('segments', 'rollups') %}
{%- set column = forecast_eval.output_name(name) %}

union all

select
    settings.dataset,
    min(varying.example) || {{ forecast_eval.text_literal(' in ' ~ name
        ~ '. A segment has one value per series: add the column to series, or give each series one value.') }}
from (
    select
        dataset_key,
        {{ forecast_eval.sentence('series `{}` has both `{}` and `{}`',
            ['series_id', 'min(' ~ column ~ ')', 'max(' ~ column ~ ')']) }} as example
    from {{ profile }}
    where n_rows > 0
    group by dataset_key, series_id
    having min({{ column }}) <> max({{ column }})
) as varying
inner join {{ settings }} as settings on varying.dataset_key = settings.dataset_key
group by settings.dataset
{%- endfor %}
{%- endmacro %}
