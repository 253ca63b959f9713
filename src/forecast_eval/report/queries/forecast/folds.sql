-- The drawn models' error in the newest folds.
{% import 'steps.sql' as steps with context %}
with {{ steps.drawn() }}

select * from (
    select
        scores.dataset, scores.model, scores.fold, scores.n, {{ steps.error('scores') }} as error,
        dense_rank() over (partition by scores.dataset order by scores.fold desc) as place,
        min(scores.fold) over (partition by scores.dataset) as oldest
    from {{ ref('forecast_scores_by_fold') }} as scores
    inner join drawn on scores.dataset = drawn.dataset and scores.model = drawn.model
) as numbered
where place <= {{ limits.folds }}
order by fold
