-- One row per series, cutoff and step of the season: the facts that macros/baselines/registry.sql describes.
-- Used where Python models do not run.
{{ config(enabled=forecast_eval.has_forecasts() and not forecast_eval.runs_python()) }}
-- Built after the checks of {{ ref('forecast_eval', 'int_forecast_models') }}

{%- set actuals = ref('forecast_eval', 'int_forecast_actuals') %}
{%- set in_order = 'partition by series_key, history_key order by period_index' %}
{%- set in_season = 'partition by series_key, history_key, point_of_season order by period_index' %}
{%- set so_far = 'rows between unbounded preceding and current row' %}
{%- set known_index = 'case when value is not null then period_index end' %}

-- A series has one history, numbered 0. Where outliers are dropped, each cutoff trains on an odd-numbered copy of its own.
with cutoffs as (
    select
        cutoffs.*,
        settings.season_length,
        settings.outlier_zscore,
        case when settings.outlier_zscore is null then 0 else 2 * cutoffs.cutoff_index + 1 end as history_key
    from {{ ref('forecast_eval', 'int_forecast_cutoffs') }} as cutoffs
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on cutoffs.dataset_key = settings.dataset_key
),

-- A change over a season is known once both of its actuals are.
changes as (
    select
        later.series_key,
        {{ 'greatest(later.known_from_index, earlier.known_from_index)' if forecast_eval.uses('known_at') else 'later.period_index' }}
            as period_index,
        count(*) as n_changes,
        sum(abs(later.value - earlier.value)) as sum_abs_change,
        sum((later.value - earlier.value) * (later.value - earlier.value)) as sum_squared_change
    from {{ actuals }} as later
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on later.dataset_key = settings.dataset_key
    inner join {{ actuals }} as earlier
        on later.series_key = earlier.series_key and later.period_index - settings.season_length = earlier.period_index
    group by 1, 2
),

reaches as (
    select series_key, 0 as history_key, season_length, min(first_index) as first_index, max(cutoff_index) as last_index,
        {{ forecast_eval.as_double('null') }} as outlier_zscore
    from (
        select cutoffs.series_key, cutoffs.season_length, cutoffs.cutoff_index, series.first_index
        from cutoffs
        inner join {{ ref('forecast_eval', 'int_forecast_series') }} as series on cutoffs.series_key = series.series_key
    ) as of_series
    where first_index is not null
    group by series_key, season_length

    union all

    select series_key, history_key, season_length, train_start_index, cutoff_index, outlier_zscore
    from cutoffs
    where history_key <> 0 and train_start_index is not null
),

periods as (
    select reaches.*, indexes.i as period_index,
        {{ forecast_eval.point_of_season('indexes.i', 'reaches.season_length') }} as point_of_season
    from reaches
    {{ forecast_eval.join_integers('indexes', 'reaches.first_index', 'reaches.last_index') }}
),

observations as (
    select periods.*, actuals.value
    from periods
    left join {{ actuals }} as actuals on periods.series_key = actuals.series_key and periods.period_index = actuals.period_index
),
{%- if forecast_eval.drops_outliers() %}
{%- set at_point = 'over (partition by series_key, history_key, point_of_season)' %}
{%- set in_window = 'over (partition by series_key, history_key)' %}

deviations as (
    select
        *,
        {{ forecast_eval.as_double('count(value) ' ~ at_point) }} as n_at_point,
        power(value - avg(value) {{ at_point }}, 2) as square
    from observations
),

-- A value is held against the others at its point of the season, with a variance of at least that of all points together.
spreads as (
    select
        *,
        square * n_at_point / nullif(n_at_point - 1, 0) as own_square,
        sum(square) {{ at_point }} as point_squares,
        sum(square) {{ in_window }}
        / nullif(sum(case when value is not null then 1 - 1 / n_at_point end) {{ in_window }}, 0) as pooled_variance
    from deviations
),
{%- endif %}

histories as (
    select
        periods.series_key,
        periods.history_key,
        periods.period_index,
        periods.point_of_season,
        {%- if forecast_eval.drops_outliers() %}
        -- The margins keep a flat window, whose deviations are all rounding error.
        case
            when n_at_point >= 3 and own_square > outlier_zscore * outlier_zscore * (1 + 1e-9)
                * greatest((point_squares - own_square) / nullif(n_at_point - 2, 0), pooled_variance) + 1e-24 * value * value then null
            else value
        end as value,
        {%- else %}
        periods.value,
        {%- endif %}
        changes.n_changes,
        changes.sum_abs_change,
        changes.sum_squared_change
    from {{ 'spreads' if forecast_eval.drops_outliers() else 'observations' }} as periods
    left join changes on periods.series_key = changes.series_key and periods.period_index = changes.period_index
),

