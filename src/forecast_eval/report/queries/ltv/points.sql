-- Actual and predicted revenue of the newest install dates, or months where no scheme has dates.
with {{ ltv.drawn() }},

{{ ltv.timeline() }},

totals as (
    select
        cohorts.dataset, cohorts.model, cohorts.revenue_type, cohorts.horizon,
        coalesce(cohorts.install_date, cohorts.install_month) as installed_on,
        count(cohorts.install_date) as n_dated,
        sum(cohorts.actual) as actual,
        sum(cohorts.predicted) as predicted
    from {{ ref('ltv_cohorts') }} as cohorts
    inner join drawn on cohorts.dataset = drawn.dataset and cohorts.model = drawn.model
    inner join timeline
        on cohorts.dataset = timeline.dataset and cohorts.revenue_type = timeline.revenue_type and cohorts.scheme = timeline.scheme
    group by cohorts.dataset, cohorts.model, cohorts.revenue_type, cohorts.horizon, coalesce(cohorts.install_date, cohorts.install_month)
)

{{ steps.first_rows('totals', 'installed_on desc', limit=limits.install_dates, per='dataset, model, revenue_type, horizon') }}
