-- Warns of what would otherwise just be absent from the tables, or pass unseen. Each warning is logged with its cause.
{{ config(enabled=forecast_eval.has_forecasts(), severity='warn') }}

{%- set datasets, series = forecast_eval.kept_datasets(), ref('forecast_eval', 'int_forecast_series') %}
{%- set tables = forecast_eval.tables_to_test(
    ['forecast_input_audit', 'forecast_leaderboard', 'forecast_scores_by_series']
    + (['forecast_scores_by_rollup'] if forecast_eval.uses('rollups') else [])) %}

{%- set warnings %}
{{ forecast_eval.literal_rows({'dataset': 'text', 'warning': 'text'}, []) }}
{%- if 'forecast_input_audit' in tables %}

union all

select
    audit.dataset,
    {{ forecast_eval.sentence('{} rows of {} ', ['audit.n_rows', 'audit.relation']) }} || case
        when audit.status = 'no_actual' then 'are not scored, as their actual is due and is not there'
        when settings.fills_zeros then 'name no series of the actuals, and are scored against zero'
        else 'name no series of the actuals, and are not scored'
    end || ', such as ' || coalesce(audit.example, 'NULL') || '.'
from {{ ref('forecast_eval', 'forecast_input_audit') }} as audit
inner join {{ datasets }} as settings on audit.dataset = settings.dataset
where audit.input like 'predictions%' and audit.status in ('no_actual', 'unknown_series')
{%- if forecast_eval.uses('predictions') %}

union all

select
    settings.dataset,
    {{ forecast_eval.sentence('`{}` has no prediction that is scored or pending. See forecast_input_audit.',
        ['min(coalesce(profile.model, inputs.relation))']) }}
from {{ ref('forecast_eval', 'stg_forecast_inputs') }} as inputs
inner join {{ datasets }} as settings on inputs.dataset_key = settings.dataset_key
left join {{ forecast_eval.all_predictions('prediction_profile') }} as profile on inputs.input_key = profile.input_key
where inputs.input like 'predictions%'
group by settings.dataset, coalesce(profile.model, inputs.relation)
-- A blank row names no model.
having coalesce(sum(profile.n_scored + profile.n_pending), 0) = 0 and (count(profile.input_key) = 0 or count(profile.cutoff_index) > 0)
{%- endif %}
{%- if forecast_eval.has_dataset('zeros') %}

union all

select
    series.dataset,
    {{ forecast_eval.sentence(
        '{} series that never had a zero, such as `{}`, got one in the newest period under missing: zero. If they are late to report, '
        ~ 'set complete_through; if they have ended, set actuals.until.', ['count(*)', 'min(series.series_id)']) }}
from {{ series }} as series
where
    series.n_filled = 1 and series.n_nonzero = series.n_actuals - 1 and series.n_nonzero >= 3
    and series.last_nonzero_index = series.dataset_last_index - 1
group by series.dataset
{%- endif %}
{%- endif %}
{%- if 'forecast_leaderboard' in tables %}

union all

select dataset, 'the backtest has no row to score. Check score_where, and the gaps in the actuals.'
from {{ datasets }} as settings
where not has_predictions and dataset not in (select dataset from {{ ref('forecast_eval', 'forecast_leaderboard') }})

union all

select
    board.dataset,
    {{ forecast_eval.sentence(
        'no model has a rank, as {} is undefined on every row: it needs actuals that differ a season ({} periods) apart before a cutoff. '
        ~ 'Lower season_length, or choose another metric.', ['settings.metric', 'settings.season_length']) }}
from {{ ref('forecast_eval', 'forecast_leaderboard') }} as board
inner join {{ datasets }} as settings on board.dataset = settings.dataset
where settings.metric in ('mase', 'rmsse')
group by board.dataset, settings.metric, settings.season_length
having count(board.prediction_error) = 0
{%- endif %}
{%- if 'forecast_scores_by_series' in tables %}
{%- set chosen = {} %}
{%- for name in forecast_eval.leaderboard_registry().metrics %}{% do chosen.update({name: 'scores.' ~ name}) %}{% endfor %}

union all

select
    dataset,
    {{ forecast_eval.sentence('the series `{}` alone makes most of the mean {} of `{}`. Consider averaging: median or pooled.',
        ['series_id', 'min(metric)', 'min(model)']) }}
from (
    select dataset, model, metric, {{ forecast_eval.value_at_max('series_id', 'distance') }} as series_id
    from (
        select scores.dataset, scores.model, scores.series_id, settings.metric,
            abs({{ forecast_eval.by_metric(chosen) }} - settings.perfect) as distance
        from {{ ref('forecast_eval', 'forecast_scores_by_series') }} as scores
        inner join {{ datasets }} as settings on scores.dataset = settings.dataset
        where settings.averaging = 'series' and (scores.role <> 'baseline' or not settings.has_predictions)
    ) as distances
    where distance > 1e-9
    group by dataset, model, metric
    -- Among a few series, one is often half of the sum. It must also be ten times the mean of the others.
    having count(*) >= 5 and max(distance) > (sum(distance) - max(distance)) * greatest(1, 10.0 / nullif(count(*) - 1, 0))
) as lopsided
group by dataset, series_id
{%- endif %}
{%- if 'forecast_scores_by_rollup' in tables %}

union all

select
    settings.dataset,
    {{ forecast_eval.sentence(
        'the roll-up `{}` has no complete sum of `{}`: each lacks an actual or a prediction of some series or period.',
        ['rollups.rollup_name', "coalesce(min(case when models.origin = 'predictions' then models.model end), 'any model')"]) }}
from (select distinct dataset_key, rollup_name from {{ ref('forecast_eval', 'int_forecast_rollup_members') }}) as rollups
inner join {{ datasets }} as settings on rollups.dataset_key = settings.dataset_key
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models
    on rollups.dataset_key = models.dataset_key
        and (models.origin = 'predictions' and models.role = 'model' or not settings.has_predictions)
left join {{ ref('forecast_eval', 'forecast_scores_by_rollup') }} as scores
    on models.dataset = scores.dataset and models.model = scores.model and rollups.rollup_name = scores.rollup_name
group by settings.dataset, rollups.rollup_name, case when models.origin = 'predictions' then models.model end
having count(scores.model) = 0
{%- endif %}
{%- endset %}

{{ forecast_eval.logged(warnings) }}
