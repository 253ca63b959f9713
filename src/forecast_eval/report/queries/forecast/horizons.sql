-- The drawn models' error at their nearest horizons.
{% import 'steps.sql' as steps with context %}
with {{ steps.drawn() }}

select * from (
    select
        scores.dataset, scores.model, scores.horizon, scores.n, {{ steps.error('scores') }} as error,
        dense_rank() over (partition by scores.dataset order by scores.horizon) as place,
        max(scores.horizon) over (partition by scores.dataset) as furthest
    from {{ ref('forecast_scores_by_horizon') }} as scores
    inner join drawn on scores.dataset = drawn.dataset and scores.model = drawn.model
) as numbered
where place <= {{ limits.horizons }}
order by horizon
