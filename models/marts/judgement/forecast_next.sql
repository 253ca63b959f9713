-- One row per series and coming period that its champion or a stand-in predicts, with an 80% interval and the benchmark.
-- noqa: disable=AM06
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set models = ref('forecast_eval', 'int_forecast_models') %}
{%- set band = 'cast(floor(2 * ln(greatest({}, 1)) / ln(2) + 1e-9) as integer)' %}
{%- set place = ['series_key', 'period_index', 'cutoff_index', 'period', 'made_at'] %}
{%- set pool = 'partition by dataset_key, pool_key, band' %}

with champions as (
    select
        choices.series_key,
        choices.first_recent_index,
        models.*,
        series.series_id,
        series.least_value >= 0 as is_never_negative,
        case when series.value_std > 1e-12 * series.mean_size then series.value_std end as value_std,
        case
            when series.least_value >= 0
                and (2 * series.n_nonzero < series.n_actuals or not series.is_observed and series.period_seconds between 1 and 86400)
                then nullif(series.mean_size, 0)
        end as usual_level
    from {{ ref('forecast_eval', 'int_forecast_choices') }} as choices
    inner join {{ models }} as models on choices.next_model_key = models.model_key
    inner join {{ ref('forecast_eval', 'int_forecast_series') }} as series on choices.series_key = series.series_key
    where choices.is_newest
),

-- The coming rows, and those of the last 100 cutoffs.
of_champions as (
    select
        champions.dataset_key,
        champions.model_key,
        predictions.{{ (place + ['cutoff', 'horizon', 'actual']) | join(', predictions.') }},
        predictions.status = 'pending' as is_coming,
        {{ forecast_eval.column_with_bit('champions.column_bit', ['predicted'] + forecast_eval.baselines_in_use()) }} as value,
        champions.role = 'baseline' and champions.is_never_negative as stops_at_zero,
        champions.usual_level,
        coalesce(nullif(predictions.scale_abs, 0), champions.value_std, predictions.scale_abs) as series_scale
    from {{ ref('forecast_eval', 'int_forecast_baselines') }} as predictions
    inner join champions on predictions.series_key = champions.series_key
    -- As in int_forecast_choices, a filter on the status alone would have DuckDB hold all predictions in memory.
    where
        case predictions.status when 'pending' then true when 'scored' then predictions.cutoff_index >= champions.first_recent_index end
        and case when champions.role = 'baseline' then predictions.is_target else predictions.model_key = champions.model_key end
),

-- An error is measured in the scale of MASE. Within days, and on sparse series, that grows with the root of the level.
scaled as (
    select *, series_scale * coalesce(sqrt(abs(predicted) / usual_level + 0.05), 1) as error_scale
    from (select *, case when stops_at_zero and value < 0 then 0 else value end as predicted from of_champions) as floored
    where predicted is not null
),

-- Coming rows stay apart. Past errors are counted in steps of half a percent, so that their quantiles need no sort.
counted as (
    select
        dataset_key,
        model_key,
        horizon,
        {%- for name in place %}
        case when is_coming then {{ name }} end as {{ name }},
        {%- endfor %}
        case
            when not is_coming then cast(ceil(200 * ln(greatest(abs(predicted - actual) / error_scale, 1e-12)) - 1e-6) as integer)
        end as step,
        count(*) as n,
        min(cutoff) as cutoff,
        min(predicted) as predicted,
        min(error_scale) as error_scale
    from scaled
    where is_coming or error_scale > 0
    group by 1, 2, 3, 4, 5, 6, 7, 8, 9
),

-- Horizons share a band with their neighbours: 1, 2, 3, 4 to 5, 6 to 7, 8 to 11 and so on. Band -1 holds them all.
pools as (
    select
        counted.dataset_key,
        case when kinds.i = 1 then counted.model_key else counted.dataset_key end as pool_key,
        case when kinds.i = 3 then -1 else {{ band.format('counted.horizon') }} end as band,
        counted.step,
        sum(counted.n) as n,
        max(counted.horizon) as furthest
    from counted
    cross join (
        select 1 as i
        union all
        select 2 as i
        union all
        select 3 as i
    ) as kinds
    where counted.step is not null
    group by 1, 2, 3, 4
),

