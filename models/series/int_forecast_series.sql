-- One row per series: the user's columns, the reach and the shape of its actuals, and the calendar that turns its
-- indexes into timestamps.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with actuals as (
    select
        series_key,
        min(period_index) as first_index,
        max(period_index) as last_index,
        max(case when value <> 0 then period_index end) as last_nonzero_index,
        count(*) as n_actuals,
        count(nullif(value, 0)) as n_nonzero,
        min(value) as least_value,
        stddev_pop(value) as value_std,
        sum(abs(value)) as sum_size,
        sum(value * value) as sum_squared_size,
        {{ 'count(case when is_filled then 1 end)' if forecast_eval.has_dataset('zeros') else 0 }} as n_filled,
        {{ 'sum(abs(value) * weight)' if forecast_eval.uses('weight') else 0 }} as weighted_size,
        {{ 'sum(case when weight is null then abs(value) end)' if forecast_eval.uses('weight') else 'sum(abs(value))' }} as unweighted_size,
        {{ 'avg(weight)' if forecast_eval.uses('weight') else forecast_eval.as_double('null') }} as mean_weight
    from {{ ref('forecast_eval', 'int_forecast_actuals') }}
    group by series_key
),

shapes as (
    select
        *,
        {{ forecast_eval.ratio('n_actuals', 'n_nonzero') }} as mean_interval,
        case when n_nonzero > 0 then greatest(n_nonzero * sum_squared_size / nullif(sum_size * sum_size, 0) - 1, 0) end as size_cv_squared
    from actuals
),

observed as (
    select
        series_key,
        min(period_second) as first_observed_second,
        max(period_second) as last_observed_second,
        max(period_index) as last_observed_index,
        max(spacing_seconds) as spacing_seconds,
        max(spacing_months) as spacing_months,
        max(case when skips_weekends then 1 else 0 end) = 1 as skips_weekends
    from {{ forecast_eval.optional_ref('int_forecast_observed_periods') }} as periods
    group by series_key
)

select
    profile.series_key,
    profile.dataset_key,
    settings.dataset,
    profile.series_id,
    {%- for name in forecast_eval.series_column_names() %}
    {%- if name == 'abc_class' and name in forecast_eval.attribute_names() %}
    {%- set volume = 'coalesce(weighted_size, 0) + coalesce(unweighted_size, 0) * coalesce(mean_weight, 1)' %}
    {%- set share_before = forecast_eval.ratio(
        'coalesce(sum(' ~ volume ~ ') over (partition by profile.dataset_key order by ' ~ volume ~ ' desc, profile.series_id'
            ~ ' rows between unbounded preceding and 1 preceding), 0)',
        'sum(' ~ volume ~ ') over (partition by profile.dataset_key)') %}
    -- Unless the actuals have a class of their own, A is the largest series up to 80% of the volume, and B up to 95%.
    case
        when max(case when profile.abc_class is null and not profile.{{ forecast_eval.output_name('varies_abc_class') }} then 0 else 1 end)
            over (partition by profile.dataset_key) = 1 then profile.abc_class
        when {{ share_before }} < 0.8 - 1e-12 then 'A'
        when {{ share_before }} < 0.95 - 1e-12 then 'B'
        else 'C'
    end as abc_class,
    {%- else %}
    profile.{{ forecast_eval.output_name(name) }},
    {%- endif %}
    {%- endfor %}
    shapes.first_index,
    shapes.last_index,
    shapes.last_nonzero_index,
    max(shapes.last_index) over (partition by profile.dataset_key) as dataset_last_index,
    {{ forecast_eval.day_start('profile.until_at', 1) }} as ended_at,
    coalesce(shapes.n_actuals, 0) as n_actuals,
    coalesce(shapes.n_nonzero, 0) as n_nonzero,
    coalesce(shapes.n_filled, 0) as n_filled,
    shapes.least_value,
    shapes.value_std,
    shapes.sum_size / shapes.n_actuals as mean_size,
    shapes.mean_interval,
    shapes.size_cv_squared,
    case
        when shapes.mean_interval is null then null
        when shapes.mean_interval < 1.32 and shapes.size_cv_squared < 0.49 then 'smooth'
        when shapes.mean_interval < 1.32 then 'erratic'
        when shapes.size_cv_squared < 0.49 then 'intermittent'
        else 'lumpy'
    end as demand_class,
    shapes.mean_weight,
    settings.is_observed,
    settings.period_months,
    settings.period_seconds,
    settings.period_offset,
    {{ forecast_eval.fiscal_columns('settings.period_', 'period') }}
    observed.first_observed_second,
    observed.last_observed_second,
    observed.last_observed_index,
    observed.spacing_seconds,
    observed.spacing_months,
    observed.skips_weekends
from {{ ref('forecast_eval', 'int_forecast_profile') }} as profile
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on profile.dataset_key = settings.dataset_key
left join shapes on profile.series_key = shapes.series_key
left join observed on profile.series_key = observed.series_key
where profile.series_key is not null and profile.n_rows > 0
