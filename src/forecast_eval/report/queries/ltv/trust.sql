-- How far each model can be trusted on each revenue type, by its weakest scheme.
with {{ ltv.drawn() }},

schemes as (
    select
        trusted.*, standings.slot, standings.n_models as n_total,
        row_number() over (
            partition by trusted.dataset, trusted.model, trusted.revenue_type
            order by
                coalesce(trusted.trusted_horizon_days, 0),
                case when trusted.stopped_by = 'error' then 0 when trusted.stopped_by is not null then 1 else 2 end,
                trusted.first_failed_wape desc nulls last,
                trusted.scheme
        ) as weakness
    from {{ ref('ltv_trusted_horizons') }} as trusted
    inner join standings on trusted.dataset = standings.dataset and trusted.model = standings.model
    where standings.slot <= {{ limits.table_rows }}
)

select * from schemes
where weakness = 1
order by slot, {{ ltv.total_first('schemes') }}
