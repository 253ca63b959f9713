-- One row per input and status: what became of every input row, and how many zeros were filled in.
{{ config(enabled=forecast_eval.has_forecasts()) }}
-- Built after the checks of {{ ref('forecast_eval', 'int_forecast_models') }}

{%- set series, datasets = ref('forecast_eval', 'int_forecast_series'), forecast_eval.kept_datasets() %}

-- Where each input row of a series became one actual, they were all used and need not be read again.
with totals as (
    select
        profile.dataset_key,
        profile.series_key,
        profile.series_id,
        profile.n_input_rows,
        coalesce(profile.n_input_rows = series.n_actuals - series.n_filled, false) as is_all_used
    from {{ ref('forecast_eval', 'int_forecast_profile') }} as profile
    left join {{ series }} as series on profile.series_key = series.series_key
    where profile.series_key is not null
),

periods as (
    select
        given.dataset_key,
        given.series_id,
        given.series_key,
        given.period_index,
        case
            when is_missing then 'missing_value' when is_pending then 'pending' when is_history or is_scored then 'used' else 'superseded'
        end as status,
        count(*) as n_rows,
        min(given.period_at) as period_at,
        case when count(distinct given.known_at) > 1 then count(distinct given.known_at) else 1 end as n_versions
    from {{ ref('forecast_eval', 'int_forecast_actual_rows') }} as given
    inner join (select series_key from totals where not is_all_used) as doubtful on given.series_key = doubtful.series_key
    group by 1, 2, 3, 4, 5  -- noqa: disable=AM06
),

-- Without `aggregate`, a period uses one row of each version, or two in a repeated hour. The rest are identical repeats.
judged_periods as (
    select
        periods.*,
        settings.aggregate is not null and not settings.is_observed and periods.status = 'used' and kept.series_key is null
        or periods.status = 'used' and periods.period_index < settings.first_whole_index and not settings.is_observed as is_incomplete,
        case
            when settings.aggregate is not null or periods.status <> 'used' then 0
            else greatest(periods.n_rows - periods.n_versions * case when repeated.dataset_key is null then 1 else 2 end, 0)
        end as n_repeats,
        {{ "periods.status = 'used' and left_out.series_key is not null" if forecast_eval.uses('events') else 'false' }} as is_excluded
    from periods
    inner join {{ datasets }} as settings on periods.dataset_key = settings.dataset_key
    left join {{ ref('forecast_eval', 'int_forecast_actuals') }} as kept
        on
            periods.series_key = kept.series_key and periods.period_index = kept.period_index
            and kept.dataset_key in ({{ forecast_eval.dataset_keys('aggregate') }})
    left join {{ forecast_eval.optional_ref('int_forecast_clock_changes') }} as repeated
        on periods.dataset_key = repeated.dataset_key and periods.period_index = repeated.period_index and repeated.is_repeated
    {%- if forecast_eval.uses('events') %}
    left join (
        select distinct events.series_key, coalesce(observed.period_second, events.period_index) as period_index
        from {{ ref('forecast_eval', 'int_forecast_events') }} as events
        left join {{ forecast_eval.optional_ref('int_forecast_observed_periods') }} as observed
            on events.series_key = observed.series_key and events.period_index = observed.period_index
        where events.is_excluded
    ) as left_out on periods.series_key = left_out.series_key and periods.period_index = left_out.period_index
    {%- endif %}
),

of_actuals as (
    select
        dataset_key, case when is_excluded then 'excluded' when is_incomplete then 'incomplete' else status end as status, series_id,
        n_rows - n_repeats as n_rows, period_at
    from judged_periods
    union all
    select dataset_key, 'superseded', series_id, n_repeats, period_at from judged_periods where n_repeats > 0
    union all
    select dataset_key, 'used', series_id, n_input_rows, null from totals where is_all_used
    {%- if forecast_eval.has_dataset('zeros') %}
    union all
    select series.dataset_key, 'filled', series.series_id, count(*), min(actuals.period)
    from {{ ref('forecast_eval', 'int_forecast_actuals') }} as actuals
    inner join {{ series }} as series on actuals.series_key = series.series_key
    where actuals.is_filled
    group by series.dataset_key, series.series_id
    {%- endif %}
),

