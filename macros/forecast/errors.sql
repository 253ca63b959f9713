{#- Ways to read int_forecast_errors, which holds the champion and the baselines as columns. -#}

{% macro scored_columns() %}
    {{ return((['predicted', 'champion'] if forecast_eval.has_dataset('models') else []) + forecast_eval.baselines_in_use()) }}
{% endmacro %}


{#- The columns that place a scored row, and those that metrics read beside the prediction. -#}
{% macro row_columns(prefix='') %}
    {% set names = [
        'dataset_key', 'series_key', 'cutoff_index', 'period_index', 'horizon', 'fold', 'cutoff', 'period', 'actual', 'last_known',
        'scale_abs', 'scale_squared', 'shared_unit',
    ] %}
    {% for setting, name in [('weight', 'weight'), ('counts', 'is_count'), ('tolerance', 'allowed_error')] if forecast_eval.uses(setting) %}
        {% do names.append(name) %}
    {% endfor %}
    {{ return(prefix ~ names | join(', ' ~ prefix)) }}
{% endmacro %}


{#- A query with one row per scored prediction of every model: model_key, predicted, made_at and row_columns(). -#}
{% macro every_error() -%}
select models.model_key, {{ forecast_eval.column_with_bit('models.column_bit', forecast_eval.scored_columns()) }} as predicted,
    {{ forecast_eval.row_columns('errors.') }},
    case when models.column_bit = 1{{ " or models.origin = 'champion' and errors.chosen_key = errors.model_key" if forecast_eval.has_dataset('models') }}
        then errors.made_at end as made_at
from {{ ref('forecast_eval', 'int_forecast_errors') }} as errors
{{ forecast_eval.join_models_of('errors') }}
{%- endmacro %}


{#- A query with one row per scored prediction of every model but the baselines, the champion included. Its column_set
    has what the model is compared with on that very row: the baselines, and the champion where it is there. -#}
{% macro model_errors() -%}
select
    case when sides.is_champion then champion_key else model_key end as model_key,
    case when sides.is_champion then champion else predicted end as predicted,
    case when chosen_key = model_key or not sides.is_champion then made_at end as made_at,
    baseline_set + case when sides.is_champion then 0 else {{ forecast_eval.column_set(['champion']) }} end as column_set,
    {{ (['champion'] + forecast_eval.baselines_in_use()) | join(', ') }},
    {{ forecast_eval.row_columns() }}
from {{ ref('forecast_eval', 'int_forecast_errors') }}
cross join (select false as is_champion union all select true as is_champion) as sides
where case when sides.is_champion then counts_champion and champion is not null else model_key is not null end
{%- endmacro %}


{#- A query for the rows that were due, of which coverage is a share: dataset_key, series_key, period_index, period and
    horizon. Beside the targets, they are the predictions left blank, and the periods of a series that every model skips. -#}
{% macro due_rows() -%}
{%- set predictions = ref('forecast_eval', 'int_forecast_predictions') -%}
select dataset_key, series_key, period_index, period, period_index - cutoff_index as horizon
from {{ predictions }}
where is_target and status = 'scored'
{%- if forecast_eval.uses('predictions') %}
{%- set profile = forecast_eval.all_predictions('prediction_profile') %}

union all

select dataset_key, series_key, period_index, min(period), period_index - cutoff_index
from {{ predictions }}
where actual is not null and series_key in (select series_key from {{ profile }} as profile where n_blank > 0)
group by dataset_key, series_key, cutoff_index, period_index
having count(case when status = 'scored' then 1 end) = 0

union all

select dataset_key, series_key, period_index, period, horizon
from (
    with skipped as (
        select series.dataset_key, series.series_key, series.is_observed
        from {{ ref('forecast_eval', 'int_forecast_series') }} as series
        left join (select distinct series_key from {{ profile }} as profile where n_scored + n_blank > 0) as predicted
            on series.series_key = predicted.series_key
        where series.dataset_key in ({{ forecast_eval.dataset_keys('other_predictions') }}) and predicted.series_key is null
    ),

    -- Observed series have dates of their own, so any within the span that the others were scored on is due.
    asked as (
        select
            targets.dataset_key,
            case when datasets.is_observed then 0 else targets.period_index end as period_index,
            targets.period_index - targets.cutoff_index as horizon,
            min(targets.period) as first_period,
            max(targets.period) as last_period
        from {{ predictions }} as targets
        inner join (select distinct dataset_key, is_observed from skipped) as datasets on targets.dataset_key = datasets.dataset_key
        where targets.is_target and targets.status = 'scored'
        group by 1, 2, 3
    ),

    owed as (
        select skipped.dataset_key, skipped.series_key, actuals.period_index, actuals.period, asked.horizon
        from skipped
        inner join {{ ref('forecast_eval', 'int_forecast_actuals') }} as actuals on skipped.series_key = actuals.series_key
        inner join asked
            on skipped.dataset_key = asked.dataset_key and case when skipped.is_observed then 0 else actuals.period_index end = asked.period_index
        where actuals.period between asked.first_period and asked.last_period
    )

    {{ forecast_eval.with_scope('owed') }}
) as scoped
where is_in_scope
{%- endif %}
{%- endmacro %}
