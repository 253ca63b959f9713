-- One row per fold and anchor: the fold's boundaries in seconds. A boundary is the start of what follows it.
{{ config(enabled=forecast_eval.has_dataset('backtest')) }}

{%- set last_moment = forecast_eval.from_seconds('anchors.ends - 1') %}

with timelines as (
    {{ forecast_eval.fold_timelines() }}
),

anchors as (
    select
        dataset_key,
        anchor_key,
        min(starts) as starts,
        max(ends) as ends
    from timelines
    group by dataset_key, anchor_key
),

-- A calendar span is finished if the data reaches its last day, or if complete_through covers it.
reaches as (
    select
        settings.*,
        anchors.anchor_key,
        anchors.starts,
        greatest(anchors.ends, least({{ forecast_eval.to_seconds('settings.whole_until') }}, case
            when settings.snaps and settings.is_complete_until_given
                then {{ forecast_eval.to_seconds(forecast_eval.snap_to_period(last_moment, 'settings.snap', 1)) }}
            when settings.snaps and (settings.snap_months > 0 or settings.snap_seconds >= 86400)
                then {{ forecast_eval.to_seconds(forecast_eval.day_start(last_moment, 1)) }}
            else anchors.ends
        end)) as ends
    from anchors
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on anchors.dataset_key = settings.dataset_key
),

latest_starts as (
    select
        *,
        {{ forecast_eval.from_seconds(forecast_eval.shift_seconds('ends', 'test_size', -1)) }} as latest_start,
        {{ forecast_eval.floor_divide('ends - starts', 'step_seconds + step_months * 28 * 86400') }} as most_steps
    from reaches
),

last_folds as (
    select
        *,
        {{ forecast_eval.to_seconds(forecast_eval.snap_to_period('latest_start', 'snap')) }} as last_test_start
    from latest_starts
),

tests as (
    select
        last_folds.*,
        steps.i as steps_back,
        {{ forecast_eval.shift_seconds('last_test_start', 'step', '-steps.i') }} as test_start
    from last_folds
    {{ forecast_eval.join_integers('steps', 0, 'least(most_steps, coalesce(max_folds - 1, most_steps))') }}
),

trainings as (
    select
        *,
        {{ forecast_eval.shift_seconds('test_start', 'gap', -1) }} as train_end
    from tests
),

windows as (
    select
        dataset_key,
        anchor_key,
        starts,
        steps_back,
        {{ forecast_eval.shift_seconds('train_end', 'min_train_size', -1) }} as history_needed_from,
        {{ forecast_eval.shift_seconds('train_end', 'max_train_size', -1) }} as train_start,
        train_end,
        test_start,
        {{ forecast_eval.shift_seconds('test_start', 'test_size', 1) }} as test_end
    from trainings
)

select
    dataset_key,
    anchor_key,
    cast(max(steps_back) over (partition by dataset_key) - steps_back + 1 as integer) as fold,
    history_needed_from,
    coalesce(train_start, starts) as train_start,
    train_end,
    test_start,
    test_end
from windows
where starts <= history_needed_from
