{#- A query for the slot of each scored cutoff of the datasets whose series may have dates of their own: series_key,
    cutoff_index and `slot`, counted in periods. Where the dates do differ, a slot is a calendar bin as wide as the usual
    step between a series' cutoffs. Where no series has two cutoffs, all share one slot. -#}
{% macro own_date_slots() -%}
{%- set in_order = 'over (partition by series_key order by cutoff_index)' -%}
with steps as (
    select
        dataset_key,
        series_key,
        cutoff_index,
        {{ forecast_eval.to_seconds('cutoff') }} as cutoff_second,
        cutoff_index - lag(cutoff_index) {{ in_order }} as step_periods,
        {{ forecast_eval.to_seconds('cutoff') }} - lag({{ forecast_eval.to_seconds('cutoff') }}) {{ in_order }} as step_seconds,
        count(*) over (partition by series_key) as n_own,
        dense_rank() over (partition by dataset_key order by cutoff) as date_number
    from {{ ref('forecast_eval', 'int_forecast_cutoffs') }}
    where last_tested_index is not null and dataset_key in ({{ forecast_eval.dataset_keys('own_dates') }})
),

usual as (
    select
        dataset_key,
        min(cutoff_second) as first_second,
        max(date_number) = max(n_own) as shares_dates,
        {{ forecast_eval.median_of('step_periods') }} as step_periods,
        {{ forecast_eval.median_of('step_seconds') }} as step_seconds
    from steps
    group by dataset_key
),

-- Steps of about so many months are exactly that on average, or the bins would drift off the dates.
bins as (
    select
        *,
        case when abs(step_seconds - 2629746 * floor(step_seconds / 2629746 + 0.5)) < 0.04 * step_seconds
            then 2629746 * floor(step_seconds / 2629746 + 0.5) else step_seconds end as width
    from usual
)

select
    steps.series_key,
    steps.cutoff_index,
    cast(floor(coalesce(bins.step_periods * case
        when bins.shares_dates then steps.date_number
        else floor((steps.cutoff_second - bins.first_second) / nullif(bins.width, 0) + 1 / 6.0)
    end, 0)) as bigint) as slot
from steps
inner join bins on steps.dataset_key = bins.dataset_key
{%- endmacro %}


{#- A query with a row for each `measure` of each row of `parts`: a pair's sums in one slot or series, which is its `part`.
    The differences of the surprise add up to the beat rate when the model is above the benchmark, less that when below. -#}
{% macro differences_by_measure(parts) -%}
{%- set pair = 'model_key, reference_key, horizon_scope' -%}
select {{ pair }}, 'error' as measure, part, difference
from {{ parts }}
where difference is not null
{%- if forecast_eval.uses('role') %}

union all

select
    {{ pair }},
    'surprise',
    part,
    (n_above_beat - beat_rate * n_above) / all_above - (n_below_beat - beat_rate * n_below) / all_below
from (
    select
        *,
        sum(n_above) over (partition by {{ pair }}) as all_above,
        sum(n_below) over (partition by {{ pair }}) as all_below,
        {{ forecast_eval.ratio(
            'sum(n_above_beat + n_below_beat) over (partition by ' ~ pair ~ ')',
            'sum(n_above + n_below) over (partition by ' ~ pair ~ ')') }} as beat_rate
    from (
        select *, n_above_beat + n_above_missed as n_above, n_below_beat + n_below_missed as n_below from {{ parts }}
    ) as sides
    where n_above + n_below > 0
) as rates
where all_above > 0 and all_below > 0
{%- endif %}
{%- endmacro %}
