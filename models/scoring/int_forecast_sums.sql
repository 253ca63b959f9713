-- The sums behind every score, from one pass over the errors where the engine allows. One row per model, set of columns
-- that share the rows, and either series or (fold, horizon, period).
{{ config(enabled=forecast_eval.has_forecasts()) }}
-- Built after {{ ref('forecast_eval', 'int_forecast_choices') }} in any case: side by side, the two would set the build's peak memory.

{%- set sums = forecast_eval.score_registry().sums %}
{%- set keys = ['series_key', 'fold', 'horizon', 'period'] %}
{%- set terms, of_terms = {}, dict(sums) %}
{%- for name, sum in sums.items() if 'row' in sum %}
    {%- set term = forecast_eval.row_term(sum, {'predicted': 'each_column'}) %}
    {%- do terms.update({name ~ '_term': term}) %}
    {%- do of_terms.update({name: {'row': ('each_column_' if 'each_column' in term else '') ~ name ~ '_term'}}) %}
{%- endfor %}
{%- set aggregates = forecast_eval.sum_aggregates(of_terms, {'predicted': 'each_column'}) %}
{%- set parts = {'is_target': forecast_eval.scored_columns()} %}
{%- do parts.update({'not is_target': ['predicted', 'champion']}) if forecast_eval.has_dataset('models') %}
{%- set passes = [] %}
{%- for groupings in forecast_eval.grouping_passes([['series_key'], ['fold', 'horizon', 'period']]) %}
    {%- for condition, columns in parts.items() %}{% do passes.append([condition, columns, groupings]) %}{% endfor %}
{%- endfor %}

-- Each row's terms are worked out once for all the groupings of a pass.
with
{%- for condition, columns, groupings in passes %}
terms_{{ loop.index }} as (
    select
        *,
        {{ forecast_eval.select_list(forecast_eval.for_each_column(terms, columns)) }}
    from {{ ref('forecast_eval', 'int_forecast_errors') }}
    where {{ condition }}
),
{% endfor %}
sums as (
    {%- for condition, columns, groupings in passes %}
    {{ forecast_eval.aggregate_by_column('terms_' ~ loop.index, columns, keys, aggregates, groupings) }}  -- noqa: PRS
    {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select column_key as model_key, column_set, {{ (keys + aggregates | list) | join(', ') }}
from sums
