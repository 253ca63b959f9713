-- How often the drawn models' calls to keep or cut a cohort were right.
with {{ ltv.drawn() }}

select scores.*
from {{ ref('ltv_decision_scores') }} as scores
inner join drawn on scores.dataset = drawn.dataset and scores.model = drawn.model
order by scores.scheme, scores.horizon_days, drawn.slot
