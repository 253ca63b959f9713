-- One row per model, revenue type and unit (an install, or a cohort of an export), with its amounts in a column per horizon.
-- The rows that have an `input` instead count what became of that input's rows, and carry its problems. They share the
-- table so that one node reads and checks all the inputs: a retry then reads afresh whichever was mended.
{{ config(
    enabled=forecast_eval.has_ltv_datasets(),
    post_hook="{{ forecast_eval.stop_on_problems(forecast_eval.of_required('ltv', forecast_eval.ltv_problems(this))) }}"
) }}
{{ forecast_eval.stop_on_changed_settings('ltv') }}
{%- set layout = forecast_eval.ltv_layout() %}
{%- set has_exports, has_cost_table = forecast_eval.ltv_uses('export'), forecast_eval.ltv_uses('cost_table') %}
{%- set dimensions = layout.inputs.values() | list %}
{%- set amounts = ['early_revenue'] + forecast_eval.ltv_per_horizon(['actual', 'predicted'], layout.days) %}
{%- set ages = forecast_eval.ltv_per_horizon(['age'], layout.days) if forecast_eval.ltv_uses('made_at') else [] %}
{%- set texts = ['dataset', 'model', 'revenue_type', 'unit_id', 'gaps'] + dimensions %}
{%- set unit = forecast_eval.ltv_with_columns({}, texts, 'text') %}
{%- set unit = forecast_eval.ltv_with_columns(unit, ['install_day', 'last_day', 'n_rows'] + ages, 'bigint') %}
{%- set unit = forecast_eval.ltv_with_columns(unit, ['unit_cost'] + amounts, 'double') %}
{%- set stored = dict(unit, input='text', status='text', horizon_days='integer', oldest_day='bigint', newest_day='bigint',
    example='text', problem='text') %}
{%- set id = forecast_eval.bytewise(forecast_eval.as_text('install_id')) %}
{%- set select = forecast_eval.ltv_select %}
{%- set total = 'cast(sum(n_rows) as bigint)' %}

with units as (
    select {{ select(unit, unit | list, {'gaps': "''"}) }},
    n_rows as unit_rows
    from {{ ref('forecast_eval', 'int_ltv_install_rows') }}
    {%- if has_exports %}
    union all
    select {{ select(unit, unit | reject('in', ages) | list) }},
    unit_rows
    from {{ ref('forecast_eval', 'stg_ltv_exports') }}
    where model is not null and status is null
    {%- endif %}
),

{%- if has_cost_table %}

keyed as (
    select
        *,
        {{ forecast_eval.ltv_cost_key(layout) }} as cost_key
    from units
),

bought as (
    select dataset as bought_dataset, cost_key as bought_key, min(install_day) as bought_day, sum(unit_rows) as n_bought
    from (select distinct dataset, cost_key, install_day, unit_id, unit_rows from keyed where cost_key is not null) as distinct_units
    group by dataset, cost_key
),

-- A source is a key without its date, such as a campaign. Spend on one that the installs do not know, or from beyond their
-- dates, has its revenue elsewhere if anywhere.
sources as (
    select
        *,
        min(first_day) over (partition by bought_dataset) as first_install_day,
        max(final_day) over (partition by bought_dataset) as final_install_day
    from (
        select bought_dataset, substr(bought_key, 11) as source_key, min(bought_day) as first_day, max(bought_day) as final_day
        from bought
        group by 1, 2
    ) as spans
),

spend as (
    select
        costs.*,
        costs.cost / bought.n_bought as cost_per_install,
        case
            when costs.status is not null then costs.status
            when bought.n_bought is not null then 'counted'
            when costs.install_day between sources.first_install_day and sources.final_install_day then 'no_installs'
            else 'unknown_cohort'
        end as outcome
    from {{ ref('forecast_eval', 'stg_ltv_costs') }} as costs
    left join bought on costs.dataset = bought.bought_dataset and costs.cost_key = bought.bought_key
    left join sources on costs.dataset = sources.bought_dataset and substr(costs.cost_key, 11) = sources.source_key
),

