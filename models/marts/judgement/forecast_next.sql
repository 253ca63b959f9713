-- One row per series and coming period that its champion predicts, with an 80% interval and the benchmark.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with champions as (
    select
        choices.series_key,
        models.*
    from {{ ref('forecast_eval', 'int_forecast_choices') }} as choices
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on choices.model_key = models.model_key
    where choices.is_newest
),

pending as (
    select * from {{ ref('forecast_eval', 'int_forecast_predictions') }}
    where status = 'pending' and is_point and not is_target
),

of_champions as (
    select
        predictions.series_key,
        predictions.period_index,
        predictions.period,
        predictions.cutoff_index,
        predictions.cutoff,
        predictions.horizon,
        predictions.made_at,
        predictions.status,
        predictions.actual,
        {{ forecast_eval.column_with_bit('champions.column_bit', ['predicted'] + forecast_eval.baselines_in_use()) }} as predicted
    from {{ ref('forecast_eval', 'int_forecast_baselines') }} as predictions
    inner join champions on predictions.series_key = champions.series_key
    where case when champions.role = 'baseline' then predictions.is_target else predictions.model_key = champions.model_key end
),

offered as (
    select * from of_champions
    where status = 'pending'
),

newest as (
    select
        *,
        row_number() over (partition by series_key, period_index order by cutoff_index desc, made_at desc nulls last, period asc) as recency
    from offered
    where predicted is not null
),

-- The user's own date for an unreported period is better than one worked out from the spacing.
given_dates as (
    select series_key, period_index, min(period) as period from pending group by series_key, period_index
),

benchmarks as (
    select
        pending.series_key,
        pending.period_index,
        models.model,
        pending.predicted as value,
        row_number() over (
            partition by pending.series_key, pending.period_index
            order by pending.cutoff_index desc, pending.made_at desc nulls last, models.model asc
        ) as recency
    from pending
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on pending.model_key = models.model_key and models.role = 'benchmark'
),

errors as (
    select series_key, horizon, predicted - actual as error from of_champions
    where status = 'scored'
),

past_errors as (
    select
        series_key,
        horizon,
        count(*) as n,
        sum(error * error) as squares
    from errors
    where error is not null
    group by series_key, horizon
),

all_past_errors as (
    select series_key, sum(n) as n, sum(squares) as squares, max(horizon) as furthest from past_errors group by series_key
),

-- Errors at the same horizon set the interval. With fewer than three, all horizons do, up to the furthest tested.
spreads as (
    select
        newest.*,
        case when own.n >= 3 then 'same horizon' when pooled.n >= 3 and newest.horizon <= pooled.furthest
            then 'all horizons' end as interval_basis,
        {{ forecast_eval.as_double('case when own.n >= 3 then own.n else pooled.n end') }} as n,
        case when own.n >= 3 then own.squares else pooled.squares end as squares
    from newest
    left join past_errors as own on newest.series_key = own.series_key and newest.horizon = own.horizon
    left join all_past_errors as pooled on newest.series_key = pooled.series_key
    where newest.recency = 1
),

-- The 90% point of Student's t with n degrees of freedom, by its series in 1/n.
widths as (
    select
        *,
        case
            when interval_basis is not null
                then sqrt(squares / n) * (1.2815516 + 0.8465848 / n + 0.5708905 / (n * n) + 0.2585171 / (n * n * n))
        end as half_width
    from spreads
)

select
    champions.dataset,
    series.series_id,
    coalesce(given_dates.period, widths.period) as period,
    widths.cutoff,
    widths.horizon,
    champions.model,
    widths.predicted,
    widths.predicted - widths.half_width as lower_80,
    widths.predicted + widths.half_width as upper_80,
    widths.interval_basis,
    benchmarks.model as benchmark_model,
    benchmarks.value as benchmark
from widths
inner join champions on widths.series_key = champions.series_key
inner join {{ ref('forecast_eval', 'int_forecast_scored_series') }} as series on widths.series_key = series.series_key
left join given_dates on widths.series_key = given_dates.series_key and widths.period_index = given_dates.period_index
left join benchmarks
    on widths.series_key = benchmarks.series_key and widths.period_index = benchmarks.period_index and benchmarks.recency = 1
