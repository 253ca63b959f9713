-- One row per pair, horizon, fold and cutoff: the loss differences of its rows, weighted so that they add up to the
-- difference in error at that horizon, and again to that over all horizons. Against a baseline, a key may have several.
{{ config(enabled=forecast_eval.has_forecasts() and forecast_eval.runs_python(), materialized='view') }}

{%- set registry = forecast_eval.leaderboard_registry() %}
{%- set keys = ['model_key', 'horizon', 'fold', 'cutoff'] %}
{%- set scopes = ['overall', 'horizon'] %}
{%- set aggregates = {} %}
{%- for reference, weight in {'reference_predicted': '', 'each_baseline': 'each_baseline_'}.items() %}
    {%- set differences = {} %}
    {%- for name, metric in registry.metrics.items() %}
        {%- set term = registry.sums[metric.of] if metric.is_loss else {'row': forecast_eval.as_double('null')} %}
        {%- do differences.update({name: '({}) - ({})'.format(
            forecast_eval.row_term(term), forecast_eval.row_term(term, {'predicted': reference}))}) %}
    {%- endfor %}
    {%- set sum = 'sum(' ~ forecast_eval.by_metric(differences) ~ ' * ' ~ weight %}
    {%- do aggregates.update({reference: {
        'last_period': 'max(period)', 'overall_difference': sum ~ 'overall_weight)', 'horizon_difference': sum ~ 'horizon_weight)'}}) %}
{%- endfor %}

with weights as (
    select
        settings.dataset_key,
        at_horizon.model_key,
        at_horizon.reference_key,
        at_horizon.unit,
        at_horizon.scope_horizon as horizon,
        at_horizon.weight as horizon_weight,
        overall.weight as overall_weight
    from {{ ref('forecast_eval', 'int_forecast_pair_units') }} as at_horizon
    inner join {{ ref('forecast_eval', 'int_forecast_pair_units') }} as overall
        on at_horizon.model_key = overall.model_key and at_horizon.reference_key = overall.reference_key and at_horizon.unit = overall.unit
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on at_horizon.model_key = models.model_key
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on models.dataset_key = settings.dataset_key
    where at_horizon.scope_horizon > 0 and overall.scope_horizon = 0 and settings.is_testable
),

baseline_weights as (
    select
        model_key,
        unit,
        horizon
        {%- for name in forecast_eval.baselines_in_use() %}{% for scope in scopes %},
        max(case when reference_key = {{ forecast_eval.baseline_key('dataset_key', name) }} then {{ scope }}_weight end)
            as {{ name }}_{{ scope }}_weight
        {%- endfor %}{% endfor %}
    from weights
    group by model_key, unit, horizon
),
{%- for name in ['pair_rows', 'contestants'] %}

{{ name }} as (
    select
        scored.*,
        settings.metric,
        scored.period_index - scored.cutoff_index as scored_horizon,
        {{ forecast_eval.averaging_unit('settings.averaging', 'scored') }} as scored_unit
    from {{ ref('forecast_eval', 'int_forecast_' ~ name) }} as scored
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on scored.dataset_key = settings.dataset_key
),
{%- endfor %}

weighted_pair_rows as (
    select pair_rows.*, weights.horizon, weights.overall_weight, weights.horizon_weight
    from pair_rows
    inner join weights
        on
            pair_rows.model_key = weights.model_key and pair_rows.reference_key = weights.reference_key
            and pair_rows.scored_unit = weights.unit and pair_rows.scored_horizon = weights.horizon
),

weighted_contestants as (
    select
        contestants.*,
        weights.horizon
        {%- for name in forecast_eval.baselines_in_use() %}{% for scope in scopes %},
        weights.{{ name }}_{{ scope }}_weight
        {%- endfor %}{% endfor %}
    from contestants
    inner join baseline_weights as weights
        on
            contestants.model_key = weights.model_key
            and contestants.scored_unit = weights.unit and contestants.scored_horizon = weights.horizon
),

baseline_pairs as (
    {{ forecast_eval.aggregate_by_baseline('weighted_contestants', keys, aggregates.each_baseline) }}
)

select reference_key, {{ keys | join(', ') }}, {{ forecast_eval.select_list(aggregates.reference_predicted) }}
from weighted_pair_rows
group by reference_key, {{ keys | join(', ') }}

union all

select baseline_key, {{ (keys + aggregates.each_baseline | list) | join(', ') }}
from baseline_pairs
