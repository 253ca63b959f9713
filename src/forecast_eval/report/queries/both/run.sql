-- Each dataset's newest run, and when it was last built whole.
select * from (
    select
        dataset, run_id, status, cause, is_latest, build_fingerprint,
        max(case when status = 'complete' then built_at end) over (partition by dataset) as completed_at
    from {{ ref('forecast_runs') }}
    where dataset_type = '{{ side }}'
) as runs
where is_latest
