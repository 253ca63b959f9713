{#- Two models of one dataset with one name, or too many models to compare, given a profile of predictions. -#}
{% macro model_problems(profile) -%}
{%- set limit = 10 * forecast_eval.size_limit('forecast_max_rows') -%}
{%- set fitted = [] -%}
{%- for dataset in (forecast_eval.forecast_datasets() if forecast_eval.uses('forecasters', 'signals') else []) -%}
    {%- for entry in dataset.forecasters + (dataset.signals.models if dataset.signals else []) -%}
        {%- do fitted.append({'dataset_key': dataset.key, 'model': entry.get('name') or entry.model}) -%}
    {%- endfor -%}
{%- endfor -%}
with supplied as (
    select distinct profile.dataset_key, profile.model, inputs.role
    from {{ profile }} as profile
    inner join {{ ref('forecast_eval', 'stg_forecast_inputs') }} as inputs on profile.input_key = inputs.input_key
    where profile.n_given > 0
),

names as (
    select dataset_key, model from supplied
    union all
    select * from ({{ forecast_eval.literal_rows({'dataset_key': 'bigint', 'model': 'text'}, fitted) }}) as fitted
),

{#- Models that share a cutoff meet on as many rows as they have there, at most. #}
pairs as (
    select dataset_key, sum(n_rows * (n_models - 1) / 2) as n_rows
    from (
        select dataset_key, {{ forecast_eval.as_double('sum(n_scored - n_quantiles * n_scored / n_rows)') }} as n_rows, count(*) as n_models
        from {{ profile }}
        where n_scored > 0 and dataset_key in (select dataset_key from supplied group by dataset_key having count(*) > 1)
        group by dataset_key, series_key, cutoff_index
    ) as cutoffs
    group by dataset_key
)

select
    settings.dataset,
    case
        when count(*) > 1 then {{ forecast_eval.sentence(
            '`{}` names more than one of a model, a benchmark and a forecaster. Rename one with name or model.', ['names.model']) }}
        else {{ forecast_eval.sentence(
            'the model `{}` has the name of a baseline. Rename it with name or model, or leave that one out of baselines.',
            ['names.model']) }}
    end as problem
from names
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on names.dataset_key = settings.dataset_key
group by settings.dataset, settings.baselines, names.model
having count(*) > 1
    {%- for name in forecast_eval.baselines_in_use() %}
    or names.model = '{{ name }}' and settings.baselines like '%,{{ name }},%'
    {%- endfor %}

union all

select
    settings.dataset,
    {{ forecast_eval.sentence(
        'comparing every two of its {} models, such as `{}`, would take {} rows, more than ' ~ limit ~ '. Check predictions.model, '
        ~ 'split the models among datasets, or raise the var forecast_max_rows.',
        ['count(*)', 'max(supplied.model)', 'cast(pairs.n_rows as bigint)']) }}
from pairs
inner join supplied on pairs.dataset_key = supplied.dataset_key
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on pairs.dataset_key = settings.dataset_key
where pairs.n_rows > {{ limit }}
group by settings.dataset, pairs.n_rows
{%- endmacro %}
