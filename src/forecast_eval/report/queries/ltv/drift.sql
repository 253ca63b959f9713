-- The drawn models' error in the newest install months and weeks.
with {{ ltv.drawn() }},

{{ ltv.timeline() }},

periods as (
    select
        scores.dataset, scores.model, scores.revenue_type, scores.scheme, scores.horizon, scores.install_period,
        scores.period_start, scores.wape, scores.n_cohorts
    from {{ ref('ltv_scores_by_period') }} as scores
    inner join drawn on scores.dataset = drawn.dataset and scores.model = drawn.model
    inner join timeline
        on scores.dataset = timeline.dataset and scores.revenue_type = timeline.revenue_type and scores.scheme = timeline.scheme
)

{{ steps.first_rows('periods', 'period_start desc', limit=limits.install_periods, per='dataset, model, revenue_type, horizon, install_period') }}
