{#- Two models of one dataset with one name. -#}
{% macro model_name_problems() -%}
select
    settings.dataset,
    case
        when count(*) > 1 then {{ forecast_eval.sentence(
            '`{}` names more than one of a model, a benchmark and a forecaster. Rename one with name or model.', ['models.model']) }}
        else {{ forecast_eval.sentence(
            'the model `{}` has the name of a baseline. Rename it with name or model, or leave that one out of baselines.',
                ['models.model']) }}
    end as problem
from {{ ref('int_forecast_supplied_models') }} as models
inner join {{ ref('int_forecast_datasets') }} as settings on models.dataset_key = settings.dataset_key
group by settings.dataset, settings.baselines, models.model
having count(*) > 1
    {%- for name in forecast_eval.baselines_in_use() %}
    or models.model = '{{ name }}' and settings.baselines like '%,{{ name }},%'
    {%- endfor %}
{%- endmacro %}
