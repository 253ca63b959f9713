{#- What the cutoffs of `rows` are counted along, given their dataset's row `settings`. -#}
{% macro timeline_key(rows) -%}
    case when settings.is_observed or settings.aligns_series or settings.has_known_at then {{ rows }}.series_key else {{ rows }}.dataset_key end
{%- endmacro %}


{#- What champions are chosen on, each as metric name: SQL. `loss` and `per` are terms of a row, `rooted` lists the metrics
    that are the root of their ratio, and `absolute` those that reward the median, which is zero on sparse data. -#}
{% macro champion_terms(predicted) %}
    {% set registry = forecast_eval.leaderboard_registry() %}
    {% set columns = {'predicted': predicted, 'actual': 'actual_then'} %}
    {% set terms = {'loss': {}, 'per': {}, 'rooted': [''], 'absolute': ['']} %}
    {% for name, metric in registry.metrics.items() %}
        {#- A share that is perfect at 1 counts hits, so its loss is the misses. -#}
        {% set counts_hits = metric.is_loss and metric.shape == 'ratio' and metric.perfect == metric.max %}
        {% set loss = registry.sums[metric.of] if metric.is_loss else {'row': 'abs({error})'} %}
        {% set per = registry.sums[metric.per] %}
        {#- The spread of the actuals is no sum over rows, so r2 is scaled as r2_naive is. -#}
        {% set per = forecast_eval.sum_registry().sum_squared_change if 'spread_of' in per else per %}
        {% do terms.loss.update({name: ('1 - ' if counts_hits else '') ~ forecast_eval.row_term(loss, columns)}) %}
        {% do terms.per.update({name: forecast_eval.row_term(per, columns)}) %}
        {% do terms.rooted.append(name) if metric.is_loss and metric.shape == 'root' %}
        {% do terms.absolute.append(name) if not metric.is_loss
            or metric.of in ['sum_abs_error', 'sum_weighted_abs_error', 'sum_scaled_error', 'sum_relative_error', 'sum_symmetric_error'] %}
    {% endfor %}
    {{ return(terms) }}
{% endmacro %}


{#- What a series' `loss` adds to its dataset's score, given its `other` loss on the same rows and their divisor. -#}
{% macro series_score(loss, other, per) -%}
    coalesce(case
        when averaging = 'median' then {{ loss }} / nullif({{ loss }} + {{ other }}, 0)
        when averaging <> 'series' then {{ loss }}
        when is_rooted then sqrt(abs({{ loss }} / nullif({{ per }}, 0)))
        else {{ loss }} / nullif({{ per }}, 0)
    end, 0)
{%- endmacro %}


{#- A whole number that orders records by their loss relative to naive, and then by `tie_order`. Rounding breaks no tie. -#}
{% macro record_order(loss, naive_loss, tie_order) -%}
    (100000 * cast(floor(0.5 + 1e9 * coalesce({{ loss }} / nullif(abs({{ loss }}) + abs({{ naive_loss }}), 0), 0.5)) as bigint) + {{ tie_order }})
{%- endmacro %}


{#- Names in champion.candidates that cannot be chosen, given the rows of int_forecast_models. -#}
{% macro candidate_problems(models) -%}
{%- set named = [] -%}
{%- for dataset in forecast_eval.forecast_datasets() -%}
    {%- for name in dataset.champion_candidates %}{% do named.append({'dataset': dataset.name, 'model': name}) %}{% endfor -%}
{%- endfor -%}
select
    named.dataset,
    {{ forecast_eval.sentence('champion.candidates names `{}`, which is none of its models or baselines.', ['named.model']) }} as problem
from ({{ forecast_eval.literal_rows({'dataset': 'text', 'model': 'text'}, named) }}) as named
left join {{ models }} as models
    on named.dataset = models.dataset and named.model = models.model and models.role <> 'benchmark' and models.origin <> 'champion'
where models.model is null
{%- endmacro %}


{% macro stop_on_unknown_candidates(models) %}
    {% if forecast_eval.given_forecasts() | map(attribute='champion') | select('mapping') | list %}
        {% do forecast_eval.stop_on_problems(forecast_eval.candidate_problems(models)) %}
    {% endif %}
    {{ return('') }}
{% endmacro %}
