{#- What a row is pooled within before the mean is taken: its series, its fold (NULL if it has none), or everything. -#}
{% macro averaging_unit(averaging, rows) -%}
    case {{ averaging }} when 'series' then {{ rows }}.series_key when 'folds' then {{ rows }}.fold else 0 end
{%- endmacro %}


{#- Name: aggregate for all that is added up over the rows on which `predicted` meets the column `reference`. On the rows
    where `is_benchmark` holds, if it is given, that includes the sides of the reference that prediction and actual fell on. -#}
{% macro pair_aggregates(reference, is_benchmark=none) %}
    {% set conditions = {
        'n_outside_folds': 'fold is null',
        'n_wins': 'abs(predicted - actual) < abs({0} - actual)',
        'n_losses': 'abs(predicted - actual) > abs({0} - actual)',
    } %}
    {% for side, model_sign in {'above': '>', 'below': '<'}.items() %}
        {% for outcome, actual_sign in {'beat': '>', 'missed': '<'}.items() %}
            {% set sides = ' and predicted ' ~ model_sign ~ ' {0} and actual ' ~ actual_sign ~ ' {0}' %}
            {% do conditions.update({'n_' ~ side ~ '_' ~ outcome: is_benchmark ~ sides if is_benchmark else 'false'}) %}
        {% endfor %}
    {% endfor %}
    {% set aggregates = {} %}
    {% for name, condition in conditions.items() %}
        {% do aggregates.update({name: 'count(case when ' ~ condition.format(reference) ~ ' then 1 end)'}) %}
    {% endfor %}
    {% set sums = forecast_eval.leaderboard_registry().sums %}
    {% do aggregates.update(forecast_eval.sum_aggregates(sums)) %}
    {% do aggregates.update(forecast_eval.sum_aggregates(sums, {'predicted': reference}, 'reference_')) %}
    {{ return(aggregates) }}
{% endmacro %}


{#- A query over rows of int_forecast_pair_sums: both sides' error per pair, `keys` and averaging unit. `weight` turns a
    row's loss difference into its part of the unit's difference in error. -#}
{% macro pair_unit_errors(sums, keys, totals=[]) -%}
{%- set registry = forecast_eval.leaderboard_registry() -%}
{%- set columns = ['model_key', 'reference_key', 'unit'] + keys -%}
{%- set divisors = {} -%}
{%- for name, metric in registry.metrics.items() -%}
    {#- The difference of two roots is the difference of their squares over their sum. -#}
    {%- set roots = forecast_eval.metric_formula(metric, metric.of, metric.per) ~ ' + '
        ~ forecast_eval.metric_formula(metric, 'reference_' ~ metric.of, metric.per) -%}
    {%- do divisors.update({name: metric.per ~ (' * coalesce(nullif(' ~ roots ~ ', 0), 1)' if metric.shape == 'root' else '')}) -%}
{%- endfor -%}
select
    {%- for column in columns + totals + ['n'] %}
    units.{{ column }},
    {%- endfor %}
    {{ forecast_eval.chosen_metric(registry.metrics) }} as prediction_error,
    {{ forecast_eval.chosen_metric(registry.metrics, 'reference_') }} as reference_error,
    {{ forecast_eval.ratio(1, forecast_eval.by_metric(divisors)) }} as weight
from (
    {{ forecast_eval.merge_sums(sums, columns, registry.sums, ['', 'reference_'], totals) }}
) as units
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on units.model_key = models.model_key
{%- endmacro %}


{#- The columns of the two comparison marts. -#}
{% macro comparison_columns() %}
    {{ return([
        'metric', 'n', 'prediction_error', 'reference_error', 'value_added', 'skill', 'win_rate', 'test_statistic', 'p_value', 'verdict',
        'test_basis', 'n_surprises', 'surprise_hit_rate', 'surprise_base_rate', 'beat_rate_when_above', 'beat_rate_when_below',
    ] | join(',\n    ')) }}
{% endmacro %}


{#- A query that keeps, of each `keys` in `comparisons`, the reference that judges the model: the dataset's
    judge_against, or else the toughest of those that share at least 90% of the model's rows.
    `comparisons` has model_key, reference_key, n, n_own, perfect, prediction_error and reference_error. -#}
{% macro judging_references(comparisons, keys) -%}
{%- set same_model = 'partition by ' ~ (keys + ['reference_role']) | join(', ') -%}
select *
from (
    select
        candidates.*,
        count(reference_error) over ({{ same_model }}) as n_references,
        row_number() over (
            {{ same_model }}
            order by {{ forecast_eval.toughest_first('prediction_error', 'reference_error', 'perfect') }}, reference_order, judge
        ) as toughness
    from (
        select
            named.*,
            max(case when not is_zero then n end) over ({{ same_model }}) as n_widest
        from (
            select
                compared.*,
                others.model as judge,
                others.role as reference_role,
                others.role = 'baseline' and others.model = 'zero' as is_zero,
                coalesce(others.baseline_bit, 0) as reference_order
            from {{ comparisons }} as compared
            inner join {{ ref('forecast_eval', 'int_forecast_models') }} as others on compared.reference_key = others.model_key
            inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on others.dataset_key = settings.dataset_key
            where others.role = 'benchmark' or others.role = 'baseline' and others.model = coalesce(settings.judge_against, others.model)
        ) as named
    ) as candidates
    {#- On a short history only `zero` reaches 90%, and anything beats that. The widest of the others then sets the bar. #}
    where 10 * n >= 9 * case when 10 * n_widest < 9 * n_own then n_widest else n_own end
) as ordered
where toughness = 1
{%- endmacro %}
