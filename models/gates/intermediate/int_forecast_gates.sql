-- One row per gate, model and combination of the slices that the gate names. A NULL slice value stands for each there is.
-- A gate that finds no model keeps one row, so that it fails.
{{ config(enabled=forecast_eval.any_dataset_sets('gates')) }}

{%- set columns = {
    'dataset_type': 'text', 'dataset': 'text', 'dataset_key': 'bigint', 'gate': 'integer', 'description': 'text', 'severity': 'text',
    'gate_id': 'text',
    'named_model': 'text', 'measure': 'text', 'metric': 'text', 'beats': 'text', 'significant': 'boolean',
    'min_value': 'double', 'max_value': 'double', 'least_allowed': 'double', 'most_allowed': 'double',
    'revenue_type': 'text', 'scheme': 'text', 'horizon': 'text', 'slice': 'text', 'slice_value': 'text',
} %}
{%- set rows = [] %}
{%- for gate in forecast_eval.gates() %}
    {%- set bounds = {'min': gate.min_skill or 0, 'max': none} if gate.beats else gate %}
    {%- set allowed = forecast_eval.with_rounding_margin(bounds) %}
    {%- set named = [] %}
    {%- for key in ['revenue_type', 'scheme', 'horizon', 'only'] %}
        {%- do named.append(set(gate[key]) | sort if gate.get(key) else [none]) %}
    {%- endfor %}
    {%- for revenue_type in named[0] %}{% for scheme in named[1] %}{% for horizon in named[2] %}{% for value in named[3] %}
        {%- do rows.append(dict(
            gate, gate_id=forecast_eval.gate_id(gate), named_model=gate.model, revenue_type=revenue_type,
            scheme=scheme, horizon=horizon, slice_value=value,
            min_value=bounds.min, max_value=bounds.max, least_allowed=allowed.min, most_allowed=allowed.max)) %}
    {%- endfor %}{% endfor %}{% endfor %}{% endfor %}
{%- endfor %}

with gates as (
    {{ forecast_eval.literal_rows(columns, rows) }}
),

models as (
    {%- set selects = joiner('union all') %}
    {%- if forecast_eval.any_dataset_sets('gates', ['forecast']) %}
    {{ selects() }}
    select
        'forecast' as dataset_type,
        known.dataset,
        known.model,
        known.role = 'model' and known.origin <> 'champion' as is_own
    from {{ ref('forecast_eval', 'int_forecast_models') }} as known
    {%- endif %}
    {%- if forecast_eval.any_dataset_sets('gates', ['ltv']) %}
    {{ selects() }}
    select distinct 'ltv' as dataset_type, dataset, model, true as is_own
    from {{ ref('forecast_eval', 'ltv_input_audit') }}
    where model is not null
    {%- endif %}
)

select
    gates.*,
    models.model
from gates
left join models
    on
        gates.dataset_type = models.dataset_type and gates.dataset = models.dataset
        and coalesce(gates.named_model = models.model, models.is_own)
