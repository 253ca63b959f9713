-- One row per fold, and per series where each has its own folds.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set edges = ['train_start', 'cutoff', 'test_start', 'test_end'] %}

with series_folds as (
    select
        spans.dataset,
        folds.fold,
        case when settings.aligns_series then spans.series_id end as series_id
        {%- for edge in edges %},
        {{ forecast_eval.series_period('folds.' ~ edge ~ '_index', 'spans', edge ~ 's') }} as {{ edge }}
        {%- endfor %}
    from {{ ref('forecast_eval', 'int_forecast_series_folds') }} as folds
    inner join {{ ref('forecast_eval', 'int_forecast_spans') }} as spans on folds.series_key = spans.series_key
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on folds.dataset_key = settings.dataset_key
    {%- for edge in edges %}
    left join {{ ref('forecast_eval', 'int_forecast_observed_periods') }} as {{ edge }}s
        on folds.series_key = {{ edge }}s.series_key and folds.{{ edge }}_index = {{ edge }}s.period_index
    {%- endfor %}
)

select
    dataset,
    fold,
    series_id,
    min(train_start) as train_start,
    max(cutoff) as cutoff,
    min(test_start) as test_start,
    max(test_end) as test_end,
    count(*) as n_series
from series_folds
group by dataset, fold, series_id

union all

select
    settings.dataset,
    folds.fold,
    {{ forecast_eval.as_text('null') }} as series_id,
    folds.train_start,
    folds.cutoff,
    folds.test_start,
    folds.test_end,
    folds.n_series
from {{ ref('forecast_eval', 'int_forecast_cutoff_folds') }} as folds
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on folds.dataset_key = settings.dataset_key
