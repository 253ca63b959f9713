{#- A score table: the rows of `sums` (model_key, `keys` and the sums) pooled per model and `keys`. -#}
{% macro pooled_scores(sums, keys) -%}
{%- set registry = forecast_eval.score_registry() -%}
select
    models.dataset,
    models.model,
    models.role,
    {%- for key in keys %}
    pooled.{{ key }},
    {%- if key == 'series_id' %}
    {{ forecast_eval.dataset_series_id('models.dataset', 'pooled.series_id') }} as dataset_series_id,
    {%- endif %}
    {%- endfor %}
    {{ forecast_eval.score_columns(registry) }}
from (
    {{ forecast_eval.merge_sums(sums, ['model_key'] + keys, registry.sums) }}
) as pooled
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on pooled.model_key = models.model_key
{%- endmacro %}
