-- One row per series, cutoff and period to predict from signals, with those published before the period's actual.
-- A panel fit may use what other series had published by `fitted_second`.
{{ config(enabled=forecast_eval.uses('signals')) }}

{%- set keys = forecast_eval.dataset_keys_with('signals') %}

with cutoffs as (
    select
        cutoffs.series_key,
        cutoffs.cutoff_index,
        coalesce({{ forecast_eval.actual_known_at('cutoffs.cutoff_index', 'actuals', 'spans') }}, cutoffs.cutoff) as known_at,
        -- An observed period is named by its end, any other by its start.
        {{ forecast_eval.series_period('cutoffs.cutoff_index + case when spans.is_observed then 1 else 2 end', 'spans', 'observed') }} as next_period_end
    from {{ ref('int_forecast_cutoffs') }} as cutoffs
    inner join {{ ref('int_forecast_spans') }} as spans on cutoffs.series_key = spans.series_key
    left join {{ ref('int_forecast_actuals') }} as actuals
        on cutoffs.series_key = actuals.series_key and cutoffs.cutoff_index = actuals.period_index
    left join {{ ref('int_forecast_observed_periods') }} as observed
        on cutoffs.series_key = observed.series_key and cutoffs.cutoff_index + 1 = observed.period_index
    where cutoffs.dataset_key in ({{ keys }})
)

select
    targets.series_key,
    targets.train_start_index,
    targets.cutoff_index,
    targets.period_index,
    {%- for name in forecast_eval.signal_columns() %}
    signals.{{ name }},
    {%- endfor %}
    -- A history loaded years later must not show a fit what other series did in the meantime.
    least({{ forecast_eval.to_seconds('cutoffs.known_at') }}, {{ forecast_eval.to_seconds('cutoffs.next_period_end') }} - 1) as fitted_second,
    targets.actual is null as is_coming
from {{ ref('int_forecast_targets') }} as targets
inner join cutoffs on targets.series_key = cutoffs.series_key and targets.cutoff_index = cutoffs.cutoff_index
left join {{ ref('int_forecast_signal_values') }} as signals
    on targets.series_key = signals.series_key and targets.period_index = signals.period_index and not signals.is_late
where targets.dataset_key in ({{ keys }})
