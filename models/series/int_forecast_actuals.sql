-- One row per series and whole period with an actual. `value` is the first published, which history uses, and
-- `restated_value` the one to score where that differs. A column that no dataset fills is left out, being slow to write.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set plain = forecast_eval.dataset_keys('plain') %}
{%- set rows, datasets = ref('forecast_eval', 'int_forecast_actual_rows'), ref('forecast_eval', 'int_forecast_datasets') %}
{%- set no_number = forecast_eval.as_double('null') %}

with rows_to_merge as (
    select * from {{ rows }} where dataset_key not in ({{ plain }})
    union all
    select * from {{ rows }} where dataset_key in ({{ plain }}) and may_repeat
),

-- Finer rows merge by `aggregate`. Otherwise rows for one period are identical, or the two passes of a repeated hour.
merged as (
    select
        actuals.dataset_key,
        actuals.series_key,
        actuals.period_index,
        {%- for name, flag in [('value', 'is_history'), ('scored_value', 'is_scored')] %}
        {%- set value = '(case when ' ~ flag ~ ' then actuals.value end)' %}
        case
            when settings.aggregate = 'sum' then sum{{ value }}
            when settings.aggregate = 'mean' then avg{{ value }}
            else min{{ value }} + (max{{ value }} - min{{ value }}) / 2
        end as {{ name }},
        {%- endfor %}
        max(case when is_history and not is_missing then actuals.known_at end) as known_at,
        coalesce(
            {{ forecast_eval.ratio(
                'sum(case when is_scored then actuals.weight * abs(actuals.value) end)',
                'sum(case when is_scored and actuals.weight is not null then abs(actuals.value) end)') }},
            avg(case when is_scored and not is_missing then actuals.weight end)
        ) as weight
    from rows_to_merge as actuals
    inner join {{ datasets }} as settings on actuals.dataset_key = settings.dataset_key
    where not actuals.is_missing and not actuals.is_pending and (settings.is_observed or actuals.period_index >= settings.first_whole_index)
    group by actuals.dataset_key, actuals.series_key, actuals.period_index, settings.aggregate
),
{%- if forecast_eval.has_dataset('sums_of_known') %}

incomplete as (
    {{ forecast_eval.incomplete_sums() }}
),
{%- endif %}
{%- if forecast_eval.has_dataset('zeros') %}

periods as (
    select
        series.dataset_key,
        series.series_key,
        indexes.i as period_index,
        case when settings.has_known_at then {{ forecast_eval.period_start('indexes.i + 1', 'settings.period') }} end as period_end
    from {{ ref('forecast_eval', 'int_forecast_profile') }} as series
    inner join {{ datasets }} as settings on series.dataset_key = settings.dataset_key and settings.fills_zeros
    {{ forecast_eval.join_integers(
        'indexes',
        'greatest(' ~ forecast_eval.period_index(forecast_eval.day_start('series.first_at'), 'settings.period')
            ~ ', case when settings.n_partial_periods > 0 then settings.first_whole_index else -1000000000000 end)',
        'least(settings.last_filled_index, coalesce(' ~ forecast_eval.last_index_of('series.until_at')
            ~ ', settings.last_filled_index))') }}
    where series.series_key is not null and series.n_rows > 0
),

-- A zero is known once its period has ended and every earlier actual has been published.
periods_to_fill as (
    select
        periods.dataset_key,
        periods.series_key,
        periods.period_index,
        merged.series_key is null as is_absent,
        {%- if forecast_eval.uses('known_at') %}
        max(coalesce(merged.known_at, periods.period_end)) over (
            partition by periods.series_key order by periods.period_index rows between unbounded preceding and current row
        ) as known_at
        {%- else %}
        periods.period_end as known_at
        {%- endif %}
    from periods
    left join merged on periods.series_key = merged.series_key and periods.period_index = merged.period_index
),
{%- endif %}

-- Series with nothing to merge or fill, the large ones as a rule, pass straight through.
actuals as (
    select
        dataset_key, series_key, period_index, {{ forecast_eval.as_timestamp('null') }} as observed_period,
        value, {{ no_number }} as restated_value,
        known_at, weight, false as is_filled
    from {{ rows }}
    where dataset_key in ({{ plain }}) and not may_repeat and not is_missing and not is_pending

    union all

    select
        merged.dataset_key, merged.series_key, coalesce(observed.period_index, merged.period_index), observed.period, merged.value,
        nullif(merged.scored_value, merged.value), coalesce(merged.known_at, observed.period_end), merged.weight, false
    from merged
    left join {{ forecast_eval.optional_ref('int_forecast_observed_periods') }} as observed
        on merged.series_key = observed.series_key and merged.period_index = observed.period_second
    {%- if forecast_eval.has_dataset('sums_of_known') %}
    left join incomplete on merged.series_key = incomplete.series_key and merged.period_index = incomplete.period_index
    where incomplete.series_key is null
    {%- endif %}
    {%- if forecast_eval.has_dataset('zeros') %}

    union all

    select
        absent.dataset_key, absent.series_key, absent.period_index, {{ forecast_eval.as_timestamp('null') }},
        {{ forecast_eval.as_double(0) }}, {{ no_number }},
        absent.known_at, {{ no_number }}, true
    from periods_to_fill as absent
    left join {{ forecast_eval.optional_ref('int_forecast_clock_changes') }} as skipped
        on absent.dataset_key = skipped.dataset_key and absent.period_index = skipped.period_index and not skipped.is_repeated
    where absent.is_absent and skipped.dataset_key is null
    {%- endif %}
)

select
    actuals.dataset_key,
    series_key,
    period_index,
    coalesce(observed_period, {{ forecast_eval.period_start('period_index', 'settings.period') }}) as period,
    {%- if forecast_eval.uses('known_at') or forecast_eval.has_dataset('observed') %}
    known_at,
    {%- endif %}
    {%- if forecast_eval.uses('known_at') %}
    -- What was known at a cutoff is decided here: an actual that came out after that of a later period counts from the
    -- period after that one, and at the series' last cutoff in any case.
    case when not settings.has_known_at then period_index else least(
        greatest(period_index, coalesce(1 + max(period_index) over (
            partition by series_key order by known_at, period_index rows between unbounded preceding and 1 preceding
        ), period_index)),
        max(period_index) over (partition by series_key)
    ) end as known_from_index,
    {%- endif %}
    {%- for name, is_used in [('restated_value', forecast_eval.uses('revisions')), ('weight', forecast_eval.uses('weight')),
        ('is_filled', forecast_eval.has_dataset('zeros'))]
        if is_used %}
    {{ name }},
    {%- endfor %}
    value
{%- if forecast_eval.uses('events') %}
from (select actuals.* from actuals {{ forecast_eval.join_excluded('actuals') }} where left_out.series_key is null) as actuals
{%- else %}
from actuals
{%- endif %}
inner join {{ datasets }} as settings on actuals.dataset_key = settings.dataset_key
