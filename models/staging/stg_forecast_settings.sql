-- One row per forecast dataset: its checked settings, for the models that follow and for Python.
{{ config(enabled=forecast_eval.has_forecasts(), meta={'settings': forecast_eval.settings_fingerprint('forecast')},
    post_hook='{{ forecast_eval.stop_on_problems(forecast_eval.calendar_problems(this)) }}' if forecast_eval.uses('calendar') else []) }}

{%- if execute and model.config.materialized == 'view' %}
    {%- do forecast_eval.refuse_setting('models', 'your dbt_project.yml makes the models of every package views, and ours need tables. '
        ~ 'Move `+materialized: view` under the name of your own project.') %}
{%- endif %}

{%- set sizes = ['test_size', 'step', 'gap', 'min_train_size', 'max_train_size'] %}
{%- set columns = {
    'dataset_key': 'bigint', 'dataset': 'text', 'frequency': 'text', 'is_observed': 'boolean',
    'period_months': 'bigint', 'period_seconds': 'bigint', 'period_offset': 'bigint', 'given_season_length': 'bigint',
    'match_seconds': 'bigint', 'timezone': 'text', 'week_start': 'text', 'week_offset': 'bigint', 'has_clock_changes': 'boolean',
    'has_timezone': 'boolean', 'has_score_where': 'boolean', 'outlier_zscore': 'double',
    'complete_until': 'timestamp', 'is_complete_until_given': 'boolean',
    'actuals_relation': 'text', 'aggregate': 'text', 'fills_zeros': 'boolean', 'has_known_at': 'boolean', 'scores_latest': 'boolean',
    'expects_revisions': 'boolean',
    'has_weight': 'boolean', 'is_count': 'boolean', 'relative_tolerance': 'double', 'absolute_tolerance': 'double',
    'has_predictions': 'boolean', 'has_backtest': 'boolean', 'max_folds': 'bigint', 'aligns_series': 'boolean',
    'snaps': 'boolean', 'snap_months': 'bigint', 'snap_seconds': 'bigint', 'snap_offset': 'bigint', 'max_train_periods': 'bigint',
    'metric': 'text', 'perfect': 'double', 'is_testable': 'boolean', 'averaging': 'text', 'judge_against': 'text', 'baselines': 'text',
    'given_monitor_window': 'bigint', 'scores_champion': 'boolean', 'champion_candidates': 'text',
    'python_settings': 'text',
} %}
{%- for unit in ['periods', 'months', 'seconds'] if forecast_eval.uses('score_last') %}
    {%- do columns.update({'score_last_' ~ unit: 'bigint'}) %}
{%- endfor %}
{%- for size in sizes %}{% do columns.update({size ~ '_months': 'bigint', 'given_' ~ size ~ '_seconds': 'bigint'}) %}{% endfor %}

{%- set rows, runs = [], forecast_eval.run_values('forecast') %}
{%- for dataset in forecast_eval.forecast_datasets() %}
    {%- set actuals, backtest, tolerance = dataset.actuals, dataset.backtest or {}, dataset.tolerance or {} %}
    {%- set snap = backtest.get('snap') or {'months': 0, 'seconds': 1, 'offset': 0} %}
    {%- set window = backtest.get('max_train_size') %}
    {%- set window_periods = window.count if window and not window.unit else none %}
    {%- set has_models = dataset.predictions | selectattr('role', 'eq', 'model') | list or dataset.forecasters or dataset.signals %}
    {%- set infers_season = dataset.is_observed and dataset.given.get('season_length') is none %}
    {#- `its_model+` must rebuild this too. Predictions beside a backtest may be built from our folds, so they cannot come first. #}
    {%- for input in [actuals] + dataset.events + ([] if backtest else dataset.predictions) %}
        {%- do forecast_eval.input_relation(input) %}
    {%- endfor %}
    {%- set row = dict(
        dataset,
        dataset_key=dataset.key,
        dataset=dataset.name,
        given_season_length=none if infers_season else dataset.season_length,
        has_timezone=dataset.given.get('timezone') is not none,
        has_score_where=dataset.score_where is not none,
        outlier_zscore=backtest.get('outlier_zscore'),
        period_months=dataset.calendar.months,
        period_seconds=dataset.calendar.seconds,
        period_offset=dataset.calendar.offset,
        is_complete_until_given=dataset.complete_through is not none,
        actuals_relation=actuals.ref or actuals.source,
        aggregate=actuals.aggregate,
        fills_zeros=actuals.missing == 'zero',
        has_known_at=actuals.known_at is not none,
        expects_revisions=actuals.revisions is not none,
        scores_latest=actuals.revisions == 'latest',
        has_weight=actuals.weight is not none,
        is_count=dataset.counts,
        relative_tolerance=tolerance.get('relative'),
        absolute_tolerance=tolerance.get('absolute'),
        has_predictions=dataset.predictions != [],
        has_backtest=backtest != {},
        max_folds=backtest.get('folds'),
        aligns_series=backtest.get('align') == 'series',
        snaps=backtest.get('snap') is not none,
        snap_months=snap.months,
        snap_seconds=snap.seconds,
        snap_offset=snap.offset,
        max_train_periods=window_periods,
        metric=dataset.metric.name,
        perfect=dataset.metric.perfect,
        is_testable=dataset.metric.is_loss,
        baselines=',' ~ dataset.baselines | join(',') ~ ',',
        given_monitor_window=dataset.monitor_window,
        scores_champion=dataset.champion if dataset.champion is not none else true if has_models else false,
        champion_candidates='|' ~ dataset.champion_candidates | join('|') ~ '|' if dataset.champion_candidates else none,
        python_settings=tojson({
            'outlier_zscore': backtest.get('outlier_zscore'),
            'has_window': true if window else false,
            'max_train_periods': window_periods,
            'forecasters': dataset.forecasters,
            'signal_models': dataset.signals.models if dataset.signals else [],
        }),
    ) %}
    {%- for size in sizes if backtest.get(size) %}
        {%- set given = dataset.given.backtest if dataset.given.get('backtest') is mapping else {} %}
        {%- set is_a_season = infers_season and size in ['test_size', 'step', 'min_train_size']
            and not (given.get(size) or given.get('test_size') or backtest.nowcasts) %}
        {%- do row.update({
            size ~ '_months': backtest[size].months, 'given_' ~ size ~ '_seconds': none if is_a_season else backtest[size].seconds}) %}
    {%- endfor %}
    {%- do rows.append(dict(row, **runs[dataset.name])) %}
{%- endfor %}

select
    {%- if forecast_eval.uses('calendar') %}
    {{ forecast_eval.fiscal_columns('calendars.', 'period') }}faults.calendar_problem,
    {%- endif %}
    settings.*
from ({{ forecast_eval.literal_rows(dict(columns, **forecast_eval.run_columns()), rows) }}) as settings
{%- if forecast_eval.uses('calendar') %}
left join {{ ref('forecast_eval', 'stg_forecast_calendars') }} as calendars
    on settings.dataset = calendars.dataset and lower(trim(settings.frequency)) = calendars.frequency
left join (
    select dataset, 'calendar: ' || min(problem) as calendar_problem
    from {{ ref('forecast_eval', 'stg_forecast_calendars') }}
    group by dataset
) as faults on settings.dataset = faults.dataset
{%- endif %}
