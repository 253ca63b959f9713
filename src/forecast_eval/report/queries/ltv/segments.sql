-- The lead's weakest values of each dimension that has several: those beyond the tolerance first, then by money missed.
-- One `stands_out` if its error is also a fifth above that of all values together.
with {{ ltv.drawn() }},

scores as (
    select scores.*, trusted.tolerance
    from {{ ref('ltv_scores_by_segment') }} as scores
    inner join drawn on scores.dataset = drawn.dataset and scores.model = drawn.model and drawn.slot = 1
    inner join {{ ref('ltv_trusted_horizons') }} as trusted
        on
            scores.dataset = trusted.dataset and scores.model = trusted.model
            and scores.revenue_type = trusted.revenue_type and scores.scheme = trusted.scheme
),

-- In the coarsest scheme that has a dimension, the least of a value's error is noise.
schemes as (
    select
        dataset, revenue_type, segment, scheme,
        row_number() over (partition by dataset, revenue_type, segment order by sum(n_cohorts), scheme) as fineness
    from scores
    group by dataset, revenue_type, segment, scheme
    having count(distinct segment_value) > 1
),

coarsest as (
    select
        scores.*,
        case when scores.money_missed > 0 and coalesce(scores.wape > scores.tolerance + 1e-12, true) then 1 else 0 end as is_beyond,
        case
            when scores.money_missed > 0 and coalesce(scores.wape > greatest(scores.tolerance + 1e-12, 1.2 * whole.wape), true) then 1 else 0
        end as stands_out
    from scores
    inner join schemes
        on
            scores.dataset = schemes.dataset and scores.revenue_type = schemes.revenue_type
            and scores.segment = schemes.segment and scores.scheme = schemes.scheme
    inner join {{ ref('ltv_weighted_errors') }} as whole
        on
            scores.dataset = whole.dataset and scores.model = whole.model and scores.revenue_type = whole.revenue_type
            and scores.scheme = whole.scheme and scores.horizon = whole.horizon
    where schemes.fineness = 1
)

{{ steps.first_rows(
    'coarsest', 'stands_out desc, is_beyond desc, money_missed desc, segment_value',
    limit=limits.largest_values, per='dataset, revenue_type, horizon, segment') }}
