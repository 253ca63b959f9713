-- The chosen series' nearest coming predictions.
with {{ forecast.chosen() }},

coming as (
    select
        coming.dataset, coming.series_id, coming.period, coming.model, coming.predicted, coming.lower_80, coming.upper_80,
        coming.benchmark_model, coming.benchmark, chosen.room, chosen.is_featured
    from {{ ref('forecast_next') }} as coming
    inner join chosen on coming.dataset = chosen.dataset and coming.series_id = chosen.series_id
)

{{ steps.first_rows('coming', 'period', limit='room / 2', per='dataset, series_id') }}
