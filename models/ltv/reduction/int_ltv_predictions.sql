-- One row per install, model and revenue type, with a column per horizon. Values that cannot be used are kept under
-- their status and horizon. Most installs have one timely prediction per horizon and are settled here without a sort;
-- the others are marked `contested` and left to int_ltv_contested_predictions.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set slots = forecast_eval.ltv_layout().slots %}

with by_install as (
    select
        dataset,
        model,
        revenue_type,
        status,
        case when status is null or status = 'missing_date' then install_id end as install_id,
        case when status = 'unknown_horizon' then given_horizon end as unknown_horizon,
        case when status is not null then horizon_index end as horizon_index,
        count(*) as n_rows,
        {{ forecast_eval.ltv_day_of(forecast_eval.to_seconds('max(made_at)')) }} as last_made_day
        {%- for slot in slots %},
        max(case when horizon_index = {{ slot }} then predicted end) as predicted_{{ slot }}{% endfor %}
    from {{ ref('forecast_eval', 'stg_ltv_predictions') }}
    group by 1, 2, 3, 4, 5, 6, 7
)

select
    by_install.dataset,
    by_install.model,
    by_install.revenue_type,
    by_install.install_id,
    by_install.horizon_index,
    by_install.unknown_horizon,
    installs.install_day,
    installs.dim_project,
    by_install.n_rows,
    {%- for slot in slots %}
    by_install.predicted_{{ slot }},
    {%- endfor %}
    case
        when by_install.status is not null then by_install.status
        when installs.install_day is null then 'unknown_id'
        when by_install.n_rows > 0
            {%- for slot in slots %}
            + case when predicted_{{ slot }} is null then 0 else 1 end
            {%- endfor %}
            then 'contested'
        when by_install.last_made_day - installs.install_day >= settings.days_1 then 'contested'
        when by_install.last_made_day - installs.install_day > settings.prediction_age then 'contested'
    end as status
from by_install
inner join {{ ref('forecast_eval', 'stg_ltv_settings') }} as settings on by_install.dataset = settings.dataset
left join {{ ref('forecast_eval', 'stg_ltv_installs') }} as installs
    on by_install.dataset = installs.dataset and by_install.install_id = installs.install_id and installs.install_day is not null
