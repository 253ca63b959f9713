{#- Queries for stop_on_problems(). -#}

{#- Problems within one input: text that cannot be read, a repeated install, an empty export. -#}
{% macro ltv_input_problems() %}
    {%- set installs, exports = ref('forecast_eval', 'stg_ltv_installs'), ref('forecast_eval', 'stg_ltv_exports') %}
    {%- for input in ['installs', 'revenue', 'predictions'] %}
    select dataset, '{{ input }}: ' || min({{ forecast_eval.sentence('{} See id {}.', ['problem', 'install_id']) }}) as problem
    from {{ ref('forecast_eval', 'stg_ltv_' ~ input) }}
    where problem is not null
    group by dataset

    union all
    {%- endfor %}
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

    union all
    select dataset, 'export: ' || min(problem || ' See install date ' || coalesce(given_date, 'NULL')) || '.'
    from {{ exports }}
    where problem is not null
    group by dataset

    union all
    select dataset, 'the export has no row with an install date. Check `export.install_date` and `export.where`.'
    from {{ ref('forecast_eval', 'stg_ltv_settings') }}
    where input = 'export' and dataset not in (select dataset from {{ exports }} where install_day is not null or problem is not null)
{% endmacro %}


{#- Problems that show once installs, revenue and predictions have been matched. -#}
{% macro ltv_matching_problems() %}
    with counts as (
        select
            dataset, input, model, revenue_type, example, conflicting, status,
            status not in ('missing_id', 'missing_date', 'missing_value', 'unknown_horizon') as is_whole
        from {{ ref('forecast_eval', 'int_ltv_reduced') }}
        where input is not null
    ),

    installs as (
        select settings.dataset, min(counts.example) as example_id
        from {{ ref('forecast_eval', 'stg_ltv_settings') }} as settings
        left join counts on settings.dataset = counts.dataset and counts.status = 'usable'
        where settings.input = 'installs'
        group by settings.dataset
    ),

    types as (
        select
            dataset, revenue_type,
            max(case when input = 'revenue' then 1 else 0 end) as is_earned,
            max(case when input = 'predictions' then 1 else 0 end) as is_predicted
        from counts
        where is_whole and (input = 'revenue' or input = 'predictions' and status <> 'unknown_id' and revenue_type <> 'all')
        group by dataset, revenue_type
    )

    select dataset, 'no install has both an id and a date. Check `installs.id`, `installs.install_date` and `installs.where`.' as problem
    from installs
    where example_id is null

    union all
    select counts.dataset, {{ forecast_eval.sentence(
        'no id of {} matches an install: it has `{}`, the installs have `{}`. Give `{}.id` an expression that spells them alike.',
        ["coalesce('model `' || model || '`', 'revenue')", 'min(example)', 'min(example_id)', 'input']) }}
    from counts
    inner join installs on counts.dataset = installs.dataset
    where example_id is not null and is_whole and input in ('revenue', 'predictions')
    group by counts.dataset, input, model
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
    left join counts on installs.dataset = counts.dataset and counts.input = 'predictions'
    group by installs.dataset
    having count(case when is_whole then 1 end) = 0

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
    select dataset, {{ forecast_eval.sentence(
        'conflicting predictions: {}. Tell them apart with `predictions.made_at`, `model` or `revenue_type`, '
        ~ 'or keep one with `predictions.where`.', ['min(conflicting)']) }}
    from counts
    where conflicting is not null
    group by dataset
{% endmacro %}