-- The next error falls within the kth smallest of n with probability k / (n + 1).
widths as (
    select
        dataset_key,
        pool_key,
        band,
        max(n_errors) as n_errors,
        max(furthest) as furthest,
        min(case
            when 5 * n_within < 4 * (n_errors + 1) then null
            when step < -4000 then 0
            else exp({{ forecast_eval.as_double('step') }} / 200)
        end) as width
    from (
        select
            *,
            sum(n) over ({{ pool }} order by step rows between unbounded preceding and current row) as n_within,
            sum(n) over ({{ pool }}) as n_errors
        from pools
    ) as running
    group by dataset_key, pool_key, band
),

coming as (
    select
        *,
        {{ band.format('horizon') }} as band,
        row_number() over (partition by series_key, period_index order by cutoff_index desc, made_at desc nulls last, period asc) as recency
    from counted
    where step is null
),

pending as (
    select * from {{ ref('forecast_eval', 'int_forecast_predictions') }}
    where status = 'pending' and not is_target
),

-- The user's own date for an unreported period is better than one worked out from the spacing.
given_dates as (
    select series_key, period_index, min(period) as period from pending where is_point group by series_key, period_index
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
    inner join {{ models }} as models on pending.model_key = models.model_key and models.role = 'benchmark'
    where pending.is_point
),

own_intervals as (
    {%- set level = 'quantile_level' if forecast_eval.uses_quantiles() else forecast_eval.as_double('null') %}
    select
        model_key,
        series_key,
        cutoff_index,
        period_index,
        min(case when abs({{ level }} - 0.1) < 1e-6 then predicted end) as lower_80,
        max(case when abs({{ level }} - 0.9) < 1e-6 then predicted end) as upper_80
    from pending
    where {{ 'quantile_level is not null' if forecast_eval.uses_quantiles() else '1 = 0' }}
    group by model_key, series_key, cutoff_index, period_index
),

-- The narrowest pool with enough errors sets the width. Past the furthest horizon tested, none does.
intervals as (
    select
        coming.*,
        own.lower_80,
        own.upper_80,
        coming.error_scale * coalesce(of_model.width, of_band.width, of_dataset.width) as half_width,
        case
            when own.lower_80 is not null then 'own quantiles'
            when coming.error_scale is null or of_dataset.width is null then null
            when of_band.width is not null then 'same horizon'
            else 'all horizons'
        end as interval_basis
    from coming
    left join own_intervals as own
        on
            coming.model_key = own.model_key and coming.series_key = own.series_key and coming.cutoff_index = own.cutoff_index
            and coming.period_index = own.period_index and own.lower_80 <= own.upper_80
    left join widths as of_dataset
        on coming.dataset_key = of_dataset.pool_key and of_dataset.band = -1 and coming.horizon <= of_dataset.furthest
    left join widths as of_band on of_dataset.pool_key = of_band.pool_key and coming.band = of_band.band
    left join widths as of_model on coming.model_key = of_model.pool_key and of_band.band = of_model.band and of_model.n_errors >= 20
    where coming.recency = 1
)

{%- set lower = 'coalesce(intervals.lower_80, intervals.predicted - intervals.half_width)' %}

select
    champions.dataset,
    champions.series_id,
    {{ forecast_eval.dataset_series_id('champions.dataset', 'champions.series_id') }} as dataset_series_id,
    coalesce(given_dates.period, intervals.period) as period,
    intervals.cutoff,
    intervals.horizon,
    champions.model,
    intervals.predicted,
    case
        when champions.is_never_negative and least(intervals.predicted, coalesce(intervals.upper_80, 0)) >= 0 and {{ lower }} < 0 then 0
        else {{ lower }}
    end as lower_80,
    coalesce(intervals.upper_80, intervals.predicted + intervals.half_width) as upper_80,
    intervals.interval_basis,
    benchmarks.model as benchmark_model,
    benchmarks.value as benchmark
from intervals
inner join champions on intervals.series_key = champions.series_key
left join given_dates on intervals.series_key = given_dates.series_key and intervals.period_index = given_dates.period_index
left join benchmarks
    on intervals.series_key = benchmarks.series_key and intervals.period_index = benchmarks.period_index and benchmarks.recency = 1
