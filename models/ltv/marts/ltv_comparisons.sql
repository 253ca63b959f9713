-- One row per model, reference (each other model, and the baseline), revenue type, scheme and horizon, on the rows both have.
{{ config(enabled=forecast_eval.ltv_uses('comparisons')) }}
{%- set keys = ['dataset', 'model', 'subset', 'rival', 'revenue_type', 'scheme', 'horizon_days'] %}
{%- set key_list = keys | join(', ') %}
{%- set slot = forecast_eval.to_seconds(forecast_eval.as_timestamp('coalesce(install_date, install_month)')) %}

-- A slot is an install date, or a month. Over the revenue of all slots, these differences add up to that in wape.
with differences as (
    select
        {{ key_list }},
        install_date,
        install_month,
        sum(abs(reference_predicted - shared_actual) - abs(shared_predicted - shared_actual)) as gain,
        sum(abs(shared_actual)) as revenue
    from {{ ref('forecast_eval', 'int_ltv_cohorts') }}
    where subset <> 'paid' and n_shared > 0 and install_month is not null
    group by {{ key_list }}, install_date, install_month
),

spaced as (
    select
        {{ key_list }},
        {{ slot }} as slot,
        {{ slot }} - lag({{ slot }}) over (partition by {{ key_list }} order by {{ slot }}) as step_seconds,
        {{ forecast_eval.ratio('gain', 'sum(revenue) over (partition by ' ~ key_list ~ ')') }} as difference
    from differences
),

-- Installs less than a horizon apart live through the same days, so their errors are not independent.
spans as (
    select
        {{ key_list }},
        count(*) as n_periods,
        greatest(ceil(horizon_days * 86400.0 / {{ forecast_eval.median_of(forecast_eval.as_double('step_seconds')) }} - 0.1), 1) as span
    from spaced
    group by {{ key_list }}
),

slots as (
    select
        spaced.*,
        spans.span
    from spaced
    inner join spans on {{ forecast_eval.ltv_same(keys, 'spaced', 'spans') }}
    where spaced.difference is not null and spans.n_periods > 1
),

tests as (
    {{ forecast_eval.cosine_test('slots', keys) }}
),

p_values as (
    {{ forecast_eval.student_p_values('tests', keys) }}
),

scores as (
    select *
    from {{ ref('forecast_eval', 'int_ltv_scores') }}
    where segment is null
),

compared as (
    select
        scores.*,
        spans.n_periods,
        p_values.p_value,
        rivals.median_age as rival_age,
        {{ forecast_eval.outcome('scores.shared_wape', 'scores.reference_wape', 0) }} as outcome,
        count(case when scores.model = 'baseline' then 1 end) over (partition by scores.dataset) > 0 as is_name_taken
    from scores
    left join spans on {{ forecast_eval.ltv_same(keys, 'scores', 'spans') }}
    left join p_values on {{ forecast_eval.ltv_same(keys, 'scores', 'p_values') }}
    left join scores as rivals
        on
            scores.dataset = rivals.dataset
            and scores.rival = rivals.model
            and scores.revenue_type = rivals.revenue_type
            and scores.scheme = rivals.scheme
            and scores.horizon_days = rivals.horizon_days
            and scores.subset = 'shared' and rivals.subset = 'own'
)

select
    dataset,
    model,
    case when subset = 'shared' then rival when is_name_taken then 'baseline (early revenue)' else 'baseline' end as reference_model,
    case when subset = 'shared' then 'model' else 'baseline' end as reference_role,
    revenue_type,
    scheme,
    horizon,
    horizon_days,
    n_shared_cohorts as n_cohorts,
    n_shared as n_rows,
    coalesce(n_periods, 0) as n_periods,
    shared_wape as prediction_error,
    reference_wape as reference_error,
    {{ forecast_eval.skill('shared_wape', 'reference_wape', 0) }} as skill,
    p_value,
    {{ forecast_eval.verdict('p_value', 'outcome') }} as verdict,
    median_age,
    case when subset = 'shared' then rival_age else {{ forecast_eval.ltv_early_days() - 1 }} end as reference_median_age
from compared
where n_shared > 0
