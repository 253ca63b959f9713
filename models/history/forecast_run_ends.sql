-- One row per run and dataset, stored once every mart is built.
{{ config(enabled=forecast_eval.has_any_dataset()) }}
-- Built after {{ ref('forecast_eval', 'forecast_run_starts') }}
-- Built after {{ ref('forecast_eval', 'int_forecast_gate_values') if forecast_eval.any_dataset_sets('gates') else 'the marts' }}
{{ forecast_eval.after_every_mart() }}

with runs as (
    {{ forecast_eval.checked_runs() }}
),

newest as (
    {%- if forecast_eval.has_forecasts() %}
    select 'forecast' as dataset_type, dataset, last_at as newest_actual
    from {{ ref('forecast_eval', 'int_forecast_datasets') }}
    {{ 'union all' if forecast_eval.has_ltv_datasets() }}
    {%- endif %}
    {%- if forecast_eval.has_ltv_datasets() %}
    select
        'ltv' as dataset_type,
        dataset,
        {{ forecast_eval.from_seconds("86400 * max(coalesce(newest_day, case when input = 'export' then install_day end))") }}
            as newest_actual
    from {{ ref('forecast_eval', 'int_ltv_rows') }}
    where input is not null
    group by dataset
    {%- endif %}
),

skipped as (
    {{ forecast_eval.skipped_datasets() }}
),

causes as (
    {{ forecast_eval.literal_rows({'dataset_type': 'text', 'dataset': 'text', 'cause': 'text'}, forecast_eval.causes_of_skipped()) }}
),

ends as (
    select
        runs.*,
        case when skipped.dataset is null then 'complete' else 'skipped' end as status,
        case when skipped.dataset is not null then coalesce(causes.cause, 'It has nothing to score.') end as cause,
        case when skipped.dataset is null then newest.newest_actual end as newest_actual
    from runs
    left join skipped on runs.dataset_type = skipped.dataset_type and runs.dataset = skipped.dataset
    left join causes on runs.dataset_type = causes.dataset_type and runs.dataset = causes.dataset
    left join newest on runs.dataset_type = newest.dataset_type and runs.dataset = newest.dataset
)

{{ forecast_eval.rows_to_append('ends', {'status': 'text', 'cause': 'text', 'newest_actual': 'timestamp'}) }}
