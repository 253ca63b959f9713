-- The drawn models' errors by revenue type, scheme and horizon, with how far each scheme can be trusted.
{% import 'steps.sql' as steps with context %}
with {{ steps.drawn_ltv() }}

select
    errors.*, drawn.n_models, trusted.tolerance, trusted.trusted_horizon, trusted.trusted_horizon_days,
    trusted.first_failed_horizon, trusted.first_failed_error, trusted.stopped_at_horizon, trusted.stopped_by
from {{ ref('ltv_weighted_errors') }} as errors
inner join drawn on errors.dataset = drawn.dataset and errors.model = drawn.model
inner join {{ ref('ltv_trusted_horizons') }} as trusted
    on
        errors.dataset = trusted.dataset and errors.model = trusted.model
        and errors.revenue_type = trusted.revenue_type and errors.scheme = trusted.scheme
order by case when errors.revenue_type = 'all' then 0 else 1 end, errors.revenue_type, errors.model, errors.scheme, errors.horizon_days
