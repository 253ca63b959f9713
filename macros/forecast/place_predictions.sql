{#- One row per row of `staged` (see stage_predictions), with the indexes of its period and cutoff on its series' calendar. -#}
{% macro place_predictions(staged) -%}
{%- set spans, actuals = ref('forecast_eval', 'int_forecast_spans'), ref('forecast_eval', 'int_forecast_actuals') -%}
{%- set observed_keys = forecast_eval.dataset_keys('observed') -%}
{%- set published_keys = observed_keys ~ ', ' ~ forecast_eval.dataset_keys('known_at') -%}
{%- set limit = forecast_eval.size_limit('forecast_max_periods') -%}
{%- set made_in = forecast_eval.period_index('staged.made_at', 'settings.period') -%}

with looked_up as (
    select spans.series_key, staged.dataset_key, staged.period_at, staged.cutoff_at, staged.made_at
    from {{ staged }} as staged
    inner join {{ spans }} as spans on staged.dataset_key = spans.dataset_key and staged.series_id = spans.series_id
    where staged.dataset_key in ({{ published_keys }})
),

dates as (
    select series_key, period_at as moment from looked_up where dataset_key in ({{ observed_keys }}) and period_at is not null
    union all
    select series_key, cutoff_at as moment from looked_up where dataset_key in ({{ observed_keys }}) and cutoff_at is not null
),

matched_dates as (
    {{ forecast_eval.match_observed('dates') }}
),

making_times as (
    select series_key, made_at as moment from looked_up where made_at is not null
),

publications as (
    select series_key, known_at as moment, period_index from {{ actuals }} where dataset_key in ({{ published_keys }})
),

known_by_then as (
    {{ forecast_eval.latest_index_at('making_times', 'publications') }}
),

targeted as (
    select
        staged.*,
        spans.series_key,
        case when settings.is_observed then target.period_index
            else {{ forecast_eval.period_index('staged.period_at', 'settings.period') }} end as period_index,
        case
            when staged.horizon is not null then null
            when settings.is_observed then coalesce(seen.period_index, seen.reached_index, known_by_then.period_index, 0)
            when staged.cutoff_at is not null then {{ forecast_eval.period_index('staged.cutoff_at', 'settings.period') }}
            when settings.has_known_at then coalesce(
                known_by_then.period_index, least(coalesce(spans.first_index, {{ made_in }}), {{ made_in }}) - 1)
            else {{ made_in }} - 1
        end as dated_cutoff_index,
        staged.value is null or staged.period_at is null
        or staged.made_at is null and staged.cutoff_at is null and staged.horizon is null as is_missing,
        -- Periods past this one may still get an actual.
        case
            when settings.is_observed then coalesce(spans.last_index, 0)
            when settings.has_known_at then coalesce(spans.last_index, spans.dataset_last_index)
            when settings.is_complete_until_given then settings.last_whole_index
            else coalesce(spans.dataset_last_index, settings.last_whole_index)
        end as last_due_index,
        settings.aggregate,
        settings.is_observed
    from {{ staged }} as staged
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on staged.dataset_key = settings.dataset_key
    left join {{ spans }} as spans on staged.dataset_key = spans.dataset_key and staged.series_id = spans.series_id
    left join matched_dates as target on spans.series_key = target.series_key and staged.period_at = target.moment
    left join matched_dates as seen on spans.series_key = seen.series_key and staged.cutoff_at = seen.moment
    left join known_by_then on spans.series_key = known_by_then.series_key and staged.made_at = known_by_then.moment
)

select
    targeted.dataset_key,
    targeted.input_key,
    targeted.model,
    targeted.series_key,
    case when targeted.series_key is null then targeted.series_id end as unknown_series_id,
    targeted.period_at,
    targeted.period_index,
    coalesce(dated_cutoff_index, targeted.period_index - case when abs(horizon) <= {{ limit }}
        then cast(horizon as bigint) end) as cutoff_index,
    -- Unreported dates are placed by guess, so two of them may share an index without being one period.
    case when is_observed and targeted.period_index > last_due_index then period_at end as unreported_date,
    coalesce(made_at, {{ forecast_eval.literal('1900-01-01', 'timestamp') }}) as made_order,
    made_at is not null as is_dated,
    floor(quantile_level * 1e6 + 0.5) / 1e6 as quantile_level,
    value,
    counts_in_audit,
    is_missing,
    not is_missing and targeted.series_key is not null and targeted.period_index is not null as is_usable,
    targeted.period_index > last_due_index as is_pending,
    is_observed,
    repeated.dataset_key is not null as is_in_repeated_hour,
    aggregate,
    case
        when problem is not null then problem
        when quantile_level <= 0 or quantile_level >= 1
            then {{ forecast_eval.sentence(
                'the quantile level {} is not between 0 and 1. Give quantile_level as a fraction, such as 0.9.', ['quantile_level']) }}
        when horizon <> floor(horizon) or abs(horizon) > {{ limit }}
            then {{ forecast_eval.sentence('the horizon {} is not a whole number of periods up to ' ~ limit
                ~ ' (the var forecast_max_periods). Check horizon.', ['horizon']) }}
    end as problem
from targeted
left join {{ ref('forecast_eval', 'int_forecast_clock_changes') }} as repeated
    on targeted.dataset_key = repeated.dataset_key and targeted.period_index = repeated.period_index and repeated.is_repeated
{%- endmacro %}
