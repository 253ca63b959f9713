-- One row per pair, scope and measure that has enough data for a test: the difference in `error`, and against a benchmark
-- the `surprise`, by which a beat is likelier when the model is above it than below.
{{ config(enabled=forecast_eval.has_dataset('models')) }}

{%- set pair = 'model_key, reference_key, horizon_scope' %}
{%- set keys = ['model_key', 'reference_key', 'horizon_scope', 'measure'] %}
{%- set counts = forecast_eval.surprise_counts() | list %}
{%- set differences = {} %}
{%- for name, metric in forecast_eval.leaderboard_registry().metrics.items() if metric.is_loss %}
    {%- do differences.update({name: 'sums.' ~ metric.of ~ ' - sums.reference_' ~ metric.of}) %}
{%- endfor %}

with by_slot as (
    select
        {{ pair }},
        slot as part,
        sum(case when horizon_scope = 'all' then overall_difference else horizon_difference end) as difference
        {%- for name in counts %},
        sum({{ name }}) as {{ name }}{% endfor %}
    from ({{ forecast_eval.in_scopes(ref('forecast_eval', 'int_forecast_loss_differences')) }}) as differences
    group by {{ pair }}, slot
),

horizons as (
    select
        model_key,
        reference_key,
        horizon_scope,
        scope_horizon,
        sum(sum(n)) over (partition by model_key, reference_key order by scope_horizon rows between unbounded preceding and current row)
        >= 0.9 * sum(sum(n)) over (partition by model_key, reference_key) - 1e-6 as is_long
    from {{ ref('forecast_eval', 'int_forecast_pair_units') }}
    where horizon_scope <> 'all'
    group by {{ pair }}, scope_horizon
),

-- A long forecast is one at the 90th percentile of the rows' horizons.
long_horizons as (
    select {{ pair }}, scope_horizon as horizon from horizons
    union all
    select model_key, reference_key, 'all', min(scope_horizon) from horizons where is_long group by model_key, reference_key
),

steps as (
    select {{ pair }}, {{ forecast_eval.median_of('step') }} as step
    from (select {{ pair }}, part - lag(part) over (partition by {{ pair }} order by part) as step from by_slot) as slot_steps
    group by {{ pair }}
),

slot_differences as (
    {{ forecast_eval.differences_by_measure('by_slot') }}
),

slots as (
    select differences.*, differences.part as slot, ceil({{ forecast_eval.ratio('long_horizons.horizon', 'steps.step') }} - 1e-9) as span
    from slot_differences as differences
    {%- for name in ['long_horizons', 'steps'] %}
    inner join {{ name }}
        on
            differences.model_key = {{ name }}.model_key and differences.reference_key = {{ name }}.reference_key
            and differences.horizon_scope = {{ name }}.horizon_scope
    {%- endfor %}
    where steps.step is not null
),

over_time as (
    {{ forecast_eval.cosine_test('slots', keys) }}
),

-- With too few slots, the series are tested instead.
short_tests as (
    select distinct steps.model_key, steps.reference_key, steps.horizon_scope
    from steps
    left join (select {{ pair }}, count(*) as n_tests from over_time group by {{ pair }}) as tested
        on steps.model_key = tested.model_key and steps.reference_key = tested.reference_key and steps.horizon_scope = tested.horizon_scope
    where tested.n_tests is null
),

by_series as (
    select
        sums.model_key,
        sums.reference_key,
        sums.horizon_scope,
        sums.series_key as part,
        sum({{ forecast_eval.by_metric(differences, 'models.metric') if differences else forecast_eval.as_double('null') }}
            * units.loss_factor) as difference
        {%- for name in counts %},
        sum(sums.{{ name }}) as {{ name }}{% endfor %}
    from ({{ forecast_eval.in_scopes(ref('forecast_eval', 'int_forecast_pair_sums')) }}) as sums
    inner join short_tests
        on
            sums.model_key = short_tests.model_key and sums.reference_key = short_tests.reference_key
            and sums.horizon_scope = short_tests.horizon_scope
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on sums.model_key = models.model_key
    inner join {{ ref('forecast_eval', 'int_forecast_pair_units') }} as units
        on
            sums.model_key = units.model_key and sums.reference_key = units.reference_key
            and sums.unit = units.unit and sums.horizon_scope = units.horizon_scope
    group by sums.model_key, sums.reference_key, sums.horizon_scope, sums.series_key
),

tests as (
    select {{ keys | join(', ') }}, false as is_in_window, statistic, freedom from over_time

    union all

    select
        {{ keys | join(', ') }},
        true,
        {{ forecast_eval.t_statistic('avg(difference)', 'stddev_samp(difference) / sqrt(count(*))') }},
        count(*) - 1
    from ({{ forecast_eval.differences_by_measure('by_series') }}) as series_differences
    group by {{ keys | join(', ') }}
    having count(*) >= 30
)

select * from (
    {{ forecast_eval.student_p_values('tests', keys + ['is_in_window']) }}
) as tested
