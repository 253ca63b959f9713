-- One row per model and way of averaging. The sums belong to the pooled row alone.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set registry = forecast_eval.score_registry() %}
{%- set nothing = {} %}
{%- for name, sum in registry.sums.items() %}
    {%- do nothing.update({name: forecast_eval.literal(none, 'bigint' if 'count_of' in sum else 'double')}) %}
{%- endfor %}

with sums as (
    select * from {{ ref('forecast_eval', 'int_forecast_sums') }}
    where period is not null
),

pooled as (
    {{ forecast_eval.pooled_scores('sums', []) }}
),

units as (
    select 'series' as averaging, dataset, model, role, n, {{ registry.metrics | join(', ') }}
    from {{ ref('forecast_eval', 'forecast_scores_by_series') }}
    union all
    select 'folds' as averaging, dataset, model, role, n, {{ registry.metrics | join(', ') }}
    from {{ ref('forecast_eval', 'forecast_scores_by_fold') }}
),

scores as (
    select
        dataset,
        model,
        role,
        averaging,
        cast(sum(n) as bigint) as n,
        {%- for name in registry.metrics %}
        avg({{ name }}) as {{ name }},
        {%- endfor %}
        {%- for name in registry.sums if name != 'n' %}
        {{ nothing[name] }} as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from units
    group by dataset, model, role, averaging

    union all

    select
        dataset,
        model,
        role,
        'median',
        cast(sum(n) as bigint)
        {%- for name in registry.metrics %},
        {{ forecast_eval.median_of(name) }}
        {%- endfor %}
        {%- for name in registry.sums if name != 'n' %},
        {{ nothing[name] }}
        {%- endfor %}
    from units
    where averaging = 'series'
    group by dataset, model, role

    union all

    select dataset, model, role, 'pooled', n, {{ (registry.metrics | list + registry.sums | reject('eq', 'n') | list) | join(', ') }}
    from pooled
)

select
    scores.*,
    counts.n_series
from scores
inner join (
    select dataset, model, count(*) as n_series from {{ ref('forecast_eval', 'forecast_scores_by_series') }} group by dataset, model
) as counts on scores.dataset = counts.dataset and scores.model = counts.model
