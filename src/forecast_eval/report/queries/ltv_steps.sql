{#- Steps that the queries of LTV datasets share. -#}

{#- `standings`: every model by `slot`. First come those that cover nearly as many rows as any, then those trusted longest
    on total revenue in every scheme, then those with the least error beside the others in the same cells.
    `drawn` is the first few, and slot 1 is the lead. -#}
{% macro drawn() -%}
cells as (
    select
        dataset, model, coverage,
        wape / nullif(avg(wape) over (partition by dataset, revenue_type, scheme, horizon), 0) as relative_error
    from {{ ref('ltv_weighted_errors') }}
),

records as (
    select
        dataset, model, avg(relative_error) as relative_error,
        case when avg(coverage) >= 0.9 * max(avg(coverage)) over (partition by dataset) then 0 else 1 end as is_thin
    from cells
    group by dataset, model
),

trust as (
    select dataset, model, min(coalesce(trusted_horizon_days, 0)) as trusted_days
    from {{ ref('ltv_trusted_horizons') }}
    where revenue_type = 'all'
    group by dataset, model
),

standings as (
    select
        records.dataset,
        records.model,
        row_number() over (
            partition by records.dataset
            order by records.is_thin, coalesce(trust.trusted_days, 0) desc, records.relative_error nulls last, records.model
        ) as slot,
        count(*) over (partition by records.dataset) as n_models
    from records
    left join trust on records.dataset = trust.dataset and records.model = trust.model
),

drawn as (
    select * from standings where slot <= {{ limits.drawn_models }}
)
{%- endmacro %}


{#- `timeline`: each revenue type's coarsest scheme by date, or else by month. Every scheme holds the same installs, so
    only one may be added up. -#}
{% macro timeline() -%}
timeline as (
    select * from (
        select
            dataset, revenue_type, scheme,
            row_number() over (
                partition by dataset, revenue_type order by case when count(install_date) > 0 then 0 else 1 end, count(*), scheme
            ) as preference
        from {{ ref('ltv_cohorts') }}
        where coalesce(install_date, install_month) is not null
        group by dataset, revenue_type, scheme
    ) as schemes
    where preference = 1
)
{%- endmacro %}


{#- Orders a query by revenue type, the total first. -#}
{% macro total_first(table) -%}
case when {{ table }}.revenue_type = 'all' then 0 else 1 end, {{ table }}.revenue_type
{%- endmacro %}
