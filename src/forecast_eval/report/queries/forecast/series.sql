-- The chosen series, worst first.
{% import 'steps.sql' as steps with context %}
with {{ steps.chosen() }}

select chosen.*, series.n_actuals
from chosen
inner join {{ ref('forecast_series') }} as series on chosen.dataset = series.dataset and chosen.series_id = series.series_id
order by chosen.place