running as (
    select
        series_key,
        history_key,
        period_index,
        value,
        count(value) over ({{ in_order }} {{ so_far }}) as n_values,
        coalesce(sum(value) over ({{ in_order }} {{ so_far }}), 0) as total,
        max({{ known_index }}) over ({{ in_order }} {{ so_far }}) as last_index,
        min({{ known_index }}) over ({{ in_order }} desc {{ so_far }}) as next_index,
        max({{ known_index }}) over ({{ in_season }} {{ so_far }}) as seasonal_index,
        avg(value) over ({{ in_season }} rows between 3 preceding and current row) as seasonal_mean,
        sum(sum_abs_change) over ({{ in_order }} {{ so_far }}) / sum(n_changes) over ({{ in_order }} {{ so_far }}) as scale_abs,
        sum(sum_squared_change) over ({{ in_order }} {{ so_far }}) / sum(n_changes) over ({{ in_order }} {{ so_far }}) as scale_squared
    from histories
),

{%- set look_up = 'left join running as {0} on {1}.series_key = {0}.series_key and {2} = {0}.history_key and {3} = {0}.period_index' %}

windows as (
    select
        cutoffs.*,
        case when at_cutoff.last_index >= cutoffs.train_start_index then at_cutoff.last_index end as last_index,
        at_start.next_index as first_index,
        {{ forecast_eval.ratio('at_cutoff.total - at_start.total + coalesce(at_start.value, 0)',
            'at_cutoff.n_values - at_start.n_values + case when at_start.value is null then 0 else 1 end') }} as mean,
        case when cutoffs.cutoff_index - greatest(cutoffs.season_length, 3) + 1 >= cutoffs.train_start_index then {{ forecast_eval.ratio(
            'at_cutoff.total - coalesce(before_recent.total, 0)', 'at_cutoff.n_values - coalesce(before_recent.n_values, 0)') }}
        end as recent_mean,
        whole.last_index as last_known_index,
        whole.scale_abs,
        whole.scale_squared
    from cutoffs
    {{ look_up.format('at_cutoff', 'cutoffs', 'cutoffs.history_key', 'cutoffs.cutoff_index') }}
    {{ look_up.format('at_start', 'cutoffs', 'cutoffs.history_key', 'cutoffs.train_start_index') }}
    {{ look_up.format('before_recent', 'cutoffs', 'cutoffs.history_key', 'cutoffs.cutoff_index - greatest(cutoffs.season_length, 3)') }}
    {{ look_up.format('whole', 'cutoffs', 0, 'cutoffs.cutoff_index') }}
),

steps as (
    select
        windows.*,
        latest.value as latest,
        {{ forecast_eval.ratio('latest.value - earliest.value', 'windows.last_index - windows.first_index') }} as slope,
        last_known.value as last_known,
        {{ forecast_eval.season_step('windows.first_step_horizon + numbers.i', 'windows.season_length') }} as season_step
    from windows
    {%- for alias, index in [('latest', 'last_index'), ('earliest', 'first_index'), ('last_known', 'last_known_index')] %}
    left join {{ actuals }} as {{ alias }} on windows.series_key = {{ alias }}.series_key and windows.{{ index }} = {{ alias }}.period_index
    {%- endfor %}
    {{ forecast_eval.join_integers('numbers', 0, 'windows.n_steps - 1') }}
)

select
    steps.series_key,
    steps.cutoff,
    steps.season_step,
    steps.latest,
    steps.cutoff_index - steps.last_index as latest_age,
    steps.slope,
    steps.mean,
    steps.recent_mean,
    seasonal.value as seasonal,
    steps.cutoff_index - seasonal.period_index as seasonal_age,
    case when steps.cutoff_index - steps.train_start_index + 1 >= 4 * steps.season_length
        then same_point.seasonal_mean end as seasonal_mean,
    steps.last_known,
    steps.scale_abs,
    steps.scale_squared
from steps
{{ look_up.format('same_point', 'steps', 'steps.history_key', 'steps.cutoff_index + steps.season_step + 1 - steps.season_length') }}
left join {{ actuals }} as seasonal
    on
        steps.series_key = seasonal.series_key
        and case when same_point.seasonal_index >= steps.train_start_index then same_point.seasonal_index end = seasonal.period_index
