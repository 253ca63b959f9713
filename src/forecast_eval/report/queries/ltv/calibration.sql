-- The drawn models' mean prediction and revenue in each decile of their predictions.
with {{ ltv.drawn() }}

select deciles.*
from {{ ref('ltv_calibration') }} as deciles
inner join drawn on deciles.dataset = drawn.dataset and deciles.model = drawn.model
order by drawn.slot, deciles.decile
