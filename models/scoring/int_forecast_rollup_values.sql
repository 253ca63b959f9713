-- One row per model and complete sum, alone (reference_key 0) and beside each baseline or benchmark that has all its rows.
{{ config(enabled=forecast_eval.uses('rollups')) }}

{%- set columns = 'dataset_key, series_key, cutoff, period, period_index - cutoff_index as horizon, actual, predicted' %}

with predictions as (
    select model_key, 0 as reference_key, {{ columns }}, {{ forecast_eval.as_double('null') }} as reference_predicted
    from {{ ref('forecast_eval', 'int_forecast_errors') }}

    union all

    select model_key, reference_key, {{ columns }}, reference_predicted
    from {{ ref('forecast_eval', 'int_forecast_pair_rows') }}
    where reference_key in (select model_key from {{ ref('forecast_eval', 'int_forecast_models') }} where role = 'benchmark')
    {%- for name in forecast_eval.baselines_in_use() %}

    union all

    select model_key, {{ forecast_eval.baseline_key('dataset_key', name) }}, {{ columns }}, {{ name }}
    from {{ ref('forecast_eval', 'int_forecast_contestants') }}
    where {{ name }} is not null
    {%- endfor %}
),

-- Our own models follow the user's: where every input has a constant horizon, so do they.
fixed_horizons as (
    select
        models.model_key,
        case when models.origin = 'predictions' then models.has_fixed_horizon else inputs.all_fixed = 1
            and not settings.has_backtest end as is_fixed
    from {{ ref('forecast_eval', 'int_forecast_models') }} as models
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on models.dataset_key = settings.dataset_key
    left join (
        select
            dataset_key,
            coalesce(
                min(case when role = 'model' and has_fixed_horizon then 1 when role = 'model' then 0 end),
                min(case when has_fixed_horizon then 1 else 0 end)
            ) as all_fixed
        from {{ ref('forecast_eval', 'stg_forecast_inputs') }}
        where input like 'predictions%'
        group by dataset_key
    ) as inputs on models.dataset_key = inputs.dataset_key
),

placed as (
    select
        predictions.*,
        members.rollup_number,
        members.group_number,
        {{ forecast_eval.period_index('predictions.period', 'members.bucket') }} as bucket_index,
        case when fixed_horizons.is_fixed then predictions.horizon else {{ forecast_eval.to_seconds('predictions.cutoff') }} end as vintage
    from predictions
    inner join {{ ref('forecast_eval', 'stg_forecast_rollups') }} as members on predictions.series_key = members.series_key
    inner join fixed_horizons on predictions.model_key = fixed_horizons.model_key
),

summed as (
    select
        dataset_key,
        model_key,
        reference_key,
        rollup_number,
        group_number,
        bucket_index,
        count(*) as n_rows,
        sum(actual) as actual,
        sum(predicted) as predicted,
        sum(reference_predicted) as reference_predicted
    from placed
    group by dataset_key, model_key, reference_key, rollup_number, group_number, bucket_index, vintage
)

select
    summed.model_key,
    summed.reference_key,
    summed.rollup_number,
    summed.actual,
    summed.predicted,
    summed.reference_predicted,
    settings.is_count,
    {{ forecast_eval.allowed_error('summed.actual') }} as allowed_error
from summed
inner join {{ ref('forecast_eval', 'int_forecast_rollup_sizes') }} as sizes
    on
        summed.dataset_key = sizes.dataset_key and summed.rollup_number = sizes.rollup_number
        and summed.group_number = sizes.group_number and summed.bucket_index = sizes.bucket_index and summed.n_rows = sizes.n_rows
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on summed.dataset_key = settings.dataset_key
