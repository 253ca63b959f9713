{#- Two models of one dataset with one name, or too many models to compare. -#}
{% macro model_problems() -%}
{%- set limit = 10 * forecast_eval.size_limit('forecast_max_rows') -%}
{#- The rows are counted only where the models would be too many if they shared them all. -#}
with crowded as (
    select dataset_key, count(*) as n_models, max(model) as example
    from {{ ref('forecast_eval', 'int_forecast_supplied_models') }}
    group by dataset_key
    having {{ forecast_eval.as_double('sum(n_supplied)') }} * (count(*) - 1) / 2 > {{ limit }}
),

shared_rows as (
    select dataset_key, {{ forecast_eval.as_double('count(*)') }} as n_models
    from {{ ref('forecast_eval', 'int_forecast_predictions') }}
    where status = 'scored' and is_point and dataset_key in (select dataset_key from crowded)
    group by dataset_key, series_key, cutoff_index, period_index
)

select
    settings.dataset,
    case
        when count(*) > 1 then {{ forecast_eval.sentence(
            '`{}` names more than one of a model, a benchmark and a forecaster. Rename one with name or model.', ['models.model']) }}
        else {{ forecast_eval.sentence(
            'the model `{}` has the name of a baseline. Rename it with name or model, or leave that one out of baselines.',
                ['models.model']) }}
    end as problem
from {{ ref('forecast_eval', 'int_forecast_supplied_models') }} as models
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on models.dataset_key = settings.dataset_key
group by settings.dataset, settings.baselines, models.model
having count(*) > 1
    {%- for name in forecast_eval.baselines_in_use() %}
    or models.model = '{{ name }}' and settings.baselines like '%,{{ name }},%'
    {%- endfor %}

union all

select
    settings.dataset,
    {{ forecast_eval.sentence(
        'comparing every two of its {} models, such as `{}`, would take {} rows, more than ' ~ limit ~ '. Check predictions.model, '
        ~ 'split the models among datasets, or raise the var forecast_max_rows.',
        ['crowded.n_models', 'crowded.example', 'cast(pairs.n_rows as bigint)']) }}
from (select dataset_key, sum(n_models * (n_models - 1) / 2) as n_rows from shared_rows group by dataset_key) as pairs
inner join crowded on pairs.dataset_key = crowded.dataset_key
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on pairs.dataset_key = settings.dataset_key
where pairs.n_rows > {{ limit }}
{%- endmacro %}
