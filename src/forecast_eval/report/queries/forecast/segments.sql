-- The drawn models' error in each segment's largest values.
{% import 'steps.sql' as steps with context %}
with {{ steps.drawn() }},

errors as (
    select
        scores.dataset, scores.model, scores.segment, scores.segment_value, scores.n, scores.sum_abs_actual,
        {{ steps.error('scores') }} as error
    from {{ ref('forecast_scores_by_segment') }} as scores
    inner join drawn on scores.dataset = drawn.dataset and scores.model = drawn.model
),

sizes as (
    select
        dataset, segment, segment_value,
        row_number() over (partition by dataset, segment order by max(sum_abs_actual) desc, segment_value) as place,
        count(*) over (partition by dataset, segment) as n_total
    from errors
    group by dataset, segment, segment_value
)

select errors.*, sizes.n_total
from errors
inner join sizes on errors.dataset = sizes.dataset and errors.segment = sizes.segment and errors.segment_value = sizes.segment_value
where sizes.place <= {{ limits.segment_values }}
order by errors.segment, sizes.place
