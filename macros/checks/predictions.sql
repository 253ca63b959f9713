{#- Problems in the predictions that `profile` sums up, the first of each input, and in the set of models that they name. -#}
{% macro prediction_problems(profile, backtested) -%}
{%- set infix = 'backtested_' if backtested else '' -%}
{%- set staged, placed = ref('forecast_eval', 'stg_forecast_' ~ infix ~ 'predictions'), ref('forecast_eval', 'int_forecast_' ~ infix ~ 'placed_predictions') -%}
{%- set datasets, inputs, series = ref('forecast_eval', 'int_forecast_datasets'), ref('forecast_eval', 'stg_forecast_inputs'), ref('forecast_eval', 'int_forecast_series') -%}
{%- set actual_dates = forecast_eval.actual_dates(ref('forecast_eval', 'int_forecast_profile')) -%}
{%- set staged = forecast_eval.recent_predictions(staged) -%}
{%- if not execute %}{{ return('') }}{% endif -%}
{%- set days = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'] -%}
with weekdays as (
    {%- for day in days %}
    select {{ loop.index0 }} as day_number, '{{ day }}' as day_name {{ 'union all' if not loop.last }}
    {%- endfor %}
),

totals as (
    select
        profile.input_key,
        min(profile.problem || ' Series: `' || coalesce(series.series_id, profile.unknown_series_id) || '`.') as problem,
        sum(case when series.series_key is not null then profile.n_given end) as n_matched,
        min(case when profile.n_given > 0 then profile.unknown_series_id end) as unknown_series_id,
        max(profile.last_scored_index - profile.first_scored_index) > 0 as has_several_ahead,
        {{ forecast_eval.ratio('sum(profile.sum_abs_predicted)', 'sum(profile.sum_abs_actual)') }} as size_ratio
    from {{ profile }} as profile
    left join {{ series }} as series on profile.series_key = series.series_key
    group by profile.input_key
),

conflicts as (
    select contests.input_key, min(contests.conflict || ' Series: `' || coalesce(series.series_id, contests.unknown_series_id) || '`.') as problem
    from ({{ forecast_eval.contest_predictions(placed, forecast_eval.contested_cutoffs(profile)) }}) as contests
    left join {{ series }} as series on contests.series_key = series.series_key
    where contests.conflict is not null
    group by contests.input_key
),

model_dates as (
    select dataset_key, input_key, model, period_at, count(*) as n_rows, count(case when has_zone then 1 end) as n_with_zone
    from {{ staged }} as staged
    where value is not null and period_at is not null
    group by dataset_key, input_key, model, period_at
),

dates as (
    select dataset_key, input_key, {{ forecast_eval.floor_divide(forecast_eval.to_seconds('period_at'), 60) }} as minute_number,
        sum(n_rows) as n_rows, sum(n_with_zone) as n_with_zone
    from model_dates
    group by 1, 2, 3
),

shapes as (
    {{ forecast_eval.date_shapes('dates', 'input_key') }}
),

cutoff_dates as (
    select dataset_key, input_key, {{ forecast_eval.floor_divide(forecast_eval.to_seconds('cutoff'), 60) }} as minute_number, sum(n_placed) as n_rows, 0 as n_with_zone
    from {{ profile }}
    where n_placed > 0 and n_dated > 0
    group by 1, 2, 3
),

cutoff_shapes as (
    {{ forecast_eval.date_shapes('cutoff_dates', 'input_key') }}
),

actual_dates as (
    {{ actual_dates }}
),

actual_shapes as (
    {{ forecast_eval.date_shapes('actual_dates') }}
),

{#- A period may be named by its first day in one vintage and by its last in another. Any other two dates are two periods. #}
placed_dates as (
    select
        model_dates.input_key,
        model_dates.model,
        model_dates.period_at,
        {{ forecast_eval.period_index('model_dates.period_at', 'settings.period') }} as period_index,
        {{ forecast_eval.period_length() }} > 86400 and {{ forecast_eval.period_index(forecast_eval.day_start('model_dates.period_at', 1), 'settings.period') }}
            > {{ forecast_eval.period_index(forecast_eval.day_start('model_dates.period_at', -1), 'settings.period') }} as is_on_edge
    from model_dates
    inner join {{ datasets }} as settings on model_dates.dataset_key = settings.dataset_key
    where not settings.is_observed
),

finer as (
    select input_key, min(example) as problem
    from (
        select
            staged.input_key,
            {{ forecast_eval.sentence(
                'model `{}` predicts both {} and {}, which are one period. Sum finer predictions first, or score at their frequency '
                ~ 'and add rollups. Series: `{}`.', ['staged.model', 'min(staged.period_at)', 'max(staged.period_at)', 'staged.series_id']) }}
                as example
        from {{ staged }} as staged
        inner join (
            select *, count(*) over (partition by input_key, model, period_index) as n_dates from placed_dates
        ) as shared on staged.input_key = shared.input_key and staged.model = shared.model and staged.period_at = shared.period_at
        where shared.n_dates > 1 and staged.value is not null
        group by staged.input_key, staged.model, staged.series_id, shared.period_index
        having min(staged.period_at) < max(staged.period_at) and count(case when not shared.is_on_edge then 1 end) > 0
    ) as periods
    group by input_key
),

judged as (
    {%- set n_periods = 'shape.least_gap / ' ~ forecast_eval.period_length() %}
    select
        settings.dataset,
        inputs.relation,
        coalesce(
            totals.problem,
            {{ forecast_eval.unmatched_keys('totals', 'prediction') }},
            finer.problem,
            conflicts.problem,
            strays.problem,
            case
                {{ forecast_eval.outside_calendar('shape.first_at', 'shape.last_at') }}
                {{ forecast_eval.misfit_dates('true') }}
                {#- One day a week may be predicted in earnest, so the values must look like totals, or the dates like months. #}
                when
                    {{ forecast_eval.is_coarser() }} and actual_shape.least_gap < shape.least_gap / 1.9 and (
                        totals.size_ratio > greatest(0.5 * {{ n_periods }}, 1.8) and (shape.n_dates > 2 or shape.n_month_edges = 2)
                        or shape.n_month_starts = shape.n_dates and settings.period_months = 0 and totals.has_several_ahead
                    )
                    then {{ forecast_eval.sentence(
                        'its dates from {} to {} lie at least {} periods of `{}` apart, so each value stands for several. '
                        ~ 'Set frequency to that of the predictions, with actuals.aggregate.',
                        ['shape.first_at', 'shape.last_at', 'cast(floor(' ~ n_periods ~ ' + 0.5) as bigint)', 'settings.frequency']) }}
                {#- Of two neighbouring weekdays the later one starts the week. Otherwise either may. #}
                when
                    settings.period_seconds = 604800 and settings.aggregate is null and shape.first_weekday = shape.last_weekday
                    and actual_shape.first_weekday = actual_shape.last_weekday and shape.first_weekday <> actual_shape.first_weekday
                    and not (predicted_day.day_name = settings.week_start and actual_shape.first_weekday - shape.first_weekday not in (1, -6))
                    and not (actual_day.day_name = settings.week_start and shape.first_weekday - actual_shape.first_weekday not in (1, -6))
                    then {{ forecast_eval.sentence(
                        'its weeks are dated on {} and those of the actuals on {}, so with week_start: {} they may be off by one. '
                        ~ 'Set week_start to the day your weeks begin.',
                        ['predicted_day.day_name', 'actual_day.day_name', 'settings.week_start']) }}
            end
        ) as problem
    from totals
    inner join {{ inputs }} as inputs on totals.input_key = inputs.input_key
    inner join {{ datasets }} as settings on inputs.dataset_key = settings.dataset_key
    inner join (select dataset_key, min(series_id) as series_id from {{ series }} group by dataset_key) as examples
        on settings.dataset_key = examples.dataset_key
    left join (
        select input_key, {{ forecast_eval.stray_date_problem('cutoff', 'where') }} as problem from cutoff_shapes as shape where stray_at is not null
    ) as strays on totals.input_key = strays.input_key
    left join finer on totals.input_key = finer.input_key
    left join conflicts on totals.input_key = conflicts.input_key
    left join shapes as shape on totals.input_key = shape.input_key
    left join actual_shapes as actual_shape on settings.dataset_key = actual_shape.dataset_key
    left join weekdays as predicted_day on shape.first_weekday = predicted_day.day_number
    left join weekdays as actual_day on actual_shape.first_weekday = actual_day.day_number
)

select dataset, relation || ': ' || problem as problem from judged where problem is not null

union all

select * from ({{ forecast_eval.model_problems(profile) }}) as of_models
{%- endmacro %}


{#- The message for an input, summed up in the row `totals`, none of whose keys is a series. `examples` has one that is. -#}
{% macro unmatched_keys(totals, noun) -%}
    case when coalesce({{ totals }}.n_matched, 0) = 0 and {{ totals }}.unknown_series_id is not null then {{ forecast_eval.sentence(
        'no ' ~ noun ~ ' matches a series of the actuals. A ' ~ noun
            ~ ' has the key `{}`; an actual has `{}`. Make them agree with an expression in series, such as upper(ticker).',
        [totals ~ '.unknown_series_id', 'examples.series_id']) }}
    end
{%- endmacro %}
