{#- One row per input, model, series and cutoff of `placed`: all that the checks and the backtest need, from one pass. -#}
{% macro profile_predictions(placed) -%}
{%- set keys = 'dataset_key, input_key, model, series_key, cutoff_index' -%}
{%- set texts = ['unknown_series_id', 'problem'] + forecast_eval.unsold_key_columns() -%}
with predictions as (
    select *, status = 'scored' as is_scored, status = 'pending' as is_pending, {{ forecast_eval.is_placed() }} as is_placed
    from {{ placed }}
),

blocks as (
    select
        {{ keys }},
        min(cutoff) as cutoff,
        {%- for name in texts %}
        min({{ name }}) as {{ name }},
        {%- endfor %}
        count(*) as n_rows,
        count(case when status <> 'missing_value' then 1 end) as n_given,
        count(case when is_placed then 1 end) as n_placed,
        {{ forecast_eval.count_distinct_in_block('case when is_placed then period_index end') }} as n_periods,
        count(case when is_scored then 1 end) as n_scored,
        count(case when is_pending then 1 end) as n_pending,
        count(quantile_level) as n_quantiles,
        count(case when is_in_repeated_hour then 1 end) as n_in_repeated_hour,
        count(case when value is null then actual end) as n_blank,
        count(made_at) as n_dated,
        min(case when is_scored then period_index end) as first_scored_index,
        max(case when is_scored then period_index end) as last_scored_index,
        max(case when is_pending then period_index end) as last_pending_index,
        sum(case when is_scored then abs(value) end) as sum_abs_predicted,
        sum(case when is_scored then abs(actual) end) as sum_abs_actual
    from predictions
    group by {{ keys }}, {{ forecast_eval.floor_divide('period_index - cutoff_index', 32) }}
)

select
    {{ keys }},
    {%- for name in texts + ['cutoff', 'first_scored_index'] %}
    min({{ name }}) as {{ name }},
    {%- endfor %}
    {%- for name in ['n_rows', 'n_given', 'n_placed', 'n_scored', 'n_pending', 'n_quantiles', 'n_blank', 'n_dated'] %}
    cast(sum({{ name }}) as bigint) as {{ name }},
    {%- endfor %}
    max(last_scored_index) as last_scored_index,
    max(last_pending_index) as last_pending_index,
    sum(sum_abs_predicted) as sum_abs_predicted,
    sum(sum_abs_actual) as sum_abs_actual,
    sum(n_placed) > sum(n_periods) or sum(n_quantiles + n_in_repeated_hour) > 0 as is_contested
from blocks
group by {{ keys }}
{%- endmacro %}


{#- The placed predictions, or their profile, of the datasets with and without a backtest. -#}
{% macro all_predictions(step) %}
    {% set selects = [] %}
    {% for kind, infix in [('other_predictions', ''), ('backtested_predictions', 'backtested_')] if forecast_eval.has_dataset(kind) %}
        {% do selects.append('select * from ' ~ ref('forecast_eval', 'int_forecast_' ~ infix ~ step)) %}
    {% endfor %}
    {{ return('(' ~ selects | join(' union all ') ~ ')') }}
{% endmacro %}


{#- A query for the datasets whose rows all come from one model's point predictions. Those are their own targets. -#}
{% macro one_model_datasets() -%}
select dataset_key
from {{ forecast_eval.all_predictions('prediction_profile') }} as profile
where
    n_scored > 0 and dataset_key in ({{ forecast_eval.dataset_keys('other_predictions') }})
    and dataset_key not in ({{ forecast_eval.dataset_keys('forecasters') }}, {{ forecast_eval.dataset_keys('signals') }})
group by dataset_key
having min(model) = max(model) and sum(n_quantiles) = 0
{%- endmacro %}
