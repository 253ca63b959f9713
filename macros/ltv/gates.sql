{#- One LTV gate, checked. Its `measure` names the value that ltv_gate_values() gives it. -#}
{% macro ltv_gate(place, given, dataset) %}
    {% set refuse = forecast_eval.refuse_setting %}
    {% set metrics = {'weighted_error': {}, 'wape': {}, 'bias_ratio': {}, 'coverage': {'max': 1}} %}
    {% set gate = forecast_eval.checked_gate(place, given, metrics, 'wape', {
        'beats': {'kind': 'text'},
        'significant': {'kind': 'flag', 'default': false},
        'last': {'kind': 'whole', 'min': 1},
        'revenue_type': {'kind': 'list'},
        'scheme': {'kind': 'list', 'one_of': dataset.schemes | map(attribute='name') | list},
        'horizon': {'kind': 'list', 'one_of': dataset.horizons | map(attribute='name') | list},
    }) %}
    {% do gate.update({'beats': 'baseline'}) if gate.beats | lower == 'baseline' %}
    {% if gate.beats and gate.beats != 'baseline' and gate.model in [none, gate.beats] %}
        {% do refuse(place ~ '.beats', 'expected baseline, or a model other than `model`. Set `model` to the one that must beat `'
            ~ gate.beats ~ '`.') %}
    {% elif gate.significant and gate.per %}
        {% do refuse(place ~ '.per', 'verdicts exist for a whole scheme only. Leave out `per` or `significant`.') %}
    {% endif %}

    {% set per = forecast_eval.snake_case(gate.per or '') %}
    {% set slice = {'month': 'install_month'}.get(per, per) %}
    {% set schemes = dataset.schemes | selectattr('name', 'in', gate.scheme) | list if gate.scheme else dataset.schemes %}
    {#- Each scheme that the gate names must cut by the segment. If it names none, any one will do. -#}
    {% for group in (schemes | batch(1) if gate.scheme else [schemes]) if gate.per %}
        {% set cuts = [] %}
        {% for scheme in group %}{% do cuts.extend(scheme.by) %}{% endfor %}
        {% set segments = cuts | reject('in', ['date', 'month']) | unique | list
            + (['install_month'] if 'date' in cuts or 'month' in cuts else [])
            + (['install_week'] if 'date' in cuts and dataset.install_period != 'month' else []) %}
        {% if slice not in segments %}
            {% set owner = 'the scheme ' ~ group[0].name if gate.scheme else 'a scheme' %}
            {% set allowed = segments | join(', ') or 'there is none' %}
            {% set problem = 'expected a dimension or period of {} ({}), got `{}`.'.format(owner, allowed, gate.per) %}
            {% do refuse(place ~ '.per', problem ~ ' Revenue types, schemes and horizons are always judged one by one.') %}
        {% endif %}
    {% endfor %}
    {% if gate.last and slice not in ['install_month', 'install_week'] %}
        {% do refuse(place ~ '.last', 'counts periods, so it needs `per: install_month` or `per: install_week`.') %}
    {% endif %}

    {% set revenue_types = [] %}
    {% for spelling in gate.revenue_type or [] %}
        {% do revenue_types.append(dataset.revenue_types.get(spelling | trim | lower, spelling | trim | lower)) %}
    {% endfor %}
    {% set gate = dict(gate, slice=slice, revenue_type=revenue_types) %}
    {% set recent = ', in the last ' ~ gate.last if gate.last else '' %}
    {% set description = forecast_eval.gate_description(gate) %}
    {{ return(dict(gate, measure=('beats ' ~ gate.beats if gate.beats else gate.metric) ~ recent,
        description=(description if gate.beats == 'baseline' else description.replace(': beats the ', ': beats ')) ~ recent)) }}
{% endmacro %}


{#- The LTV rows of int_forecast_gate_values: a query for each measure and slice that one of `gates` reads. -#}
{% macro ltv_gate_values(gates) -%}
{%- set no_text, no_number = forecast_eval.as_text('null'), forecast_eval.as_double('null') %}
{%- set wanted = {} %}
{%- for gate in gates %}{% do wanted.update({gate.slice ~ ' ' ~ gate.measure: gate}) %}{% endfor %}
{%- for gate in wanted.values() %}
{%- set has_verdict = gate.beats and not gate.slice and forecast_eval.ltv_uses('comparisons') %}
{{ 'union all' if not loop.first }}

select
    'ltv' as dataset_type,
    scores.dataset,
    scores.model,
    scores.revenue_type,
    scores.scheme,
    scores.horizon,
    {{ forecast_eval.text_literal(gate.slice) }} as slice,
    coalesce(scores.segment_value, '') as slice_value,
    {{ forecast_eval.text_literal(gate.measure) }} as measure,
    {%- if gate.beats %}
    scores.n_shared as n,
    {{ forecast_eval.skill('scores.shared_wape', 'scores.reference_wape', 0) }} as observed_value,
    {{ forecast_eval.outcome('scores.shared_wape', 'scores.reference_wape', 0) }} as outcome,
    case when scores.n_shared > 0 then {{ forecast_eval.text_literal(gate.beats) }} end as reference_model,
    scores.shared_wape as prediction_error,
    scores.reference_wape as reference_error,
    {%- else %}
    scores.n_rows as n,
    scores.{{ gate.metric }} as observed_value,
    cast(null as integer) as outcome,
    {{ no_text }} as reference_model,
    {{ no_number }} as prediction_error,
    {{ no_number }} as reference_error,
    {%- endif %}
    {{ 'tested.verdict' if has_verdict else no_text }} as verdict
from {{ ref('forecast_eval', 'int_ltv_scores') }} as scores
{%- if has_verdict %}
left join {{ ref('forecast_eval', 'ltv_comparisons') }} as tested
    on
        {%- for key in ['dataset', 'model', 'revenue_type', 'scheme', 'horizon'] %}
        scores.{{ key }} = tested.{{ key }} and
        {%- endfor %}
        scores.rival = case when tested.reference_role = 'model' then tested.reference_model else '' end
{%- endif %}
where
    scores.subset = '{{ 'own' if gate.beats in [none, 'baseline'] else 'shared' }}'
    and coalesce(scores.segment, '') = {{ forecast_eval.text_literal(gate.slice) }}
    {%- if gate.beats not in [none, 'baseline'] %}
    and scores.rival = {{ forecast_eval.text_literal(gate.beats) }}
    {%- endif %}
    {#- A model that has gone silent must fail in the newest periods, and one that skips a slice must fail on coverage. #}
    {%- if gate.last %}
    and scores.recency <= {{ gate.last }}
    {%- elif gate.metric != 'coverage' %}
    and scores.n_cohorts > 0
    {%- endif %}
    {#- The first periods come before any baseline. #}
    {%- if gate.beats == 'baseline' and not gate.last and gate.slice in ['install_month', 'install_week'] %}
    and scores.n_shared > 0
    {%- endif %}
{% endfor %}
{%- endmacro %}
