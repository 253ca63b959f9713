-- One row per model, revenue type, scheme and cohort, with the sums of its mature rows in columns per horizon.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set layout = forecast_eval.ltv_layout() %}
{%- set cuts = dict({'install_date': 'by_date', 'install_month': 'by_month'}, **layout.flags) %}
{%- set sums = [] %}
{%- for name in ['n_mature', 'n_rows', 'actual', 'predicted', 'baseline', 'shared_actual', 'shared_predicted'] %}
{%- for slot in layout.slots %}{% do sums.append(name ~ '_' ~ slot) %}{% endfor %}
{%- endfor %}

-- A row goes to the schemes of its own revenue type, and again to those of `all`.
with destinations as (
    select
        *,
        false as is_all
    from {{ ref('forecast_eval', 'stg_ltv_schemes') }}
    union all
    select
        *,
        true as is_all
    from {{ ref('forecast_eval', 'stg_ltv_schemes') }}
)

select
    family_sums.dataset,
    family_sums.model,
    case when destinations.is_all then 'all' else family_sums.revenue_type end as revenue_type,
    destinations.scheme
    {%- for column, flag in cuts.items() %},
    case when destinations.{{ flag }} then family_sums.{{ column }} end as {{ column }}
    {%- endfor %}
    {%- for name in sums %},
    {{ ('cast(sum({}) as bigint)' if name.startswith('n_') else 'sum({})').format('family_sums.' ~ name) }} as {{ name }}{% endfor %}
from {{ ref('forecast_eval', 'int_ltv_judged_sums') }} as family_sums
inner join destinations on family_sums.dataset = destinations.dataset and family_sums.family = destinations.family
where
    case
        when destinations.is_all then family_sums.adds_to_all
        when family_sums.revenue_type = 'iap' then not destinations.skips_iap
        when family_sums.revenue_type = 'ads' then not destinations.skips_ads
        when family_sums.revenue_type = 'subscription' then not destinations.skips_subscription
        else family_sums.revenue_type <> 'all'
    end
group by {{ range(1, 5 + cuts | length) | join(', ') }}
