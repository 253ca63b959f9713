{#- A model that is built only where some dataset needs it, or else an empty relation with the columns that are read. -#}
{% macro optional_ref(name) %}
    {% if name == 'int_forecast_observed_periods' %}
        {% set is_built, columns = forecast_eval.has_dataset('observed'), {
            'bigint': 'dataset_key series_key period_index period_second spacing_seconds spacing_months match_seconds fold_clock',
            'timestamp': 'period period_end', 'boolean': 'skips_weekends'} %}
    {% elif name == 'int_forecast_clock_changes' %}
        {% set is_built, columns = forecast_eval.uses('timezone'), {'bigint': 'dataset_key period_index', 'boolean': 'is_repeated'} %}
    {% elif name == 'int_forecast_series_folds' %}
        {% set is_built, columns = forecast_eval.has_dataset('backtest'), {
            'bigint': 'dataset_key series_key train_start_index cutoff_index test_start_index test_end_index', 'integer': 'fold'} %}
    {% elif name == 'int_forecast_comparisons' %}
        {% set is_built, columns = forecast_eval.has_dataset('models'), {
            'bigint': 'model_key reference_key horizon n n_surprises', 'integer': 'outcome',
            'text': 'dataset model role reference_model reference_role metric verdict test_basis surprise_verdict',
            'double': 'prediction_error reference_error value_added skill win_rate test_statistic p_value surprise_hit_rate '
                ~ 'surprise_base_rate beat_rate_when_above beat_rate_when_below surprise_p_value'} %}
    {% endif %}
    {% if is_built %}{{ return(ref('forecast_eval', name)) }}{% endif %}
    {% set items = [] %}
    {% for type, names in columns.items() %}
        {% set nothing = forecast_eval.literal(none, type) %}
        {% for column in names.split() %}{% do items.append(nothing ~ ' as ' ~ column) %}{% endfor %}
    {% endfor %}
    {{ return('(select ' ~ items | join(', ') ~ ' from (select 1 as one) as nothing where 1 = 0)') }}
{% endmacro %}


{#- Name: type of the columns that only some settings put beside an actual, wherever it is stored.
      first_actual       as first published, where a restatement is scored
      known_from_index   the first cutoff at which it had been published -#}
{% macro actual_extras() %}
    {% set columns = {} %}
    {% for setting, name, type in [
        ('revisions', 'first_actual', 'double'), ('known_at', 'known_from_index', 'bigint'), ('weight', 'weight', 'double'),
    ] if forecast_eval.uses(setting) %}
        {% do columns.update({name: type}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{#- The error that a dataset's tolerance allows on an actual, given its row `settings`; NULL if it has none. -#}
{% macro allowed_error(actual) %}
    {{ return('greatest(settings.absolute_tolerance, settings.relative_tolerance * abs(' ~ actual ~ '))') }}
{% endmacro %}


{#- A query with one row per series and period with signals. Rows that agree merge, as do both passes of a repeated hour. -#}
{% macro signal_values() -%}
select series_key, period_index, known_at, status = 'late' as is_late
    {%- for name in forecast_eval.signal_columns() %}, avg({{ name }}) as {{ name }}{% endfor %}
from {{ ref('forecast_eval', 'int_forecast_signal_rows') }}
where status in ('used', 'late', 'pending')
group by series_key, period_index, known_at, status
{%- endmacro %}
