-- One row per model, subset of its rows, revenue type, project, install day and whatever else a family of schemes cuts by.
-- Rows that have predictions for different horizons stay apart, so a NULL prediction holds for all that a sum contains.
--   own     all the model's rows
--   shared  the same for each `rival` model, with predictions only where both have one
--   paid    the installs that have a cost, with predictions only where all their revenue types have one
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set layout = forecast_eval.ltv_layout() %}
{%- set rows = forecast_eval.without_skipped(ref('forecast_eval', 'int_ltv_rows'), 'ltv', ['ltv']) %}
{%- set has_rivals = forecast_eval.ltv_uses('rivals') %}
{%- set dimensions = layout.inputs.values() | list %}
{%- set cuts = dimensions | reject('eq', 'dim_project') | list %}
{%- set place = ['install_day', 'last_day'] + dimensions %}
{%- set actuals = ['early_revenue'] + forecast_eval.ltv_per_horizon(['actual'], layout.days) %}
{%- set predictions = forecast_eval.ltv_per_horizon(['predicted'], layout.days) %}
{%- set amounts = ['cost'] + actuals + predictions + forecast_eval.ltv_per_horizon(['rival'] if has_rivals else [], layout.days) %}
{%- set columns = forecast_eval.ltv_with_columns(
    {}, ['dataset', 'model', 'subset', 'rival', 'revenue_type'] + place + ['n_rows'], 'text') %}
{%- set columns = forecast_eval.ltv_with_columns(columns, amounts, 'double') %}
{%- set kept = ['dataset', 'model', 'revenue_type', 'n_rows'] + place + actuals %}

with project_types as (
    select
        *,
        max(case when revenue_type = 'all' then 1 else 0 end) over (partition by dataset, dim_project, model) = 1 as has_totals,
        max(case when revenue_type = 'all' then 1 else 0 end) over (partition by dataset, dim_project) = 1 as anyone_has_totals
    from (select distinct dataset, dim_project, model, revenue_type from {{ rows }} as units where unit_id is not null) as types
),

{%- if has_rivals %}

-- A model that predicts by type meets one that predicts totals with its sum, where it has a prediction for every type.
comparable as (
    select {{ (kept + predictions) | join(', ') }}, unit_id, gaps, false as is_summed
    from {{ rows }} as units
    where unit_id is not null and dataset in (select dataset from project_types group by dataset having count(distinct model) > 1)

    union all

    select
        typed.dataset, typed.model, 'all', max(n_rows), typed.{{ place | join(', typed.') }}
        {%- for name in actuals %},
        sum({{ name }}){% endfor %}
        {%- for name in predictions %},
        case when count({{ name }}) = count(*) then sum({{ name }}) end{% endfor %},
        unit_id, gaps, true
    from {{ rows }} as typed
    inner join project_types
        on
            typed.dataset = project_types.dataset
            and typed.dim_project = project_types.dim_project
            and typed.model = project_types.model
            and typed.revenue_type = project_types.revenue_type
    where unit_id is not null and anyone_has_totals and not has_totals
    group by typed.dataset, typed.model, typed.{{ place | join(', typed.') }}, unit_id, gaps
),
{%- endif %}

