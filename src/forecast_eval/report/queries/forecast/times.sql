-- The drawn models' error by weekday, time of day and month. Only the lead has it by weekday and time together.
with {{ forecast.drawn() }}

select
    scores.dataset, scores.model, scores.segment, scores.segment_value, scores.n, scores.bias_ratio,
    {{ forecast.error('scores') }} as error
from {{ ref('forecast_scores_by_segment') }} as scores
inner join drawn on scores.dataset = drawn.dataset and scores.model = drawn.model
where scores.segment in {{ forecast.calendar_segments() }} and (drawn.slot = 1 or scores.segment <> 'weekday_time')
order by scores.segment, scores.segment_value
