-- The drawn models' errors by revenue type, scheme and horizon, with how far each scheme can be trusted.
with {{ ltv.drawn() }}

select errors.*, drawn.slot, trusted.tolerance, trusted.trusted_horizon, trusted.stopped_by
from {{ ref('ltv_weighted_errors') }} as errors
inner join drawn on errors.dataset = drawn.dataset and errors.model = drawn.model
inner join {{ ref('ltv_trusted_horizons') }} as trusted
    on
        errors.dataset = trusted.dataset and errors.model = trusted.model
        and errors.revenue_type = trusted.revenue_type and errors.scheme = trusted.scheme
order by drawn.slot, {{ ltv.total_first('errors') }}, errors.scheme, errors.horizon_days
