-- The sums behind every score, from one pass over the errors. One row per model, set of baselines that share the rows,
-- and either series or (fold, horizon, period).
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set sums = forecast_eval.score_registry().sums %}
{%- set keys = ['series_key', 'fold', 'horizon', 'period'] %}
{%- set groupings = [['series_key'], ['fold', 'horizon', 'period']] %}
{%- set aggregates = {} %}

-- Each row's terms are worked out once, for both groupings.
with
{%- for rows, predicted in [('contestants', 'predicted'), ('exam', 'each_baseline')] %}
{%- set terms, of_terms = {}, dict(sums) %}
{%- for name, sum in sums.items() if 'row' in sum %}
    {%- set term = forecast_eval.row_term(sum, {'predicted': predicted}) %}
    {%- do terms.update({name ~ '_term': term}) %}
    {%- do of_terms.update({name: {'row': ('each_baseline_' if 'each_baseline' in term else '') ~ name ~ '_term'}}) %}
{%- endfor %}
{%- do aggregates.update({rows: forecast_eval.sum_aggregates(of_terms, {'predicted': predicted})}) %}
{{ rows }} as (
    select
        *,
        period_index - cutoff_index as horizon,
        {{ forecast_eval.select_list(forecast_eval.for_each_baseline(terms)) }}
    from {{ ref('forecast_eval', 'int_forecast_' ~ rows) }}
    where actual is not null
),
{% endfor %}
contestant_sums as (
    select
        model_key,
        baseline_set,
        {{ keys | join(', ') }},
        {{ forecast_eval.select_list(aggregates.contestants) }}
    from contestants
    group by {{ forecast_eval.grouping_sets(['model_key', 'baseline_set'], groupings) }}  -- noqa: PRS
),

baseline_sums as (
    {{ forecast_eval.aggregate_by_baseline('exam', keys, aggregates.exam, groupings) }}  -- noqa: PRS
)

select * from contestant_sums
union all
select * from baseline_sums