subsets as (
    select {{ forecast_eval.ltv_select(columns, kept + predictions, {'subset': "'own'", 'rival': "''"}) }}
    from {{ rows }} as units
    where input is null
    {%- if has_rivals %}
    {%- set values = {'subset': "'shared'", 'rival': 'theirs.model'} %}
    {%- for name in kept %}{% do values.update({name: 'ours.' ~ name}) %}{% endfor %}
    {%- for days in layout.days %}
        {%- do values.update({
            'predicted_' ~ days: 'case when theirs.predicted_{0} is not null then ours.predicted_{0} end'.format(days),
            'rival_' ~ days: 'theirs.predicted_' ~ days}) %}
    {%- endfor %}

    union all

    select {{ forecast_eval.ltv_select(columns, [], values) }}
    from comparable as ours
    inner join comparable as theirs
        on
            ours.dataset = theirs.dataset
            and ours.unit_id = theirs.unit_id
            and ours.gaps = theirs.gaps
            and ours.revenue_type = theirs.revenue_type
    where ours.model <> theirs.model and not (ours.is_summed and theirs.is_summed)
    {%- endif %}
    {%- if forecast_eval.ltv_uses('costs') %}
    {%- set of_unit = 'over (partition by paid.dataset, paid.model, paid.unit_id)' %}
    {%- set values = {'subset': "'paid'", 'rival': "''", 'cost': 'unit_cost / count(*) ' ~ of_unit} %}
    {%- for name in kept %}{% do values.update({name: 'paid.' ~ name}) %}{% endfor %}
    {%- for name in predictions %}
        {%- do values.update({name: 'case when count({0}) {1} = count(*) {1} then {0} end'.format(name, of_unit)}) %}
    {%- endfor %}

    union all

    select {{ forecast_eval.ltv_select(columns, [], values) }}
    from {{ rows }} as paid
    inner join project_types
        on
            paid.dataset = project_types.dataset
            and paid.dim_project = project_types.dim_project
            and paid.model = project_types.model
            and paid.revenue_type = project_types.revenue_type
    where paid.unit_cost is not null and (paid.revenue_type = 'all' or not project_types.has_totals)
    {%- endif %}
    {%- if forecast_eval.ltv_uses('cost_table') %}
    {%- set values = {'dataset': 'wasted.dataset', 'model': 'models.model', 'subset': "'paid'", 'rival': "''",
        'revenue_type': 'models.revenue_type', 'last_day': 'install_day', 'n_rows': '0', 'cost': 'unit_cost',
        'dim_project': 'wasted.dim_project'} %}
    {%- for name in predictions %}{% do values.update({name: '0'}) %}{% endfor %}

    union all

    -- Spend that bought no install earned nothing, and any model would have said so.
    select {{ forecast_eval.ltv_select(columns, place, values) }}
    from {{ rows }} as wasted
    inner join (
        select dataset, dim_project, model, min(revenue_type) as revenue_type
        from project_types
        where revenue_type = 'all' or not has_totals
        group by dataset, dim_project, model
    ) as models on wasted.dataset = models.dataset and wasted.dim_project = models.dim_project
    where wasted.status = 'no_installs'
    {%- endif %}
),

families as (
    select
        dataset,
        family
        {%- for column in cuts %},
        count(case when {{ layout.flags[column] }}{{ ' or ' ~ layout.flags.dim_campaign_tier if column == 'dim_campaign' }} then 1 end) > 0
            as {{ layout.flags[column] }}{% endfor %}
    from {{ ref('forecast_eval', 'stg_ltv_schemes') }}
    group by dataset, family
),

sums as (
    select
        subsets.dataset,
        subsets.model,
        subsets.subset,
        subsets.rival,
        subsets.revenue_type,
        families.family,
        subsets.install_day,
        subsets.last_day,
        subsets.dim_project,
        {%- for column in cuts %}
        case when families.{{ layout.flags[column] }} then subsets.{{ column }} end as {{ column }},
        {%- endfor %}
        {%- for name in amounts %}
        sum(subsets.{{ name }}) as {{ name }},
        {%- endfor %}
        cast(sum(subsets.n_rows) as bigint) as n_rows
    from subsets
    inner join families on subsets.dataset = families.dataset
    group by
        {{ range(1, 10 + cuts | length) | join(', ') }}
        {%- for name in predictions %},
        subsets.{{ name }} is null{% endfor %}
),

own_totals as (
    select distinct dataset, model, subset, rival, dim_project
    from sums
    where revenue_type = 'all'
)

-- The types add up to `all`, unless the project brings totals of its own.
select
    sums.*,
    sums.revenue_type = 'all' or own_totals.dataset is null as adds_to_all
from sums
left join own_totals
    on
        sums.dataset = own_totals.dataset
        and sums.model = own_totals.model
        and sums.subset = own_totals.subset
        and sums.rival = own_totals.rival
        and sums.dim_project = own_totals.dim_project
