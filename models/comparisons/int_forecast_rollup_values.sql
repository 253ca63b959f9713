-- One row per model and complete sum: alone, with no reference, and beside each baseline or benchmark that has all its rows.
{{ config(enabled=forecast_eval.uses('rollups')) }}

{%- set columns = 'dataset_key, series_key, cutoff, period, horizon, actual, predicted' %}
{%- set models, sizes = ref('forecast_eval', 'int_forecast_models'), ref('forecast_eval', 'int_forecast_rollup_sizes') %}

with predictions as (
    select model_key, cast(null as bigint) as reference_key, {{ columns }}, {{ forecast_eval.as_double('null') }} as reference_predicted
    from ({{ forecast_eval.every_error() }}) as errors
    {%- if forecast_eval.has_dataset('models') %}

    union all

    select model_key, reference_key, {{ columns }}, reference_predicted
    from {{ ref('forecast_eval', 'int_forecast_pair_rows') }}
    where reference_key in (select model_key from {{ models }} where role = 'benchmark')

    union all

    select errors.model_key, models.model_key as reference_key, errors.{{ columns }},
        {{ forecast_eval.column_with_bit('models.column_bit', forecast_eval.baselines_in_use()) }}
    from ({{ forecast_eval.model_errors() }}) as errors
    {{ forecast_eval.join_models_of('errors') }}
    where models.role = 'baseline'
    {%- endif %}
),

-- Our own models follow the user's: where every input has a constant horizon, so do they.
fixed_horizons as (
    select
        models.model_key,
        case when models.origin = 'predictions' then models.has_fixed_horizon else supplied.all_fixed = 1 and not settings.has_backtest end
            as is_fixed
    from {{ models }} as models
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on models.dataset_key = settings.dataset_key
    left join (
        select
            dataset_key,
            coalesce(
                min(case when role = 'model' and has_fixed_horizon then 1 when role = 'model' then 0 end),
                min(case when has_fixed_horizon then 1 else 0 end)
            ) as all_fixed
        from {{ models }}
        where origin = 'predictions'
        group by dataset_key
    ) as supplied on models.dataset_key = supplied.dataset_key
),

placed as (
    select
        predictions.*,
        members.rollup_name,
        members.group_key,
        {{ forecast_eval.period_index('predictions.period', 'members.bucket') }} as bucket_index,
        case when fixed_horizons.is_fixed then predictions.horizon else {{ forecast_eval.to_seconds('predictions.cutoff') }} end as vintage
    from predictions
    inner join {{ ref('forecast_eval', 'int_forecast_rollup_members') }} as members on predictions.series_key = members.series_key
    inner join fixed_horizons on predictions.model_key = fixed_horizons.model_key
    where predictions.dataset_key in ({{ forecast_eval.dataset_keys('rollups') }})
),

summed as (
    select
        placed.dataset_key,
        placed.model_key,
        placed.reference_key,
        placed.rollup_name,
        placed.group_key,
        placed.bucket_index,
        count(*) as n_rows,
        count(case when sizes.is_owed then 1 end) as n_owed_rows,
        sum(case when not sizes.is_owed then {{ forecast_eval.ratio(1, 'sizes.n_rows') }} else 0 end) as n_dead_series,
        sum(placed.actual) as actual,
        sum(placed.predicted) as predicted,
        sum(placed.reference_predicted) as reference_predicted
    from placed
    inner join {{ sizes }} as sizes
        on placed.group_key = sizes.group_key and placed.bucket_index = sizes.bucket_index and placed.series_key = sizes.series_key
    group by placed.dataset_key, placed.model_key, placed.reference_key, placed.rollup_name,
        placed.group_key, placed.bucket_index, placed.vintage
),

groups_due as (
    select group_key, bucket_index, sum(n_rows) as n_rows, sum(case when is_owed then n_rows else 0 end) as n_owed_rows
    from {{ sizes }}
    group by group_key, bucket_index
)

-- A dead series may be left out of a sum, but not in part.
select
    summed.dataset_key,
    summed.model_key,
    summed.reference_key,
    summed.rollup_name,
    summed.n_rows,
    groups_due.n_rows as n_rows_due,
    summed.actual,
    summed.predicted,
    summed.reference_predicted,
    settings.is_count,
    {{ forecast_eval.allowed_error('summed.actual') }} as allowed_error
from summed
inner join groups_due
    on summed.group_key = groups_due.group_key and summed.bucket_index = groups_due.bucket_index
        and summed.n_owed_rows = groups_due.n_owed_rows
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on summed.dataset_key = settings.dataset_key
where abs(summed.n_dead_series - floor(summed.n_dead_series + 0.5)) < 1e-7
