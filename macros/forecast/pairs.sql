{#- What a row is pooled within before the mean is taken: its series, its fold (NULL if it has none), or everything. -#}
{% macro averaging_unit(averaging, rows, series=none) -%}
    case {{ averaging }} when 'pooled' then 0 when 'folds' then {{ rows }}.fold else {{ series or rows ~ '.series_key' }} end
{%- endmacro %}


{#- The aggregate that takes a `score` from its units to the whole, on rows with an `averaging`. -#}
{% macro over_units(score) -%}
    case when max(averaging) = 'median' then {{ forecast_eval.median_of("case when averaging = 'median' then " ~ score ~ ' end') }} else avg({{ score }}) end
{%- endmacro %}


{#- A query for the scored `rows` that are in an averaging unit, with their dataset's metric and that `unit`.
    The unit reads the row alone. If it read the settings, Postgres could join on it last, and meet every series with every other. -#}
{% macro in_units(rows) -%}
select scored.*, settings.metric, coalesce(scored.shared_unit, scored.series_key) as unit
from {{ rows }} as scored
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on scored.dataset_key = settings.dataset_key
where settings.averaging <> 'folds' or scored.fold is not null
{%- endmacro %}


{#- Name: aggregate for both sides' sums, with `each_column` for the reference. -#}
{% macro pair_sums() %}
    {% set sums = forecast_eval.leaderboard_registry().sums %}
    {{ return(dict(forecast_eval.sum_aggregates(sums), **forecast_eval.sum_aggregates(sums, {'predicted': 'each_column'}, 'reference_'))) }}
{% endmacro %}


{#- Name: aggregate for the rows of int_forecast_pair_rows on each side of a benchmark: the prediction's, then the actual's. -#}
{% macro surprise_counts() %}
    {% set counts = {} %}
    {% for side, model_sign in {'above': '>', 'below': '<'}.items() %}
        {% for outcome, actual_sign in {'beat': '>', 'missed': '<'}.items() %}
            {% do counts.update({'n_' ~ side ~ '_' ~ outcome: 'count(case when is_benchmark and predicted ' ~ model_sign
                ~ ' reference_predicted and actual ' ~ actual_sign ~ ' reference_predicted then 1 end)'}) %}
        {% endfor %}
    {% endfor %}
    {{ return(counts) }}
{% endmacro %}


{#- A query that aggregates every pair's shared rows per `keys`: model_key, reference_key, `keys`, `aggregates` (name: SQL,
    in which `each_column` stands for the reference) and surprise_counts(). `pair_rows` and `model_errors` hold the rows of
    int_forecast_pair_rows and of model_errors(). Against a baseline or the champion, a key may have several rows. -#}
{% macro aggregate_pairs(pair_rows, model_errors, keys, aggregates) -%}
{%- set surprises = forecast_eval.surprise_counts() -%}
select
    model_key,
    reference_key,
    {{ keys | join(', ') }},
    {{ forecast_eval.select_list(dict(aggregates, **surprises)).replace('each_column', 'reference_predicted') }}
from {{ pair_rows }}
group by model_key, reference_key, {{ keys | join(', ') }}

union all

select by_column.model_key, column_key, {{ (keys + aggregates | list) | join(', ') }}{{ ', 0' * surprises | length }}
from (
    {{ forecast_eval.aggregate_by_column(model_errors, ['champion'] + forecast_eval.baselines_in_use(), keys, aggregates) }}
) as by_column
{#- The champion meets a benchmark as that stood at the time, among the pair rows. #}
where not (
    by_column.model_key in (select model_key from {{ ref('forecast_eval', 'int_forecast_models') }} where role = 'benchmark')
    and column_key in (select model_key from {{ ref('forecast_eval', 'int_forecast_models') }} where origin = 'champion')
)
{%- endmacro %}


{#- A query over rows of int_forecast_pair_sums: both sides' error per pair, `keys` and averaging unit. `loss_factor` turns
    a row's loss difference into its part of the unit's difference in error. Under a median, that is a share of the two
    errors together, so that no series outweighs the rest. -#}
{% macro pair_unit_errors(sums, keys, totals=[]) -%}
{%- set registry = forecast_eval.leaderboard_registry() -%}
{%- set columns = ['model_key', 'reference_key', 'unit'] + keys -%}
{%- set distances = 'abs({} - models.perfect) + abs({} - models.perfect)'.format(
    forecast_eval.chosen_metric(registry.metrics), forecast_eval.chosen_metric(registry.metrics, 'reference_')) -%}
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
    {{ forecast_eval.ratio(1, forecast_eval.by_metric(divisors)) }}
    / case when models.averaging = 'median' then coalesce(nullif({{ distances }}, 0), 1) else 1 end as loss_factor,
    models.averaging,
    models.perfect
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
        'surprise_p_value', 'surprise_verdict',
    ] | join(',\n    ')) }}
{% endmacro %}


{#- A query that keeps, of each `keys` in `comparisons`, the baseline and the benchmark that the model is held against: the
    dataset's judge_against, or else the toughest of those that share at least 90% of the model's rows.
    `comparisons` has model_key, reference_key, n, n_own, perfect, prediction_error and reference_error. -#}
{% macro toughest_references(comparisons, keys) -%}
{%- set same_model = 'partition by ' ~ (keys + ['reference_role']) | join(', ') -%}
select *
from (
    select
        candidates.*,
        count(reference_error) over ({{ same_model }}) as n_references,
        row_number() over (
            {{ same_model }}
            order by {{ forecast_eval.toughest_first('prediction_error', 'reference_error', 'perfect') }}, reference_order, reference_model
        ) as toughness
    from (
        select
            named.*,
            max(case when not is_zero then n end) over ({{ same_model }}) as n_widest
        from (
            select
                compared.*,
                others.model as reference_model,
                others.role as reference_role,
                others.role = 'baseline' and others.model = 'zero' as is_zero,
                others.column_bit as reference_order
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


{#- Easy rows may flatter a model against third parties, so it never passes one that has all of its rows and more, and does
    as well on them. A query for those of `pairs` (model_key, reference_key, n, outcome), given each model's n in `sizes`. -#}
{% macro behind_wider_models(pairs, sizes) -%}
select pairs.*
from {{ pairs }} as pairs
inner join {{ sizes }} as own on pairs.model_key = own.model_key and pairs.n = own.n
inner join {{ sizes }} as wider on pairs.reference_key = wider.model_key
where own.n < wider.n and pairs.outcome <= 0
{%- endmacro %}


{#- A query that has each of `rows` twice: in the horizon_scope `all`, and in that of its own horizon, the scope_horizon. -#}
{% macro in_scopes(rows) -%}
select
    scoped.*,
    case when scopes.is_all then 'all' else {{ forecast_eval.as_text('scoped.horizon') }} end as horizon_scope,
    case when not scopes.is_all then scoped.horizon end as scope_horizon
from {{ rows }} as scoped
cross join (select false as is_all union all select true as is_all) as scopes
{%- endmacro %}
