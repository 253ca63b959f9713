-- The lead against the other drawn models and the baseline.
with {{ ltv.drawn() }}

select comparisons.*
from {{ ref('ltv_comparisons') }} as comparisons
inner join drawn on comparisons.dataset = drawn.dataset and comparisons.model = drawn.model and drawn.slot = 1
left join drawn as others on comparisons.dataset = others.dataset and comparisons.reference_model = others.model
where comparisons.reference_role = 'baseline' or others.slot is not null
order by others.slot nulls first, {{ ltv.total_first('comparisons') }}, comparisons.scheme, comparisons.horizon_days
