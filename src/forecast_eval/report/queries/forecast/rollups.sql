-- The drawn models' error in each roll-up, which has a metric of its own.
with {{ forecast.drawn() }}

select
    scores.dataset, scores.rollup_name, scores.model, scores.metric, scores.n, scores.coverage, scores.bias_ratio, scores.baseline_model, scores.skill,
    {{ forecast.error('scores', chooser='scores') }} as error
from {{ ref('forecast_scores_by_rollup') }} as scores
inner join drawn on scores.dataset = drawn.dataset and scores.model = drawn.model
order by scores.rollup_name, drawn.slot
