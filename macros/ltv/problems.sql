{#- Queries for stop_on_problems(). Each runs before the first model that its problems would mislead. -#}

{% macro ltv_install_problems() %}
    {%- set installs = ref('stg_ltv_installs') %}
    select dataset, 'installs: ' || min({{ forecast_eval.ltv_problem_with_id() }}) || '.' as problem
    from {{ installs }}
    where problem is not null
    group by dataset
    union all
    select dataset, {{ forecast_eval.sentence(
        'install id `{}` is on more than one row (ids that repeat: {}). Keep one row per id with `installs.where`, '
        ~ 'or give every `id` an expression that tells them apart.', ['min(install_id)', 'count(*)']) }}
    from (
        select dataset, install_id
        from {{ installs }}
        where install_day is not null and install_id is not null
        group by dataset, install_id
        having count(*) > 1
    ) as repeated
    group by dataset
{% endmacro %}


{% macro ltv_export_problems() %}
    {%- set exports = ref('stg_ltv_exports') %}
    select dataset, 'export: ' || min(problem || ' See install date ' || coalesce(given_date, 'NULL')) || '.' as problem
    from {{ exports }}
    where problem is not null
    group by dataset
    union all
    select dataset, 'the export has no row with an install date. Check `export.install_date` and `export.where`.'
    from {{ ref('stg_ltv_settings') }}
    where input = 'export' and dataset not in (select dataset from {{ exports }} where install_day is not null or problem is not null)
{% endmacro %}


{% macro ltv_event_problems() %}
    with revenue as (
        select
            dataset, revenue_type, coalesce(status, 'counted') as status,
            min(case when status is not null then install_id end) as example,
            min({{ forecast_eval.ltv_problem_with_id() }}) as problem
        from {{ ref('int_ltv_revenue') }}
        group by 1, 2, 3
    ),

    predictions as (
        select
            dataset, model, revenue_type,
            coalesce(nullif(status, 'contested'), 'matched') as status,
            min(case when status is not null then coalesce(unknown_horizon, install_id) end) as example,
            min({{ forecast_eval.ltv_problem_with_id() }}) as problem
        from {{ ref('int_ltv_predictions') }}
        group by 1, 2, 3, 4
    ),

    installs as (
        select settings.dataset, min(installs.install_id) as example_id
        from {{ ref('stg_ltv_settings') }} as settings
        left join {{ ref('stg_ltv_installs') }} as installs on settings.dataset = installs.dataset and installs.install_day is not null
        where settings.input = 'installs'
        group by settings.dataset
    ),

    ids as (
        select dataset, 'revenue' as input, 'revenue' as subject, status, example
        from revenue
        where status not in ('missing_id', 'missing_date', 'missing_value')
        union all
        select dataset, 'predictions', 'model `' || model || '`', status, example
        from predictions
        where status in ('matched', 'unknown_id')
    ),

    types as (
        select dataset, revenue_type, max(is_earned) as is_earned, max(is_predicted) as is_predicted
        from (
            select dataset, revenue_type, 1 as is_earned, 0 as is_predicted from revenue where status not like 'missing%'
            union all
            select dataset, revenue_type, 0, 1 from predictions where status = 'matched' and revenue_type <> 'all'
        ) as sightings
        group by dataset, revenue_type
    )

    select dataset, 'revenue: ' || min(problem) || '.' as problem
    from revenue
    where revenue.problem is not null
    group by dataset

    union all
    select dataset, 'predictions: ' || min(problem) || '.'
    from predictions
    where problem is not null
    group by dataset

    union all
    select dataset, 'no install has both an id and a date. Check `installs.id`, `installs.install_date` and `installs.where`.'
    from installs
    where example_id is null

    union all
    select ids.dataset, {{ forecast_eval.sentence(
        'no id of {} matches an install: it has `{}`, the installs have `{}`. Give `{}.id` an expression that spells them alike.',
        ['subject', 'min(example)', 'min(example_id)', 'input']) }}
    from ids
    inner join installs on ids.dataset = installs.dataset
    where example_id is not null
    group by ids.dataset, input, subject
    having count(case when status <> 'unknown_id' then 1 end) = 0

    union all
    select installs.dataset, case
        when count(case when status = 'unknown_horizon' then 1 end) > 0 and count(case when status = 'missing_value' then 1 end) = 0
            then {{ forecast_eval.sentence(
                'no prediction is for one of the horizons: `predictions.horizon` holds `{}`. Add it to `horizons`, by name or in days.',
                ["min(case when status = 'unknown_horizon' then example end)"]) }}
        else 'no prediction has an id, a value and, if set, a `made_at`. Check those settings and `predictions.where`.'
    end
    from installs
    left join predictions on installs.dataset = predictions.dataset
    group by installs.dataset
    having count(case when status in ('matched', 'unknown_id') or problem is not null then 1 end) = 0

    union all
    select dataset, {{ forecast_eval.sentence(
        'revenue type `{}` has predictions but no revenue, and `{}` has revenue but no predictions. If they are one type, say so '
        ~ 'under `revenue_types`; if not, leave the first out with `predictions.where`.',
        ['min(case when is_earned = 0 then revenue_type end)', 'min(case when is_predicted = 0 then revenue_type end)']) }}
    from types
    group by dataset
    having min(is_earned) = 0 and min(is_predicted) = 0

    union all
    select dataset, {{ forecast_eval.sentence(
        'revenue has events of type `all` beside `{}`, which would count twice. Leave the totals out with `revenue.where`.',
        ["min(nullif(revenue_type, 'all'))"]) }}
    from types
    where is_earned = 1
    group by dataset
    having count(*) > 1 and count(case when revenue_type = 'all' then 1 end) > 0

    union all
    select conflicts.dataset, {{ forecast_eval.sentence(
        'conflicting predictions: {}. Tell them apart with `predictions.made_at`, `model` or '
        ~ '`revenue_type`, or keep one with `predictions.where`.', ['min(' ~ forecast_eval.sentence(
        'model `{}` gives id `{}` both {} and {} at horizon {} for revenue type `{}`',
        ['model', 'install_id', 'conflicts_with', 'predicted', 'horizon', 'revenue_type']) ~ ')']) }}
    from {{ ref('int_ltv_contested_predictions') }} as conflicts
    inner join {{ ref('stg_ltv_horizons') }} as horizons
        on conflicts.dataset = horizons.dataset and conflicts.horizon_index = horizons.horizon_index
    where conflicts_with is not null
    group by conflicts.dataset
{% endmacro %}


{% macro ltv_problem_with_id() %}{{ return("problem || ' See id ' || coalesce(install_id, 'NULL')") }}{% endmacro %}
