-- One row per input and status: what became of every input row.
{{ config(enabled=forecast_eval.has_forecasts()) }}
-- Built after the checks of {{ ref('forecast_eval', 'int_forecast_models') }}

-- Where each input row of a plain dataset became one actual, they were all used and need not be read again.
with totals as (
    select
        given.dataset_key,
        cast(given.n_rows as bigint) as n_rows,
        given.dataset_key in ({{ forecast_eval.dataset_keys('plain') }}) and given.n_rows = kept.n_rows as is_all_used
    from (
        select dataset_key, sum(n_input_rows) as n_rows from {{ ref('forecast_eval', 'stg_forecast_actuals_profile') }} group by dataset_key
    ) as given
    inner join (select dataset_key, sum(n_actuals) as n_rows from {{ ref('forecast_eval', 'int_forecast_spans') }} group by dataset_key) as kept
        on given.dataset_key = kept.dataset_key
),

actual_rows as (
    select
        dataset_key,
        case when is_missing or is_pending or not (is_history or is_scored) then series_id end as example_series_id,
        period_at,
        case when is_missing then 0 when is_pending then 1 when is_history or is_scored then 2 else 3 end as status_number
    from {{ ref('forecast_eval', 'int_forecast_actual_rows') }}
    where dataset_key in (select dataset_key from totals where not is_all_used)
),

-- The example of a status is the earliest such row of its first series. Used actuals, the bulk, are only counted.
actual_counts as (
    select
        dataset_key,
        status_number,
        example_series_id,
        count(*) as n_rows,
        min(period_at) as period_at
    from actual_rows
    group by dataset_key, status_number, example_series_id

    union all

    select dataset_key, 2, null, n_rows, null from totals where is_all_used
),

per_series as (
    select
        settings.dataset_key,
        'actuals' as input,
        settings.actuals_relation as relation,
        case status_number when 0 then 'missing_value' when 1 then 'pending' when 2 then 'used' else 'superseded' end as status,
        cast(null as integer) as series_key,
        actual_counts.example_series_id as series_id,
        actual_counts.n_rows,
        actual_counts.period_at
    from actual_counts
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on actual_counts.dataset_key = settings.dataset_key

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
        from {{ ref('forecast_eval', 'int_forecast_predictions') }}
        where counts_in_audit
        {%- if forecast_eval.uses('signals') %}
        union all
        select
            input_key,
            series_key,
            unknown_series_id,
            period_at,
            status
        from {{ ref('forecast_eval', 'int_forecast_signal_rows') }}
        {%- endif %}
    ) as predictions
    inner join {{ ref('forecast_eval', 'stg_forecast_inputs') }} as inputs on predictions.input_key = inputs.input_key
    group by inputs.dataset_key, inputs.input, inputs.relation, predictions.status, predictions.series_key, predictions.unknown_series_id
)

select
    settings.dataset,
    per_series.input,
    per_series.relation,
    per_series.status,
    cast(sum(per_series.n_rows) as bigint) as n_rows,
    min(case
        when per_series.status <> 'used'
            then {{ forecast_eval.sentence('series `{}`, period {}',
                ['coalesce(series.series_id, per_series.series_id)', 'per_series.period_at']) }}
    end) as example
from per_series
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on per_series.dataset_key = settings.dataset_key
left join {{ ref('forecast_eval', 'int_forecast_series') }} as series on per_series.series_key = series.series_key
group by settings.dataset, per_series.input, per_series.relation, per_series.status
