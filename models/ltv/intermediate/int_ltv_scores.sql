-- One row per model, revenue type, scheme, horizon and segment value. The row whose segment is NULL covers the whole scheme.
-- Those with no prediction at all stay, for gates on coverage.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set dimensions = forecast_eval.ltv_layout().dimensions %}
{%- set registry = forecast_eval.registry(['wape', 'bias_ratio']) %}
{%- set keys = 'dataset, model, revenue_type, scheme, horizon, horizon_days' %}
{%- set segments = [{'segment': none}] %}
{%- for name in dimensions %}{% do segments.append({'segment': name}) %}{% endfor %}

-- Adding up over dates first leaves few rows to repeat for each segment. A cohort with no prediction sums to zero.
with slices as (
    select
        {{ keys }},
        {{ dimensions.values() | join(', ') }},
        count(case when n_rows > 0 then 1 end) as n_cohorts,
        sum(n_rows) as n_rows,
        sum(n_mature) as n_mature,
        sum(actual) as total_actual,
        sum(predicted) as total_predicted,
        sum(abs(actual) * cohort_error) as weighted_errors,
        sum(abs(shared_actual)) as shared_weight,
        sum(abs(shared_actual) * baseline_error) as weighted_baseline_errors,
        sum(abs(shared_actual) * shared_error) as weighted_shared_errors,
        {{ forecast_eval.aggregate_sums(registry.sums) }}
    from {{ ref('forecast_eval', 'int_ltv_cohorts') }}
    group by {{ keys }}, {{ dimensions.values() | join(', ') }}
),

segments as (
    {{ forecast_eval.literal_rows({'segment': 'text'}, segments) }}
),

by_segment as (
    select
        slices.*,
        segments.segment,
        case segments.segment
            {%- for name, column in dimensions.items() %}
            when {{ forecast_eval.text_literal(name) }} then slices.{{ column }}
            {%- endfor %}
        end as segment_value
    from slices
    cross join segments
)

select
    {{ keys }},
    segment,
    segment_value,
    cast(sum(n_cohorts) as bigint) as n_cohorts,
    cast(sum(n_rows) as bigint) as n_rows,
    {{ forecast_eval.ratio('sum(n_rows)', 'sum(n_mature)') }} as coverage,
    sum(total_actual) as actual,
    sum(total_predicted) as predicted,
    {{ forecast_eval.ratio('sum(weighted_errors)', 'sum(sum_abs_actual)') }} as weighted_error,
    {%- for name, metric in registry.metrics.items() %}
    {{ forecast_eval.metric_formula(metric, 'sum(' ~ metric.of ~ ')', 'sum(' ~ metric.per ~ ')') }} as {{ name }},
    {%- endfor %}
    {{ forecast_eval.ratio('sum(weighted_baseline_errors)', 'sum(shared_weight)') }} as baseline_error,
    {{ forecast_eval.ratio('sum(weighted_shared_errors)', 'sum(shared_weight)') }} as error_on_baseline_rows
from by_segment
where segment is null or segment_value is not null
group by {{ keys }}, segment, segment_value
