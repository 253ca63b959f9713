-- The drawn models' error in the newest runs that measured it as today's does.
with {{ forecast.drawn() }},

runs as (
    select history.dataset, history.model, history.built_at, history.n, history.prediction_error as error
    from {{ ref('forecast_history') }} as history
    inner join drawn on history.dataset = drawn.dataset and history.model = drawn.model
    where history.dataset_type = 'forecast' and history.metric = drawn.metric and history.averaging = drawn.averaging
)

{{ steps.first_rows('runs', 'built_at desc', limit=limits.runs, per='dataset, model') }}
