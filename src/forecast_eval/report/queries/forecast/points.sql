-- One row per chosen series and period, with the actual and a prediction of each drawn model.
{%- set slots = range(1, limits.drawn_models + 1) %}
with {{ forecast.chosen() }},

errors as (
    select
        errors.dataset, errors.series_id, errors.period, errors.horizon, errors.actual, errors.predicted, drawn.slot,
        min(case when drawn.slot = 1 then errors.horizon end)
            over (partition by errors.dataset, errors.series_id, errors.period) as lead_horizon
    from {{ ref('forecast_errors') }} as errors
    inner join chosen on errors.dataset = chosen.dataset and errors.series_id = chosen.series_id
    inner join drawn on errors.dataset = drawn.dataset and errors.model = drawn.model
),

-- Of a period's several cutoffs, the lead shows its latest, and no other model one later than that.
latest as (
    select errors.*, row_number() over (partition by dataset, series_id, period, slot order by horizon) as recency
    from errors
    where horizon >= coalesce(lead_horizon, 0)
),

-- A series that never sold has no actuals but the zeros that it is scored against.
periods as (
    select dataset, series_id, period, actual, slot, predicted, horizon from latest where recency = 1

    union all

    select actuals.dataset, actuals.series_id, actuals.period, actuals.actual, 0, null, null
    from {{ ref('forecast_actuals') }} as actuals
    inner join chosen on actuals.dataset = chosen.dataset and actuals.series_id = chosen.series_id
),

widened as (
    select
        dataset, series_id, period,
        coalesce(max(case when slot > 0 then actual end), max(actual)) as actual
        {%- for slot in slots %},
        max(case when slot = {{ slot }} then predicted end) as predicted_{{ slot }},
        max(case when slot = {{ slot }} then horizon end) as horizon_{{ slot }}
        {%- endfor %}
    from periods
    group by dataset, series_id, period
),

points as (
    select
        widened.*,
        chosen.room,
        max(case when widened.predicted_1 is not null then widened.period end)
            over (partition by widened.dataset, widened.series_id) as last_scored
    from widened
    inner join chosen on widened.dataset = chosen.dataset and widened.series_id = chosen.series_id
)

-- The room goes first to the periods that lead up to the last one scored.
select
    dataset, series_id, period, actual
    {%- for slot in slots %}, predicted_{{ slot }}, horizon_{{ slot }}{% endfor %}
from (
    select
        points.*,
        row_number() over (
            partition by dataset, series_id order by case when period > last_scored then period end nulls first, period desc
        ) as place
    from points
) as numbered
where place <= room
order by period
