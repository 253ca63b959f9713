-- One row per model, revenue type, horizon and decile of prediction, where rows are installs.
{{ config(enabled=forecast_eval.ltv_uses('install_rows')) }}
{%- set horizons = forecast_eval.ltv_layout().days %}
{%- set keys = 'dataset, model, revenue_type, horizon, horizon_days' %}
{%- set predicted = forecast_eval.ltv_at_horizon('predicted', horizons, 'spans.horizon_days') %}
{%- set actual = 'coalesce(' ~ forecast_eval.ltv_at_horizon('actual', horizons, 'spans.horizon_days') ~ ', 0)' %}

with judged_spans as (
    {{ forecast_eval.ltv_judged_spans() }}
),

-- Numbers stand in for the names while rows are many. They do not leave this query.
spans as (
    select
        *,
        row_number() over (order by dataset, model, dim_project, revenue_type, horizon_days) as span_number,
        dense_rank() over (order by dataset, model, revenue_type, horizon_days) as type_number,
        -dense_rank() over (order by dataset, model, horizon_days) as total_number,
        count(case when adds_to_all then 1 end) over (partition by dataset, model, dim_project, horizon_days) as n_types
    from judged_spans
    where dataset in (select dataset from {{ ref('forecast_eval', 'int_ltv_days') }} where has_install_rows)
),

{%- set scored -%}
    from {{ ref('forecast_eval', 'int_ltv_rows') }} as units
    inner join {{ forecast_eval.few_rows('spans') }} as spans
        on
            units.dataset = spans.dataset
            and units.model = spans.model
            and units.dim_project = spans.dim_project
            and units.revenue_type = spans.revenue_type
    where units.input is null and units.install_day between spans.first_day and spans.final_day and {{ predicted }} is not null
{%- endset %}

-- An install of several revenue types is there once for each, and once more, under a negative number, with their sum.
installs as (
    select spans.span_number, {{ predicted }} as predicted, {{ actual }} as actual
    {{ scored }}
    union all
    select spans.total_number, sum({{ predicted }}), sum({{ actual }})
    {{ scored }} and units.unit_id is not null and spans.adds_to_all and spans.n_types > 1
    group by spans.total_number, units.unit_id
),

-- Values tie if they agree to a millionth. Each install is counted in the order of predictions, and in that of actuals.
ties as (
    select
        span_number,
        predicted_key is not null as is_by_prediction,
        coalesce(predicted_key, actual_key) as sort_key,
        count(*) as n_rows,
        sum(predicted) as predicted,
        sum(actual) as actual
    from (
        select *, floor(predicted * 1e6 + 0.5) as predicted_key, floor(actual * 1e6 + 0.5) as actual_key
        from installs
    ) as keyed
    group by grouping sets ((span_number, predicted_key), (span_number, actual_key))  -- noqa: PRS
),

destinations as (
    select span_number, type_number as group_number, {{ keys }}
    from spans
    where revenue_type <> 'all'
    union all
    select distinct case when n_types = 1 then span_number else total_number end, total_number, dataset, model, 'all', horizon, horizon_days
    from spans
    where adds_to_all
),

pooled as (
    select
        destinations.group_number,
        ties.is_by_prediction,
        ties.sort_key,
        sum(ties.n_rows) as n_rows,
        sum(ties.predicted) as predicted,
        sum(ties.actual) as actual
    from ties
    inner join destinations on ties.span_number = destinations.span_number
    group by destinations.group_number, ties.is_by_prediction, ties.sort_key
),

-- Tied installs share the middle of the places that they take. `place` is twice that, to stay whole.
placed as (
    select
        *,
        2 * sum(n_rows) over (partition by group_number, is_by_prediction order by sort_key rows unbounded preceding) - n_rows as place,
        sum(n_rows) over (partition by group_number, is_by_prediction) as n_installs
    from pooled
),

deciles as (
    select
        group_number,
        is_by_prediction,
        decile,
        cast(sum(n_rows) as bigint) as n_installs,
        sum(predicted) as predicted,
        sum(actual) as actual,
        sum(actual * ({{ forecast_eval.ratio('place', 'n_installs') }} - 1)) as concentration
    from (
        select *, {{ forecast_eval.floor_divide('5 * place', 'n_installs') }} + 1 as decile
        from placed
    ) as cut
    group by group_number, is_by_prediction, decile
),

with_gini as (
    select
        *,
        sum(case when is_by_prediction then concentration end) over (partition by group_number) as by_prediction,
        sum(case when not is_by_prediction then concentration end) over (partition by group_number) as by_actual
    from deciles
)

select
    {{ keys }},
    decile,
    n_installs,
    predicted / n_installs as mean_predicted,
    {{ forecast_eval.ltv_net_amount('actual') }} / n_installs as mean_actual,
    {{ forecast_eval.ratio('by_prediction', forecast_eval.ltv_net_amount('by_actual')) }} as normalized_gini
from with_gini
inner join (select distinct group_number, {{ keys }} from destinations) as named on with_gini.group_number = named.group_number
where is_by_prediction
