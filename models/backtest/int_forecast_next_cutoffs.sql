-- One row per dataset and period of its actuals: the dataset's first cutoff at or after it.
-- Summing per such stretch, and then running over the few stretches, spares a sort of every row.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with cutoffs as (
    select distinct
        dataset_key,
        cutoff_index
    from {{ ref('forecast_eval', 'int_forecast_cutoffs') }}
),

stretches as (
    select
        cutoffs.dataset_key,
        cutoffs.cutoff_index,
        greatest(
            coalesce(lag(cutoffs.cutoff_index) over (partition by cutoffs.dataset_key order by cutoffs.cutoff_index) + 1,
                starts.first_index),
            starts.first_index
        ) as first_index
    from cutoffs
    inner join (
        select dataset_key, min(first_index) as first_index from {{ ref('forecast_eval', 'int_forecast_spans') }} group by dataset_key
    ) as starts on cutoffs.dataset_key = starts.dataset_key
)

select
    stretches.dataset_key,
    periods.i as period_index,
    stretches.cutoff_index,
    cast(settings.season_length as integer) as season_length,
    {{ forecast_eval.point_of_season('periods.i', 'settings.season_length') }} as point_of_season
from stretches
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on stretches.dataset_key = settings.dataset_key
{{ forecast_eval.join_integers('periods', 'stretches.first_index', 'stretches.cutoff_index') }}
