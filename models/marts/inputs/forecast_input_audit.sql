-- One row per input and status: what became of every input row.
{{ config(enabled=forecast_eval.has_forecasts()) }}
-- Built after the checks of {{ ref('int_forecast_models') }}

with actual_rows as (
    select
        dataset_key,
        series_key,
        period_at,
        case
            when is_missing then 'missing_value'
            when is_pending then 'pending'
            when is_history or is_scored then 'used'
            else 'superseded'
        end as status
    from {{ ref('int_forecast_actual_rows') }}
),

-- The example of a status is the earliest such row of its first series.
per_series as (
    select
        actual_rows.dataset_key,
        'actuals' as input,
        settings.actuals_relation as relation,
        actual_rows.status,
        actual_rows.series_key,
        {{ forecast_eval.as_text('null') }} as unknown_series_id,
        count(*) as n_rows,
        min(actual_rows.period_at) as period_at
    from actual_rows
    inner join {{ ref('int_forecast_datasets') }} as settings on actual_rows.dataset_key = settings.dataset_key
    group by actual_rows.dataset_key, settings.actuals_relation, actual_rows.status, actual_rows.series_key

    union all

    select
        inputs.dataset_key,
        inputs.input,
        inputs.relation,
        predictions.status,
        predictions.series_key,
        predictions.unknown_series_id,
        count(*) as n_rows,
        min(predictions.period_at) as period_at
    from (
        select
            input_key,
            series_key,
            unknown_series_id,
            period_at,
            case when status = 'scored' and is_crossed then 'crossed_quantiles' else status end as status
        from {{ ref('int_forecast_predictions') }}
        where counts_in_audit
        {%- if forecast_eval.uses('signals') %}
        union all
        select
            input_key,
            series_key,
            unknown_series_id,
            period_at,
            status
        from {{ ref('int_forecast_signal_rows') }}
        {%- endif %}
    ) as predictions
    inner join {{ ref('stg_forecast_inputs') }} as inputs on predictions.input_key = inputs.input_key
    group by inputs.dataset_key, inputs.input, inputs.relation, predictions.status, predictions.series_key, predictions.unknown_series_id
)

select
    settings.dataset,
    per_series.input,
    per_series.relation,
    per_series.status,
    cast(sum(per_series.n_rows) as bigint) as n_rows,
    min({{ forecast_eval.sentence('series `{}`, period {}', ['coalesce(series.series_id, per_series.unknown_series_id)', 'per_series.period_at']) }}) as example
from per_series
inner join {{ ref('int_forecast_datasets') }} as settings on per_series.dataset_key = settings.dataset_key
left join {{ ref('int_forecast_series') }} as series on per_series.series_key = series.series_key
group by settings.dataset, per_series.input, per_series.relation, per_series.status
