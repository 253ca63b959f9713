{#- One row per row of `staged` (see stage_predictions), placed on its series' calendar, with its actual and its status.
    Whether another prediction supersedes it is for contest_predictions() to say. -#}
{% macro place_predictions(staged, backtested) -%}
{%- set series, actuals = ref('forecast_eval', 'int_forecast_series'), ref('forecast_eval', 'int_forecast_actuals') -%}
{%- set staged = forecast_eval.recent_predictions(staged) -%}
{%- set has_window, has_versions = forecast_eval.uses('score_last'), forecast_eval.uses('valid_to') -%}
{%- set has_observed, has_zeros = forecast_eval.has_dataset('observed'), forecast_eval.has_dataset('zeros') -%}
{%- set is_published = has_observed or forecast_eval.uses('known_at') -%}
{%- set limit = forecast_eval.size_limit('forecast_max_periods') -%}
{%- set made_in = forecast_eval.period_index('staged.made_at', 'settings.period') -%}
{%- set cutoff_in = forecast_eval.period_index('staged.cutoff_at', 'settings.period') -%}

with
{%- if is_published %}
{%- set observed_keys = forecast_eval.dataset_keys('observed') %}
{%- set published_keys = observed_keys ~ ', ' ~ forecast_eval.dataset_keys('known_at') %}
looked_up as (
    select series.series_key, staged.dataset_key, staged.period_at, staged.cutoff_at, staged.made_at{{ ', staged.replaced_at' if has_versions }}
    from {{ staged }} as staged
    inner join {{ series }} as series on staged.dataset_key = series.dataset_key and staged.series_id = series.series_id
    where staged.dataset_key in ({{ published_keys }})
),

making_times as (
    select series_key, made_at as moment from looked_up where made_at is not null
    {%- if has_versions %}
    union all
    select series_key, replaced_at as moment from looked_up where replaced_at is not null
    {%- endif %}
),

publications as (
    select series_key, known_at as moment, period_index from {{ actuals }} where dataset_key in ({{ published_keys }})
),

known_by_then as (
    {{ forecast_eval.latest_index_at('making_times', 'publications') }}
),
{% endif %}
{%- if has_observed %}
dates as (
    select series_key, period_at as moment from looked_up where dataset_key in ({{ observed_keys }}) and period_at is not null
    union all
    select series_key, cutoff_at as moment from looked_up where dataset_key in ({{ observed_keys }}) and cutoff_at is not null
),

matched_dates as (
    {{ forecast_eval.match_observed('dates') }}
),
{% endif %}
{%- if forecast_eval.uses('cutoff') %}
last_dates as (
    select profile.dataset_key, {{ forecast_eval.period_index('profile.last_at', 'settings.period') }} as period_index, max(profile.last_at) as dated_at
    from {{ ref('forecast_eval', 'int_forecast_profile') }} as profile
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on profile.dataset_key = settings.dataset_key
    where profile.minute_number is not null and not settings.is_observed
    group by 1, 2
),
{% endif %}
{%- if backtested %}
fold_periods as (
    select folds.series_key, periods.i as period_index, max(folds.fold) as fold
    from {{ ref('forecast_eval', 'int_forecast_series_folds') }} as folds
    {{ forecast_eval.join_integers('periods', 'folds.test_start_index', 'folds.test_end_index') }}
    where folds.dataset_key in ({{ forecast_eval.dataset_keys('backtested_predictions') }})
    group by folds.series_key, periods.i
),
{% endif %}
targeted as (
    select
        staged.*,
        series.series_key as known_series_key,
        case
            {%- if has_observed %}
            when settings.is_observed then target.period_index
            {%- endif %}
            when true then {{ forecast_eval.period_index('staged.period_at', 'settings.period') }}
        end as period_index,
        case
            when staged.horizon is not null then null
            {%- if has_observed %}
            when settings.is_observed then coalesce(seen.period_index, seen.reached_index, known_by_then.period_index, 0)
            {%- endif %}
            {%- if forecast_eval.uses('cutoff') %}
            -- A cutoff names its period, unless it is a moment inside it that comes before the date of the period's actual.
            when
                {{ forecast_eval.observed_period_end('staged.cutoff_at') }} <= last_dates.dated_at and staged.cutoff_at < last_dates.dated_at
                and staged.cutoff_at > {{ forecast_eval.snap_to_period('staged.cutoff_at', 'settings.period') }}
                and {{ forecast_eval.second_of_period('staged.cutoff_at') }} <> {{ forecast_eval.second_of_period('staged.period_at') }}
                then {{ cutoff_in }} - 1
            when staged.cutoff_at is not null then {{ cutoff_in }}
            {%- endif %}
            {%- if is_published %}
            when settings.has_known_at
                then coalesce(known_by_then.period_index, least(coalesce(series.first_index, {{ made_in }}), {{ made_in }}) - 1)
            {%- endif %}
            else {{ made_in }} - 1
        end as dated_cutoff_index,
        {%- if has_versions %}
        {%- set replaced_in = forecast_eval.period_index('staged.replaced_at', 'settings.period') %}
        -- The cutoff that a prediction would have, had it been made when this one was replaced.
        case
            when staged.replaced_at is null then null
            {%- if is_published %}
            when settings.is_observed then coalesce(known_at_end.period_index, 0)
            when settings.has_known_at
                then coalesce(known_at_end.period_index, least(coalesce(series.first_index, {{ replaced_in }}), {{ replaced_in }}) - 1)
            {%- endif %}
            else {{ replaced_in }} - 1
        end as replaced_index,
        {%- endif %}
        -- Periods past this one may still get an actual.
        case
            when settings.is_observed then coalesce(series.last_index, 0)
            when settings.has_known_at then coalesce(series.last_index, series.dataset_last_index, settings.last_filled_index)
            when settings.is_complete_until_given then settings.last_whole_index
            else coalesce(series.dataset_last_index, settings.last_filled_index)
        end as last_due_index,
        -- No forecast reaches this far ahead of all actuals.
        case when settings.is_observed then -40 - 3 * series.last_observed_index
            else settings.first_whole_index - greatest(
                3 * (settings.newest_index - settings.first_whole_index), 40, {{ forecast_eval.floor_divide(157788000, forecast_eval.period_length()) }})
        end as earliest_cutoff_index
    from {{ staged }} as staged
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on staged.dataset_key = settings.dataset_key
    left join {{ series }} as series on staged.dataset_key = series.dataset_key and staged.series_id = series.series_id
    {%- if has_observed %}
    left join matched_dates as target on series.series_key = target.series_key and staged.period_at = target.moment
    left join matched_dates as seen on series.series_key = seen.series_key and staged.cutoff_at = seen.moment
    {%- endif %}
    {%- if is_published %}
    left join known_by_then on series.series_key = known_by_then.series_key and staged.made_at = known_by_then.moment
    {%- if has_versions %}
    left join known_by_then as known_at_end on series.series_key = known_at_end.series_key and staged.replaced_at = known_at_end.moment
    {%- endif %}
    {%- endif %}
    {%- if forecast_eval.uses('cutoff') %}
    left join last_dates on staged.dataset_key = last_dates.dataset_key and {{ cutoff_in }} = last_dates.period_index
    {%- endif %}
),

indexed as (
    select
        targeted.*,
        {%- if has_versions %}
        -- With valid_to, a row is repeated at each later cutoff that it outlasts, up to the newest and to one before its period.
        carried.i > 0 as is_carried,
        is_versioned and coalesce(replaced_index > dated_cutoff_index, true) as is_standing,
        carried.i +
        {%- endif %}
        coalesce(dated_cutoff_index, period_index - case when abs(horizon) <= {{ limit }} then cast(horizon as bigint) end) as cutoff_index
    from targeted
    {%- if has_versions %}
    {{ forecast_eval.join_integers('carried', 0,
        'case when is_versioned and dated_cutoff_index >= earliest_cutoff_index and period_index is not null then greatest(0, '
        ~ 'least(period_index - 1, last_due_index, coalesce(replaced_index - 1, last_due_index)) - dated_cutoff_index) else 0 end') }}
    {%- endif %}
),

labelled as (
    {%- set cutoff_index = 'greatest(indexed.cutoff_index, indexed.earliest_cutoff_index)' %}
    select
        indexed.dataset_key,
        indexed.input_key,
        indexed.model,
        coalesce(indexed.known_series_key, {{ forecast_eval.name_key('indexed.dataset_key', 'indexed.series_id') }}) as series_key,
        case when indexed.known_series_key is null then indexed.series_id end as unknown_series_id,
        {%- for name in forecast_eval.unsold_key_columns() %}
        case when indexed.known_series_key is null then indexed.{{ name }} end as {{ name }},
        {%- endfor %}
        indexed.period_at,
        indexed.period_index,
        indexed.cutoff_index,
        indexed.period_index - indexed.cutoff_index as horizon,
        case
            {%- if has_observed %}
            when settings.is_observed then coalesce(targets.period, indexed.period_at)
            {%- endif %}
            when true then {{ forecast_eval.period_start('indexed.period_index', 'settings.period') }}
        end as period,
        {{ forecast_eval.series_period(cutoff_index, 'series', 'cutoffs', 'settings') }} as cutoff,
        {%- if backtested %}
        case when indexed.period_index between own_fold.test_start_index and own_fold.test_end_index then own_fold.fold
            else fold_periods.fold end as fold,
        {%- else %}
        cast(null as integer) as fold,
        {%- endif %}
        indexed.made_at,
        floor(indexed.quantile_level * 1e6 + 0.5) / 1e6 as quantile_level,
        indexed.value,
        indexed.counts_in_audit{{ ' and not indexed.is_carried as counts_in_audit' if has_versions }},
        {%- if has_zeros %}
        -- Before its first sale a series has sold nothing.
        coalesce({{ forecast_eval.scored_actual() }}, case
            when settings.fills_zeros and indexed.period_index >= settings.first_whole_index and coalesce(changed.is_repeated, true)
                and coalesce(indexed.period_index < series.first_index, true) then 0
        end) as actual,
        {%- else %}
        {{ forecast_eval.scored_actual() }} as actual,
        {%- endif %}
        {%- for name, sql in forecast_eval.actual_extras_from('indexed.period_index').items() %}
        {{ sql }} as {{ name }},
        {%- endfor %}
        indexed.period_at is null or coalesce(indexed.made_at, indexed.cutoff_at) is null and indexed.horizon is null as is_undated,
        indexed.known_series_key is null and not settings.fills_zeros as is_unknown_series,
        indexed.period_index > indexed.last_due_index as is_pending,
        series.ended_at as series_ended_at,
        {%- if has_window %}
        settings.score_from,
        {%- endif %}
        {%- if has_versions %}
        indexed.is_standing,
        {%- endif %}
        -- Unreported dates are placed by guess, so two of them may share an index without being one period.
        case when settings.is_observed and indexed.period_index > indexed.last_due_index then indexed.period_at end as unreported_date,
        coalesce(changed.is_repeated, false) as is_in_repeated_hour,
        coalesce(settings.aggregate = 'sum', false) as sums_passes,
        indexed.has_zone,
        case
            when indexed.problem is not null then indexed.problem
            when indexed.quantile_level <= 0 or indexed.quantile_level >= 1 then {{ forecast_eval.sentence(
                'the quantile level {} is not between 0 and 1. Give quantile_level as a fraction, such as 0.9.',
                ['indexed.quantile_level']) }}
            when indexed.value is null then null
            {%- if has_versions %}
            when indexed.replaced_at < indexed.made_at then {{ forecast_eval.sentence(
                'a prediction made at {} is valid to {}, which is earlier. Check made_at and valid_to.', ['indexed.made_at', 'indexed.replaced_at']) }}
            {%- endif %}
            when indexed.horizon <> floor(indexed.horizon) or abs(indexed.horizon) > {{ limit }} then {{ forecast_eval.sentence(
                'the horizon {} is not a whole number of periods up to ' ~ limit ~ ' (the var forecast_max_periods). Check horizon.',
                ['indexed.horizon']) }}
            when indexed.horizon < 1 then {{ forecast_eval.sentence(
                'a horizon is {}, and ours count from 1 for the first period not yet seen. If yours count from 0, write '
                ~ 'horizon: <column> + 1. If such rows look back, leave them out with where.', ['cast(indexed.horizon as bigint)']) }}
            when indexed.cutoff_index < indexed.earliest_cutoff_index or abs(indexed.period_index - indexed.cutoff_index) > {{ limit }}
                then {{ forecast_eval.sentence(
                    'model `{}` predicts {} from {} periods before, which is far outside the actuals. Check made_at, cutoff or horizon, '
                    ~ 'and leave stray dates out with where.', ['indexed.model', 'indexed.period_at', 'indexed.period_index - indexed.cutoff_index']) }}
        end as problem
    from indexed
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on indexed.dataset_key = settings.dataset_key
    left join {{ series }} as series on indexed.known_series_key = series.series_key
    left join {{ actuals }} as actuals on indexed.known_series_key = actuals.series_key and indexed.period_index = actuals.period_index
    left join {{ forecast_eval.optional_ref('int_forecast_clock_changes') }} as changed
        on indexed.dataset_key = changed.dataset_key and indexed.period_index = changed.period_index
    {{ forecast_eval.join_observed('targets', 'indexed.known_series_key', 'indexed.period_index') }}
    {{ forecast_eval.join_observed('cutoffs', 'indexed.known_series_key', 'indexed.cutoff_index') }}
    {%- if backtested %}
    left join {{ ref('forecast_eval', 'int_forecast_series_folds') }} as own_fold
        on indexed.known_series_key = own_fold.series_key and indexed.cutoff_index = own_fold.cutoff_index
    left join fold_periods on indexed.known_series_key = fold_periods.series_key and indexed.period_index = fold_periods.period_index
    {%- endif %}
),

scoped as (
    {{ forecast_eval.with_scope('labelled', has_keys=true) }}
)

select
    dataset_key, input_key, model, series_key, unknown_series_id,
    {%- for name in forecast_eval.unsold_key_columns() + forecast_eval.actual_extras() | list %} {{ name }},{% endfor %}
    period_at, period, cutoff, period_index, cutoff_index, fold, made_at, quantile_level, value, counts_in_audit,
    unreported_date, is_in_repeated_hour, sums_passes, has_zone, problem,{{ ' is_standing,' if has_versions }}
    -- A row with an actual here is due, whether or not it has a value.
    case when horizon >= 1 and not is_undated and not is_pending and is_in_scope{{ ' and coalesce(period >= score_from, true)' if has_window }}
        then actual end as actual,
    case
        {%- if has_window %}
        when period < score_from then 'excluded'
        {%- endif %}
        when value is null or is_undated then 'missing_value'
        when is_unknown_series then 'unknown_series'
        when period_index is null then 'no_actual'
        when horizon < 1 then 'late'
        when actual is null and period >= series_ended_at then 'excluded'
        when is_pending then 'pending'
        when not is_in_scope then 'excluded'
        when actual is null then 'no_actual'
        else 'scored'
    end as status
from scoped
{%- endmacro %}


{% macro scored_actual() %}
    {{ return('coalesce(actuals.restated_value, actuals.value)' if forecast_eval.uses('revisions') else 'actuals.value') }}
{% endmacro %}


{#- actual_extras() from the rows `actuals` and `series`. A period with no weight of its own takes its series' mean. -#}
{% macro actual_extras_from(period_index) %}
    {% set all = {
        'first_actual': 'actuals.value',
        'known_from_index': 'coalesce(actuals.known_from_index, ' ~ period_index ~ ')',
        'weight': 'coalesce(actuals.weight, series.mean_weight)',
    } %}
    {% set columns = {} %}
    {% for name in forecast_eval.actual_extras() %}{% do columns.update({name: all[name]}) %}{% endfor %}
    {{ return(columns) }}
{% endmacro %}