per_series as (
    select settings.dataset, 'actuals' as input, settings.actuals_relation as relation, status, series_id, n_rows, period_at
    from of_actuals
    inner join {{ datasets }} as settings on of_actuals.dataset_key = settings.dataset_key
    {%- if forecast_eval.uses('predictions') %}

    union all

    select
        settings.dataset,
        inputs.input,
        inputs.relation,
        case when counted.status = 'scored' and unmatched.series_id is not null then 'unknown_series' else counted.status end,
        coalesce(series.series_id, unmatched.series_id),
        counted.n_rows,
        counted.period
    from (
        select
            input_key,
            series_key,
            {{ "case when status = 'scored' and is_crossed then 'crossed_quantiles' else status end" if forecast_eval.uses_quantiles()
                else 'status' }} as status,
            count(*) as n_rows,
            min(period) as period
        from {{ ref('forecast_eval', 'int_forecast_predictions') }}
        where counts_in_audit
        group by 1, 2, 3
    ) as counted
    inner join {{ ref('forecast_eval', 'stg_forecast_inputs') }} as inputs on counted.input_key = inputs.input_key
    inner join {{ datasets }} as settings on inputs.dataset_key = settings.dataset_key
    left join {{ series }} as series on counted.series_key = series.series_key
    left join (
        select series_key, max(unknown_series_id) as series_id
        from {{ forecast_eval.all_predictions('prediction_profile') }} as profile
        where unknown_series_id is not null
        group by series_key
    ) as unmatched on counted.series_key = unmatched.series_key
    {%- endif %}
    {%- for kind, infix in [('other_predictions', ''), ('backtested_predictions', 'backtested_')]
        if forecast_eval.uses('score_last') and forecast_eval.has_dataset(kind) %}

    union all

    -- Predictions from before score_last are only counted.
    select settings.dataset, inputs.input, inputs.relation, 'excluded', null, dropped.n_rows, dropped.period_at
    from (
        select input_key, count(*) as n_rows, min(period_at) as period_at
        from {{ ref('forecast_eval', 'stg_forecast_' ~ infix ~ 'predictions') }}
        where counts_in_audit and {{ forecast_eval.is_before_window() }}
        group by input_key
    ) as dropped
    inner join {{ ref('forecast_eval', 'stg_forecast_inputs') }} as inputs on dropped.input_key = inputs.input_key
    inner join {{ datasets }} as settings on inputs.dataset_key = settings.dataset_key
    {%- endfor %}
    {%- if forecast_eval.uses('signals') %}

    union all

    select
        settings.dataset, inputs.input, inputs.relation, signals.status, coalesce(series.series_id, signals.unknown_series_id), 1,
        signals.period_at
    from {{ ref('forecast_eval', 'int_forecast_signal_rows') }} as signals
    inner join {{ ref('forecast_eval', 'stg_forecast_inputs') }} as inputs on signals.input_key = inputs.input_key
    inner join {{ datasets }} as settings on inputs.dataset_key = settings.dataset_key
    left join {{ series }} as series on signals.series_key = series.series_key
    {%- endif %}
)

-- The example of a status is the earliest such row of its first series.
select
    dataset,
    input,
    relation,
    status,
    cast(sum(n_rows) as bigint) as n_rows,
    min(case
        when status = 'excluded' and series_id is null then {{ forecast_eval.sentence('period {}', ['period_at']) }}
        when status <> 'used' then {{ forecast_eval.sentence('series `{}`, period {}', ['series_id', 'period_at']) }}
    end) as example
from per_series
group by dataset, input, relation, status
