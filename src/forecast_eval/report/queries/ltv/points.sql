-- Actual and predicted revenue of the newest install dates, or months where no scheme has dates.
{% import 'steps.sql' as steps with context %}
with {{ steps.drawn_ltv() }},

-- Every scheme holds the same installs, so only one may be added up.
schemes as (
    select
        dataset, revenue_type, scheme,
        row_number() over (
            partition by dataset, revenue_type order by case when count(install_date) > 0 then 0 else 1 end, count(*), scheme
        ) as preference
    from {{ ref('ltv_cohorts') }}
    where coalesce(install_date, install_month) is not null
    group by dataset, revenue_type, scheme
),

totals as (
    select
        cohorts.dataset, cohorts.model, cohorts.revenue_type, cohorts.horizon,
        coalesce(cohorts.install_date, cohorts.install_month) as installed_on,
        count(cohorts.install_date) as n_dated,
        sum(cohorts.actual) as actual,
        sum(cohorts.predicted) as predicted
    from {{ ref('ltv_cohorts') }} as cohorts
    inner join drawn on cohorts.dataset = drawn.dataset and cohorts.model = drawn.model
    inner join schemes
        on cohorts.dataset = schemes.dataset and cohorts.revenue_type = schemes.revenue_type and cohorts.scheme = schemes.scheme
    where schemes.preference = 1
    group by cohorts.dataset, cohorts.model, cohorts.revenue_type, cohorts.horizon, coalesce(cohorts.install_date, cohorts.install_month)
)

{{ steps.first_rows('totals', 'installed_on desc', limit=limits.install_dates, per='dataset, model, revenue_type, horizon') }}
