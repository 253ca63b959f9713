-- One row per prediction that a model shares with another or with a benchmark. Two of one role meet once.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='view') }}

{%- set contestants, models = ref('forecast_eval', 'int_forecast_contestants'), ref('forecast_eval', 'int_forecast_models') %}

select
    own.model_key,
    other.model_key as reference_key,
    own.predicted,
    other.predicted as reference_predicted,
    false as is_benchmark,
    {{ forecast_eval.exam_columns('own.') }}
from {{ contestants }} as own
inner join {{ contestants }} as other
    on own.series_key = other.series_key and own.cutoff_index = other.cutoff_index and own.period_index = other.period_index
inner join {{ models }} as own_model on own.model_key = own_model.model_key
inner join {{ models }} as other_model on other.model_key = other_model.model_key
where own.model_key < other.model_key and own_model.role = other_model.role

union all

-- A prediction meets the benchmark as it stood then: by time where both have one, and otherwise by cutoff.
select
    own.model_key,
    benchmarks.model_key as reference_key,
    own.predicted,
    benchmarks.value as reference_predicted,
    true as is_benchmark,
    {{ forecast_eval.exam_columns('own.') }}
from {{ contestants }} as own
inner join {{ models }} as models on own.model_key = models.model_key
inner join {{ ref('forecast_eval', 'int_forecast_benchmark_vintages') }} as benchmarks
    on own.series_key = benchmarks.series_key and own.period_index = benchmarks.period_index
where
    models.role = 'model'
    and case
        when own.made_at is not null and benchmarks.is_dated
            then benchmarks.made_at <= own.made_at and coalesce(own.made_at < benchmarks.replaced_at, true)
        else benchmarks.cutoff_index <= own.cutoff_index and coalesce(own.cutoff_index < benchmarks.replaced_at_cutoff_index, true)
    end
