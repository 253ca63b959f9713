-- The drawn models' error in the values of each segment where the lead does worst, and in the largest.
with {{ forecast.drawn() }},

errors as (
    select
        scores.dataset, scores.model, scores.segment, scores.segment_value, scores.sum_abs_actual, scores.sum_abs_error,
        drawn.slot, drawn.perfect, {{ forecast.error('scores') }} as error
    from {{ ref('forecast_scores_by_segment') }} as scores
    inner join drawn on scores.dataset = drawn.dataset and scores.model = drawn.model
    where scores.segment not in {{ forecast.calendar_segments() }}
),

places as (
    select
        dataset, segment, segment_value,
        row_number() over (
            partition by dataset, segment
            order by
                max(case when slot = 1 and error is null and sum_abs_error > 0 then sum_abs_error end) desc nulls last,
                max(case when slot = 1 then abs(error - perfect) end) desc nulls last,
                segment_value
        ) as place,
        row_number() over (partition by dataset, segment order by max(sum_abs_actual) desc, segment_value) as size_place,
        count(*) over (partition by dataset, segment) as n_total
    from errors
    group by dataset, segment, segment_value
)

select errors.*, places.n_total
from errors
inner join places on errors.dataset = places.dataset and errors.segment = places.segment and errors.segment_value = places.segment_value
where places.place <= {{ limits.short_list }} or places.size_place <= {{ limits.largest_values }}
order by errors.segment, places.place
