{#- A backtest with no fold, or with too many rows. -#}
{% macro backtest_problems() -%}
{%- set limit = forecast_eval.size_limit('forecast_max_rows') -%}
with anchors as (
    select dataset_key, count(*) as n_folds, count(distinct anchor_key) as n_anchors, avg(test_end - test_start) as test_seconds
    from {{ ref('forecast_eval', 'int_forecast_folds') }}
    group by dataset_key
),

series as (
    select dataset_key, count(*) as n_series, max(n_actuals) as most_actuals, avg(spacing_seconds) as spacing_seconds
    from {{ ref('forecast_eval', 'int_forecast_series') }}
    group by dataset_key
),

sizes as (
    select
        settings.dataset,
        anchors.n_folds,
        series.most_actuals,
        {{ forecast_eval.ratio('anchors.n_folds', 'anchors.n_anchors') }} * series.n_series * anchors.test_seconds / case
            when settings.is_observed and settings.snaps then series.spacing_seconds
            else {{ forecast_eval.period_length() }}
        end as n_rows
    from {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings
    inner join series on settings.dataset_key = series.dataset_key
    left join anchors on settings.dataset_key = anchors.dataset_key
    where settings.has_backtest
)

select
    dataset,
    case
        when n_folds is null then {{ forecast_eval.sentence(
            'no fold fits: the longest series has {} whole periods, and a fold needs backtest.min_train_size, gap and test_size together. Lower them, or check complete_through.',
            ['most_actuals']) }}
        else {{ forecast_eval.sentence(
            'the backtest would score about {} rows, more than ' ~ limit
                ~ '. Lower backtest.folds or test_size, raise step, or raise the var forecast_max_rows.',
            ['cast(n_rows as bigint)']) }}
    end as problem
from sizes
where n_folds is null or n_rows > {{ limit }}
{%- endmacro %}
