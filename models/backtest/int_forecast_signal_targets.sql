-- One row per series, cutoff and period that a signal model or a forecaster predicts, with the signals published
-- before the period's actual. A panel fit may use what other series had published by `fitted_second`.
{{ config(enabled=forecast_eval.uses('signals', 'forecasters')) }}

{%- set keys = forecast_eval.dataset_keys('signals') ~ ', ' ~ forecast_eval.dataset_keys('forecasters') %}

with dated as (
    select
        cutoffs.series_key,
        cutoffs.cutoff_index,
        coalesce({{ forecast_eval.actual_known_at('cutoffs.cutoff_index', 'actuals', 'series') }}, cutoffs.cutoff) as known_at,
        case
            when series.is_observed then {{ forecast_eval.series_period('cutoffs.cutoff_index + 1', 'series', 'observed') }}
        end as next_observed_period,
        {{ forecast_eval.period_start('cutoffs.cutoff_index + 2', 'series.period') }} as next_regular_end
    from {{ ref('forecast_eval', 'int_forecast_cutoffs') }} as cutoffs
    inner join {{ ref('forecast_eval', 'int_forecast_series') }} as series on cutoffs.series_key = series.series_key
    left join {{ ref('forecast_eval', 'int_forecast_actuals') }} as actuals
        on cutoffs.series_key = actuals.series_key and cutoffs.cutoff_index = actuals.period_index
    {{ forecast_eval.join_observed('observed', 'cutoffs.series_key', 'cutoffs.cutoff_index + 1') }}
    where cutoffs.dataset_key in ({{ keys }})
),

-- A fit takes place when its cutoff's actual is published, but before the next period ends: a history loaded years
-- later must not show it what other series did in the meantime.
cutoffs as (
    {%- set next_end = 'coalesce(' ~ forecast_eval.observed_period_end('next_observed_period') ~ ', next_regular_end)' %}
    select
        series_key,
        cutoff_index,
        least({{ forecast_eval.to_seconds('known_at') }}, {{ forecast_eval.to_seconds(next_end) }} - 1) as fitted_second
    from dated
)

select
    targets.dataset_key,
    targets.series_key,
    targets.train_start_index,
    targets.cutoff_index,
    targets.cutoff,
    targets.period_index,
    {%- for name in forecast_eval.signal_columns() %}
    signals.{{ name }},
    {%- endfor %}
    cutoffs.fitted_second,
    targets.actual is null as is_coming
from {{ ref('forecast_eval', 'int_forecast_targets') }} as targets
left join cutoffs on targets.series_key = cutoffs.series_key and targets.cutoff_index = cutoffs.cutoff_index
{%- if forecast_eval.uses('signals') %}
left join ({{ forecast_eval.signal_values() }}) as signals
    on
        targets.series_key = signals.series_key and targets.period_index = signals.period_index and not signals.is_late
        and (
            targets.period_index = targets.cutoff_index + 1 or targets.dataset_key not in ({{ forecast_eval.dataset_keys('nowcasts') }})
            or {{ forecast_eval.to_seconds('signals.known_at') }} <= cutoffs.fitted_second
        )
{%- endif %}
where targets.dataset_key in ({{ keys }})