-- A day's spend is shared evenly among the installs that it bought.
prices as (
    select dataset as price_dataset, cost_key as price_key, sum(cost_per_install) as price
    from spend
    group by dataset, cost_key
),
{%- endif %}

predictions as (
    select
        dataset,
        model,
        revenue_type,
        horizon_days,
        status,
        {{ total }} as n_rows,
        min(case when status is not null then coalesce(unknown_horizon, {{ id }}) end) as example,
        min(problem) as problem
        {%- for days in layout.days %},
        count(predicted_{{ days }}) as n_rows_{{ days }}{% endfor %}
    from {{ ref('forecast_eval', 'int_ltv_predictions') }}
    group by dataset, model, revenue_type, horizon_days, status
),

horizons as (
    select dataset as horizon_dataset, horizon_days as due_days
    from {{ ref('forecast_eval', 'stg_ltv_settings') }}
)

{% if has_cost_table -%}
select {{ select(stored, unit | list, {'unit_cost': 'coalesce(unit_cost, price * unit_rows)'}) }}
from keyed
left join prices on keyed.dataset = prices.price_dataset and keyed.cost_key = prices.price_key
where model is not null

union all

-- Spend that bought no install keeps its dimensions, to count in the cohorts that hold its day.
select {{ select(stored, ['dataset', 'install_day'] + dimensions, {
    'input': "'cost'", 'status': 'outcome', 'n_rows': 'count(*)', 'unit_cost': 'sum(cost)', 'problem': 'min(problem)',
    'example': "min(case when outcome <> 'counted' then cost_key end)"}) }}
from spend
group by dataset, install_day, {{ dimensions | join(', ') }}, outcome
{%- else -%}
select {{ select(stored, unit | list) }}
from units
where model is not null
{%- endif %}

union all

select {{ select(stored, ['dataset', 'model', 'revenue_type', 'horizon_days', 'status', 'n_rows', 'example', 'problem'],
    {'input': "'predictions'"}) }}
from predictions
where status is not null

union all

select {{ select(stored, ['dataset', 'model', 'revenue_type', 'problem'], {
    'input': "'predictions'", 'status': "'matched'", 'horizon_days': 'due_days',
    'n_rows': forecast_eval.ltv_at_horizon('n_rows', layout.days, 'due_days')}) }}
from predictions
inner join horizons on predictions.dataset = horizons.horizon_dataset
where status is null

union all

select {{ select(stored, ['dataset', 'input', 'revenue_type', 'dim_project'], {
    'status': "coalesce(status, case when input = 'export' then 'earned' else 'counted' end)", 'n_rows': total,
    'oldest_day': 'min(oldest_day)', 'newest_day': 'max(newest_day)', 'example': 'min(case when status is not null then ' ~ id ~ ' end)',
    'problem': "min(case when input = 'revenue' then problem || " ~ forecast_eval.sentence(' See id {}.', ['install_id']) ~ ' end)'}) }}
from {{ ref('forecast_eval', 'int_ltv_revenue') }} as revenue
group by dataset, input, revenue_type, dim_project, revenue.status

union all

select {{ select(stored, ['dataset', 'input', 'install_day'], {
    'status': "coalesce(status, 'usable')", 'n_rows': 'count(*)', 'example': forecast_eval.as_text('min(install_id)'),
    'problem': 'min(problem)'}) }}
from {{ ref('forecast_eval', 'stg_ltv_installs') }} as installs
group by dataset, input, install_day, installs.status
{%- if has_exports %}

union all

select {{ select(stored, ['dataset', 'model', 'dim_project'], {
    'input': "'export'", 'status': "coalesce(status, 'usable')", 'n_rows': 'cast(sum(n_input_rows) as bigint)', 'install_day': 'usable_day',
    'example': 'min(case when status is null then unit_id else example end)', 'problem': 'min(problem)'}) }}
from (
    select *, case when status is null then install_day end as usable_day
    from {{ ref('forecast_eval', 'stg_ltv_exports') }}
) as exports
group by dataset, model, dim_project, usable_day, exports.status
{%- endif %}
