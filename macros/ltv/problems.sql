{#- The query for stop_on_problems() after int_ltv_rows is built. An input that cannot be read is not also blamed for
    matching nothing. -#}
{% macro ltv_problems(rows) %}
    with settings as (
        select distinct dataset, input, install_period from ({{ forecast_eval.ltv_settings_table() if execute }}) as by_horizon
    ),

    all_counts as (
        select
            dataset, input, model, revenue_type, example, problem, status, install_day,
            status not in ('missing_id', 'missing_date', 'missing_value', 'unknown_horizon') as is_whole
        from {{ rows }}
        where input is not null
    ),

    counts as (
        select * from all_counts
        where dataset not in (select dataset from all_counts where problem is not null)
    ),

    installs as (
        select settings.dataset, settings.input as form, min(counts.example) as example_id
        from settings
        left join counts on settings.dataset = counts.dataset and counts.status = 'usable'
        where settings.dataset not in (select dataset from all_counts where problem is not null)
        group by settings.dataset, settings.input
    ),

    periods as (
        {{ forecast_eval.ltv_periods_shown('all_counts') }}
    ),

    types as (
        select
            dataset, revenue_type,
            max(case when input <> 'predictions' then 1 else 0 end) as is_earned,
            max(case when input = 'predictions' then 1 else 0 end) as is_predicted
        from counts
        where is_whole and (input = 'revenue' or status = 'earned' or input = 'predictions' and status <> 'unknown_id' and revenue_type <> 'all')
        group by dataset, revenue_type
    )

    select dataset, input || ': ' || min(problem) as problem
    from all_counts
    where problem is not null
    group by dataset, input

    union all
    select dataset, case form
        when 'export' then 'the export has no row with an install date and, if set, an id and a known horizon. '
            || 'Check those settings, `horizons` and `export.where`.'
        else 'no install has both an id and a date. Check `installs.id`, `installs.install_date` and `installs.where`.'
    end
    from installs
    where example_id is null

    union all
    select counts.dataset, {{ forecast_eval.sentence(
        'no id of {} matches an install: it has `{}`, the installs have `{}`. Give `{} an expression that spells them alike.',
        ["coalesce('model `' || model || '`', 'revenue')", 'min(example)', 'min(example_id)',
            "input || case when min(form) = 'export' then '.id`, or its date or dimension,' else '.id`' end"]) }}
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
    where {{ forecast_eval.ltv_sets('predictions', 'installs.dataset') }}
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
        'revenue has rows of type `all` beside `{}`, which would count twice. Leave the totals out with `revenue.where` or `export.where`.',
        ["min(nullif(revenue_type, 'all'))"]) }}
    from types
    where is_earned = 1
    group by dataset
    having count(*) > 1 and count(case when revenue_type = 'all' then 1 end) > 0

    union all
    select installs.dataset, {{ forecast_eval.sentence(
        'no row of `cost` is for the day and dimensions of an install (one is for `{}`). Check `cost.date`, `cost.dimensions` and `cost.where`.',
        ['min(example)']) }}
    from installs
    left join counts on installs.dataset = counts.dataset and counts.input = 'cost'
    where example_id is not null and {{ forecast_eval.ltv_sets('cost', 'installs.dataset') }}
    group by installs.dataset
    having count(case when status = 'counted' then 1 end) = 0

    union all
    select periods.dataset, {{ forecast_eval.sentence(
        'the export has a row per {}, not per {}: its dates run {}, {} and so on. {}',
        ['shown_period', 'install_period', forecast_eval.ltv_date('first_day'), forecast_eval.ltv_date('second_day'),
            "case when shown_period in ('week', 'month') then 'Set `install_period: ' || shown_period || '`.' else 'Export it by month or finer.' end"]) }}
    from periods
    inner join settings on periods.dataset = settings.dataset
    where periods.input = 'export' and shown_period <> install_period and not (shown_period = 'week' and install_period = 'month')

    union all
    select costs.dataset, {{ forecast_eval.sentence(
        '`cost` has a row per {}: its dates run {}, {} and so on, and installs come between them. Give `cost` a row per day.',
        ['costs.shown_period', forecast_eval.ltv_date('costs.first_day'), forecast_eval.ltv_date('costs.second_day')]) }}
    from periods as costs
    where costs.input = 'cost' and costs.dataset not in (select dataset from periods where input <> 'cost')
{% endmacro %}


{#- SQL for whether the `dataset` of a row sets `key`. -#}
{% macro ltv_sets(key, dataset) %}
    {% set names = [] %}
    {% for name, given in forecast_eval.given_datasets('ltv').items() if given is mapping and given.get(key) %}
        {% do names.append(forecast_eval.text_literal(name)) %}
    {% endfor %}
    {{ return(dataset ~ ' in (' ~ names | join(', ') ~ ')' if names else '1 = 0') }}
{% endmacro %}


{#- A query: the inputs whose dates in `counts` label something longer than a day. A few dates that fall on one weekday
    or day of the month are not enough: some must also be next to each other. -#}
{% macro ltv_periods_shown(counts) %}
    select * from (
        select
            dataset,
            input,
            min(install_day) as first_day,
            min(next_day) as second_day,
            case
                when max(day_in_month) = 0 or max(days_left) = 0 or (count(*) >= 3 and min(day_in_month) = max(day_in_month))
                    then case
                        when min(next_day - install_day) <= 31 then 'month'
                        when count(*) >= 3 and min(next_day - install_day) between 89 and 92 then 'quarter'
                        when count(*) >= 3 and min(next_day - install_day) between 365 and 366 then 'year'
                    end
                when count(*) >= 3 and min(day_in_week) = max(day_in_week) and min(next_day - install_day) = 7 then 'week'
            end as shown_period
        from (
            select
                dataset,
                input,
                install_day,
                lead(install_day) over (partition by dataset, input order by install_day) as next_day,
                install_day - {{ forecast_eval.ltv_week_start('install_day') }} as day_in_week,
                install_day - {{ forecast_eval.ltv_month_start('install_day') }} as day_in_month,
                {{ forecast_eval.ltv_month_start('install_day', 1) }} - 1 - install_day as days_left
            from (select distinct dataset, input, install_day from {{ counts }} where install_day is not null) as days
        ) as placed
        group by dataset, input
    ) as judged
    where shown_period is not null
{% endmacro %}
