-- One row per pair, horizon and slot of time: the loss differences of its rows, scaled so that they add up to the
-- difference in error at that horizon, and again to that over all horizons. A slot is counted in periods.
{{ config(enabled=forecast_eval.has_dataset('models')) }}

{%- set registry = forecast_eval.leaderboard_registry() %}
{%- set references = ['champion'] + forecast_eval.baselines_in_use() %}
{%- set has_own_dates = forecast_eval.has_dataset('own_dates') %}
{%- set differences = {} %}
{%- for name, metric in registry.metrics.items() %}
    {%- set term = registry.sums[metric.of] if metric.is_loss else {'row': forecast_eval.as_double('null')} %}
    {%- do differences.update({name: '({}) - ({})'.format(forecast_eval.row_term(term),
        forecast_eval.row_term(term, {'predicted': 'each_column'}))}) %}
{%- endfor %}
{%- set aggregates = {} %}
{%- for scope in ['overall', 'horizon'] %}
    {%- do aggregates.update({scope ~ '_difference': 'sum(' ~ forecast_eval.term_by_metric(differences)
        ~ ' * each_column_' ~ scope ~ '_factor)'}) %}
{%- endfor %}

with factors as (
    select
        at_horizon.model_key,
        at_horizon.reference_key,
        at_horizon.unit,
        at_horizon.scope_horizon as horizon,
        others.column_bit,
        at_horizon.loss_factor as horizon_factor,
        overall.loss_factor as overall_factor
    from {{ ref('forecast_eval', 'int_forecast_pair_units') }} as at_horizon
    inner join {{ ref('forecast_eval', 'int_forecast_pair_units') }} as overall
        on at_horizon.model_key = overall.model_key and at_horizon.reference_key = overall.reference_key and at_horizon.unit = overall.unit
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as others on at_horizon.reference_key = others.model_key
    where at_horizon.horizon_scope <> 'all' and overall.horizon_scope = 'all'
),

column_factors as (
    select
        model_key,
        unit,
        horizon
        {%- for name in references %}{% for scope in ['overall', 'horizon'] %},
        max(case when column_bit = {{ forecast_eval.column_bits()[name] }} then {{ scope }}_factor end) as {{ name }}_{{ scope }}_factor
        {%- endfor %}{% endfor %}
    from factors
    group by model_key, unit, horizon
),
{%- if has_own_dates %}

slots as (
    {{ forecast_eval.own_date_slots() }}
),
{%- endif %}
{%- for name, rows in [('pair_rows', ref('forecast_eval', 'int_forecast_pair_rows')),
    ('model_errors', '(' ~ forecast_eval.model_errors() ~ ')')] %}

{{ name }} as (
    select
        in_units.*,
        {{ 'coalesce(slots.slot, in_units.cutoff_index)' if has_own_dates else 'in_units.cutoff_index' }} as slot
        {%- for scope in ['overall', 'horizon'] %}
        {%- for column in (references if name == 'model_errors' else [none]) %},
        factors.{{ column ~ '_' if column }}{{ scope }}_factor{{ ' as reference_predicted_' ~ scope ~ '_factor' if not column }}
        {%- endfor %}
        {%- endfor %}
    from ({{ forecast_eval.in_units(rows) }}) as in_units
    inner join {{ 'column_factors as factors' if name == 'model_errors' else 'factors' }}
        on
            in_units.model_key = factors.model_key and in_units.unit = factors.unit and in_units.horizon = factors.horizon
            {{ 'and in_units.reference_key = factors.reference_key' if name == 'pair_rows' }}
    {%- if has_own_dates %}
    left join slots on in_units.series_key = slots.series_key and in_units.cutoff_index = slots.cutoff_index
    {%- endif %}
){{ ',' if not loop.last }}
{%- endfor %}

{{ forecast_eval.aggregate_pairs('pair_rows', 'model_errors', ['horizon', 'slot'], aggregates) }}
