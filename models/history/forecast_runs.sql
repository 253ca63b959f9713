-- One row per run and dataset. It is a view, so it shows a run that stopped before it got here.
{{ config(enabled=forecast_eval.has_any_dataset(), materialized='view') }}

with starts as (
    select
        *,
        dense_rank() over (partition by dataset_type order by built_at desc, run_id asc) as recency,
        first_value(dataset_types) over (order by built_at desc, run_id asc rows between unbounded preceding and current row) as types_now
    from {{ ref('forecast_eval', 'forecast_run_starts') }}
)

select
    starts.run_id,
    starts.built_at,
    starts.dataset_type,
    starts.dataset,
    coalesce(ends.status, 'unfinished') as status,
    ends.cause,
    starts.recency = 1 and starts.types_now like '%' || starts.dataset_type || '%' as is_latest,
    ends.newest_actual,
    starts.package_version,
    starts.settings_fingerprint,
    starts.build_fingerprint,
    starts.format_version
from starts
left join {{ ref('forecast_eval', 'forecast_run_ends') }} as ends
    on starts.run_id = ends.run_id and starts.dataset_type = ends.dataset_type and starts.dataset = ends.dataset
