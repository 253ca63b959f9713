-- One row per model, subset, revenue type, scheme, horizon and segment value. Install weeks and months are segments too, and
-- the row whose segment is NULL covers the whole scheme. Those with no prediction at all stay, for gates.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set layout = forecast_eval.ltv_layout() %}
{%- set dimensions = layout.dimensions.values() | list %}
{%- set registry = forecast_eval.registry(['wape', 'bias_ratio']) %}
{%- set keys = ['dataset', 'model', 'subset', 'rival', 'revenue_type', 'scheme', 'horizon', 'horizon_days'] %}
{%- set periods = ['install_week', 'install_month'] %}
{%- set segments = [{'segment': none}] %}
{%- for name in layout.dimensions | list + periods %}{% do segments.append({'segment': name}) %}{% endfor %}

-- Adding up over dates, and over dimensions, first leaves few rows to repeat for each segment.
-- A cohort with no prediction sums to zero.
with slices as (
    {%- for kept in [dimensions, periods] %}
    select
        {{ keys | join(', ') }},
        {{ 'true' if loop.last else 'false' }} as is_by_period,
        {%- for column in dimensions + periods %}
        {{ column if column in kept else 'cast(null as date)' if column in periods else forecast_eval.as_text('null') }} as {{ column }},
        {%- endfor %}
        count(case when n_rows > 0 then 1 end) as n_cohorts,
        count(case when n_shared > 0 then 1 end) as n_shared_cohorts,
        sum(n_rows) as n_rows,
        sum(n_shared) as n_shared,
        sum(n_mature) as n_mature,
        sum(actual) as total_actual,
        sum(predicted) as total_predicted,
        sum(abs(actual) * cohort_error) as weighted_errors,
        sum(abs(shared_actual)) as shared_weight,
        sum(abs(shared_actual) * reference_error) as weighted_reference_errors,
        sum(abs(shared_actual) * shared_error) as weighted_shared_errors,
        sum(abs(shared_predicted - shared_actual)) as shared_missed,
        sum(abs(reference_predicted - shared_actual)) as reference_missed,
        {{ forecast_eval.aggregate_sums(registry.sums) }}
    from {{ ref('forecast_eval', 'int_ltv_cohorts') }} as cohorts
    where subset <> 'paid'
    group by {{ keys | join(', ') }},
        cohorts.{{ kept | join(', cohorts.') }}
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
),

segments as (
    {{ forecast_eval.literal_rows({'segment': 'text'}, segments) }}
),

by_segment as (
    select
        slices.*,
        segments.segment,
        case segments.segment when 'install_week' then install_week when 'install_month' then install_month end as period_start,
        case segments.segment
            {%- for name, column in layout.dimensions.items() %}
            when {{ forecast_eval.text_literal(name) }} then slices.{{ column }}
            {%- endfor %}
            {%- for name in periods %}
            when '{{ name }}' then {{ forecast_eval.as_text(name) }}
            {%- endfor %}
        end as segment_value
    from slices
    cross join segments
),

scores as (
    select
        {{ keys | join(', ') }},
        segment,
        segment_value,
        period_start,
        {%- for name in ['n_cohorts', 'n_shared_cohorts', 'n_rows', 'n_shared'] %}
        cast(sum({{ name }}) as bigint) as {{ name }},
        {%- endfor %}
        {{ forecast_eval.ratio('sum(n_rows)', 'sum(n_mature)') }} as coverage,
        sum(total_actual) as actual,
        sum(total_predicted) as predicted,
        sum({{ registry.metrics.wape.of }}) as money_missed,
        {{ forecast_eval.ratio('sum(weighted_errors)', 'sum(sum_abs_actual)') }} as weighted_error,
        {%- for name, metric in registry.metrics.items() %}
        {{ forecast_eval.metric_formula(metric, 'sum(' ~ metric.of ~ ')', 'sum(' ~ metric.per ~ ')') }} as {{ name }},
        {%- endfor %}
        {{ forecast_eval.ratio('sum(weighted_reference_errors)', 'sum(shared_weight)') }} as baseline_error,
        {{ forecast_eval.ratio('sum(weighted_shared_errors)', 'sum(shared_weight)') }} as error_on_baseline_rows,
        {{ forecast_eval.ratio('sum(shared_missed)', 'sum(shared_weight)') }} as shared_wape,
        {{ forecast_eval.ratio('sum(reference_missed)', 'sum(shared_weight)') }} as reference_wape
    from by_segment
    where (segment is null and not is_by_period) or segment_value is not null
    group by {{ keys | join(', ') }}, segment, segment_value, period_start
),

{%- if forecast_eval.ltv_uses('made_at') %}

spans as (
    {{ forecast_eval.ltv_judged_spans() }}
),

-- A row counts for its own revenue type, and again for `all`.
destinations as (
    select *, revenue_type as judged_type from spans
    where revenue_type <> 'all'
    union all
    select *, 'all' as judged_type from spans
    where adds_to_all
),

ages as (
    select
        destinations.dataset,
        destinations.model,
        destinations.judged_type as revenue_type,
        destinations.horizon_days,
        {{ forecast_eval.median_of(forecast_eval.as_double(forecast_eval.ltv_at_horizon('age',
            layout.days, 'destinations.horizon_days'))) }}
            as median_age
    from {{ ref('forecast_eval', 'int_ltv_rows') }} as units
    inner join destinations
        on
            units.dataset = destinations.dataset
            and units.model = destinations.model
            and units.dim_project = destinations.dim_project
            and units.revenue_type = destinations.revenue_type
    where units.input is null and units.install_day between destinations.first_day and destinations.final_day
    group by destinations.dataset, destinations.model, destinations.judged_type, destinations.horizon_days
)
{%- else %}

ages as (
    {{ forecast_eval.literal_rows(
        {'dataset': 'text', 'model': 'text', 'revenue_type': 'text', 'horizon_days': 'integer', 'median_age': 'double'}, []) }}
)
{%- endif %}

select
    scores.*,
    ages.median_age,
    -- 1 for the newest week or month that has mature rows.
    row_number() over (
        partition by scores.{{ keys | join(', scores.') }}, scores.segment
        order by scores.period_start desc
    ) as recency
from scores
left join ages
    on
        scores.dataset = ages.dataset
        and scores.model = ages.model
        and scores.revenue_type = ages.revenue_type
        and scores.horizon_days = ages.horizon_days
