-- One row per fold, and per series where each has its own folds. Without a backtest, each distinct cutoff is a fold.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set edges = ['train_start', 'cutoff', 'test_start', 'test_end'] %}

with folds as (
    select dataset_key, series_key, fold, train_start_index, cutoff_index, test_start_index, test_end_index
    from {{ forecast_eval.optional_ref('int_forecast_series_folds') }} as of_backtests
    {%- if forecast_eval.has_dataset('other_predictions') %}

    union all

    select
        profile.dataset_key,
        profile.series_key,
        cast(dense_rank() over (partition by profile.dataset_key order by min(profile.cutoff)) as integer),
        min(series.first_index),
        profile.cutoff_index,
        min(profile.first_scored_index),
        max(profile.last_scored_index)
    from {{ ref('forecast_eval', 'int_forecast_prediction_profile') }} as profile
    left join {{ ref('forecast_eval', 'int_forecast_series') }} as series on profile.series_key = series.series_key
    where profile.n_scored > 0
    group by profile.dataset_key, profile.series_key, profile.cutoff_index
    {%- endif %}
),

dated as (
    select
        settings.dataset,
        folds.fold,
        case when settings.aligns_series then series.series_id end as series_id
        {%- for edge in edges %},
        {{ forecast_eval.series_period('folds.' ~ edge ~ '_index', 'series', edge ~ 's', 'settings') }} as {{ edge }}
        {%- endfor %}
    from folds
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on folds.dataset_key = settings.dataset_key
    left join {{ ref('forecast_eval', 'int_forecast_series') }} as series on folds.series_key = series.series_key
    {%- for edge in edges %}
    {{ forecast_eval.join_observed(edge ~ 's', 'folds.series_key', 'folds.' ~ edge ~ '_index') }}
    {%- endfor %}
)

select
    dataset,
    fold,
    series_id,
    min({{ forecast_eval.dataset_series_id('dataset', 'series_id') }}) as dataset_series_id,
    min(train_start) as train_start,
    max(cutoff) as cutoff,
    min(test_start) as test_start,
    max(test_end) as test_end,
    count(*) as n_series
from dated
group by dataset, fold, series_id
