{#- A query: one row per gate, model and slice, as forecast_gates and its history both hold them. -#}
{% macro judged_gates() -%}
{%- set named = ['revenue_type', 'scheme', 'horizon', 'slice_value'] %}
{%- set may_skip = forecast_eval.has_optional_datasets() %}
{%- set sentence = forecast_eval.sentence %}

with judged as (
    select
        gates.dataset_type,
        gates.dataset,
        gates.gate,
        gates.gate_id,
        gates.description,
        {%- if may_skip %}
        case when skipped.dataset is null then gates.severity else 'warn' end as severity,
        {%- else %}
        gates.severity,
        {%- endif %}
        coalesce(gates.model, gates.named_model) as model,
        {%- for name in named %}
        coalesce(observed.{{ name }}, gates.{{ name }}) as {{ name }},
        {%- endfor %}
        gates.slice,
        gates.metric,
        gates.beats,
        gates.min_value,
        gates.max_value,
        observed.observed_value,
        observed.n,
        observed.reference_model,
        observed.prediction_error,
        observed.reference_error,
        observed.verdict,
        case
            {%- if may_skip %}
            when skipped.dataset is not null then 'Nothing to judge: bad input left the dataset out of this run. See forecast_runs.'
            {%- endif %}
            when gates.model is null and gates.named_model is null then 'Nothing to judge: the dataset has no model of yours.'
            when gates.model is null then {{ sentence('Nothing to judge: the dataset has no model named {}.', ['gates.named_model']) }}
            when observed.model is null then 'Nothing to judge: the model has no scored rows here.'
            when gates.beats is not null and observed.reference_model is null
                then {{ sentence('Nothing to judge: no {} shares enough rows with the model here.', ['gates.beats']) }}
            when observed.outcome <= 0 then {{ sentence('It does not beat {} on the rows they share.', ['observed.reference_model']) }}
            when {{ forecast_eval.finite('observed.observed_value') }} is null
                then {{ sentence('Nothing to judge: {} is undefined here.', ['gates.metric']) }}
            when observed.observed_value < gates.least_allowed
                then {{ sentence('Its {} is below the minimum.', ["case when gates.beats is null then gates.metric else 'skill' end"]) }}
            when observed.observed_value > gates.most_allowed then {{ sentence('Its {} is above the maximum.', ['gates.metric']) }}
            when gates.significant and coalesce(observed.verdict, '') <> 'better'
                then {{ sentence('It is ahead of {}, but the verdict is {}.', ['observed.reference_model', 'observed.verdict']) }}
        end as failure
    from {{ ref('forecast_eval', 'int_forecast_gates') }} as gates
    {%- if may_skip %}
    left join ({{ forecast_eval.skipped_datasets() }}) as skipped on gates.dataset_type = skipped.dataset_type and gates.dataset = skipped.dataset
    {%- endif %}
    left join {{ ref('forecast_eval', 'int_forecast_gate_values') }} as observed
        on
            gates.dataset_type = observed.dataset_type and gates.dataset = observed.dataset and gates.model = observed.model
            and gates.measure = observed.measure and gates.slice = observed.slice
            {%- for name in named %}
            and (gates.{{ name }} is null or gates.{{ name }} = observed.{{ name }})
            {%- endfor %}
)

select
    dataset,
    dataset_type,
    gate,
    gate_id,
    description,
    severity,
    model,
    revenue_type,
    scheme,
    horizon,
    nullif(slice, '') as slice,
    case when slice <> '' then slice_value end as slice_value,
    case when beats is null then metric else 'skill' end as metric,
    observed_value,
    min_value,
    max_value,
    n,
    reference_model,
    prediction_error,
    reference_error,
    verdict,
    failure is null as passed,
    case
        when failure is not null then failure
        when beats is null then {{ sentence('Its {} is within the limits.', ['metric']) }}
        else {{ sentence('It beats {} on the rows they share.', ['reference_model']) }}
    end as reason
from judged
{%- endmacro %}
