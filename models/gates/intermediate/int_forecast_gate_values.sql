-- One row per model, measure and slice that some gate reads, forecast or LTV: the value observed there.
{{ config(enabled=forecast_eval.any_dataset_sets('gates')) }}

{%- set no_text, no_number = forecast_eval.as_text('null'), forecast_eval.as_double('null') %}
{%- set wanted = [] %}
{%- set gates = forecast_eval.gates() %}
{%- for gate in gates if gate.dataset_type == 'forecast' %}
    {%- do wanted.append((gate.dataset_type, 'beats' if gate.beats else gate.metric, gate.slice)) %}
{%- endfor %}

{%- for side, metric, slice in wanted | unique(case_sensitive=true) %}
    {%- set slice_text = forecast_eval.text_literal(slice) %}
    {%- if metric == 'beats' %}
        {%- set table, value, n = 'int_forecast_gate_comparisons', 'slice_value', 'n' %}
    {%- elif metric in forecast_eval.drift_metrics() %}
        {%- set table, value, n = 'forecast_monitor', 'series_id', 'n_recent' %}
    {%- elif metric in forecast_eval.quantile_metrics() %}
        {%- set table, value, n = 'forecast_quantile_scores', "''", 'n' %}
    {%- elif not slice %}
        {%- set table, value, n = 'forecast_leaderboard', "''", 'n' %}
    {%- elif metric == 'coverage' %}
        {%- set table, value, n = 'int_forecast_gate_coverage', 'slice_value', 'n' %}
    {%- elif slice == 'series' %}
        {%- set table, value, n = 'forecast_scores_by_series', 'series_id', 'n' %}
    {%- elif slice == 'horizon' %}
        {%- set table, value, n = 'forecast_scores_by_horizon', forecast_eval.as_text('horizon'), 'n' %}
    {%- else %}
        {%- set table, value, n = 'forecast_scores_by_segment', 'segment_value', 'n' %}
    {%- endif %}
{{ 'union all' if not loop.first }}

select
    '{{ side }}' as dataset_type,
    dataset,
    model,
    {%- for name in ['revenue_type', 'scheme', 'horizon'] %}
    {{ no_text }} as {{ name }},
    {%- endfor %}
    {{ slice_text }} as slice,
    {{ value }} as slice_value,
    {%- if metric != 'beats' %}
    '{{ metric }}' as measure,
    {{ n }} as n,
    {{ metric }} as observed_value,
    cast(null as integer) as outcome,
    {{ no_text }} as reference_model,
    {{ no_number }} as prediction_error,
    {{ no_number }} as reference_error,
    {{ no_text }} as verdict
    {%- else %}
    measure,
    n,
    {{ forecast_eval.skill('prediction_error', 'reference_error', 'perfect') }} as observed_value,
    {{ forecast_eval.outcome('prediction_error', 'reference_error', 'perfect') }} as outcome,
    reference_model,
    prediction_error,
    reference_error,
    verdict
    {%- endif %}
from {{ ref('forecast_eval', table) }}
    {%- if value == 'slice_value' %}
where slice = {{ slice_text }}
    {%- elif table == 'forecast_monitor' %}
where n_recent > 0 or n_earlier > 0 and finding is not null
    {%- elif value == 'segment_value' %}
where segment = {{ slice_text }}
    {%- endif %}
{% endfor %}
{%- set ltv_gates = gates | selectattr('dataset_type', 'eq', 'ltv') | list %}
{{ 'union all' if wanted and ltv_gates }}
{{ forecast_eval.ltv_gate_values(ltv_gates) }}
