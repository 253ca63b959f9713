-- The chosen series, worst first, each with its champion.
with {{ forecast.chosen() }}

select chosen.*, series.n_actuals, champions.model as champion
from chosen
left join {{ ref('forecast_series') }} as series on chosen.dataset = series.dataset and chosen.series_id = series.series_id
left join {{ ref('forecast_champions') }} as champions on chosen.dataset = champions.dataset and chosen.series_id = champions.series_id
order by chosen.place
