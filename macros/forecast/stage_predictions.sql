{#- One row per value in the user's predictions tables, in our names and types, for the datasets with or without a
    backtest. The two are staged and judged apart so that the first kind may read forecast_folds, which lists the
    cutoffs of the second. -#}
{% macro stage_predictions(backtested) -%}
{%- set null_time, null_number = forecast_eval.as_timestamp('null'), forecast_eval.as_double('null') -%}
{%- set selects, key_columns = joiner('union all'), forecast_eval.unsold_key_columns() -%}
-- Built after {{ ref('forecast_eval', 'stg_forecast_settings') }}
{%- for dataset in forecast_eval.forecast_datasets() if (dataset.backtest is not none) == backtested %}
{%- for settings in dataset.predictions %}
    {%- set wanted = {} %}
    {%- for key in ['period', 'model', 'made_at', 'valid_to', 'cutoff', 'horizon', 'quantile_level'] %}
        {%- do wanted.update({key: settings[key]}) %}
    {%- endfor %}
    {%- for column in settings.series %}{% do wanted.update({('series', loop.index): column}) %}{% endfor %}
    {%- for cell in settings.cells %}{% do wanted.update({('cell', loop.index): cell.column}) %}{% endfor %}
    {%- set input = forecast_eval.open_input(settings, wanted) %}
    {%- set columns = input.columns %}

    {%- set key = [] %}
    {%- for _ in settings.series %}{% do key.append(forecast_eval.read_key(columns[('series', loop.index)])) %}{% endfor %}
    {%- set numbers = [columns.get('horizon'), columns.get('quantile_level')] %}
    {%- set models, levels, values, counts = [], [], [], [] %}
    {%- for cell in settings.cells %}
        {%- do numbers.append(columns[('cell', loop.index)]) %}
        {%- do models.append('model' if settings.model else forecast_eval.text_literal(cell.model)) %}
        {%- do levels.append('quantile_level' if settings.quantile_level else forecast_eval.literal(cell.level, 'double')) %}
        {%- do values.append('value_' ~ loop.index) %}
        {%- do counts.append(cell.counts | lower) %}
    {%- endfor %}

{{ selects() }}

select
    {{ dataset.key }} as dataset_key,
    {{ settings.key }} as input_key,
    {{ forecast_eval.per_cell(models) }} as model,
    series_id,
    {%- for name in key_columns %}
    {{ name }},
    {%- endfor %}
    period_at,
    has_zone,
    made_at,
    {%- if forecast_eval.uses('valid_to') %}
    {{ 'true' if settings.valid_to else 'false' }} as is_versioned,
    -- A snapshot may mark its current rows with a date far ahead.
    case when valid_to <= {{ forecast_eval.literal(forecast_eval.local_now(dataset.timezone), 'timestamp') }} then valid_to end as replaced_at,
    {%- endif %}
    cutoff_at,
    horizon,
    {{ forecast_eval.per_cell(levels) }} as quantile_level,
    {{ forecast_eval.per_cell(values) }} as value,
    {{ forecast_eval.per_cell(counts) }} as counts_in_audit,
    problem
from (
    select
        {{ forecast_eval.label(forecast_eval.read_key(columns.model)) if settings.model else forecast_eval.as_text('null') }} as model,
        {{ forecast_eval.joined_key(key) }} as series_id,
        {%- for name in key_columns %}
        {{ key[loop.index0] if loop.index <= key | length else forecast_eval.as_text('null') }} as {{ name }},
        {%- endfor %}
        {{ forecast_eval.read_time(columns.period, dataset.timezone, dataset) }} as period_at,
        {{ forecast_eval.has_zone(columns.period) }} as has_zone,
        {{ forecast_eval.read_time(columns.made_at, dataset.timezone) if settings.made_at else null_time }} as made_at,
        {%- if forecast_eval.uses('valid_to') %}
        {{ forecast_eval.read_time(columns.valid_to, dataset.timezone) if settings.valid_to else null_time }} as valid_to,
        {%- endif %}
        {{ forecast_eval.read_time(columns.cutoff, dataset.timezone, dataset) if settings.cutoff else null_time }} as cutoff_at,
        {{ forecast_eval.read_number(columns.horizon) if settings.horizon else null_number }} as horizon,
        {{ forecast_eval.read_number(columns.quantile_level) if settings.quantile_level else null_number }} as quantile_level,
        {%- for value in values %}
        {{ forecast_eval.read_number(columns[('cell', loop.index)]) }} as {{ value }},
        {%- endfor %}
        {{ forecast_eval.unreadable(numbers, [columns.period, columns.get('made_at'), columns.get('cutoff'), columns.get('valid_to')], dataset) }} as problem
    {{ input.rows }}
) as typed
{{ forecast_eval.join_integers('cells', 1, values | length) if values | length > 1 }}
{%- endfor %}
{%- endfor %}
{%- endmacro %}


{#- The one of `choices` that belongs to the cell numbered cells.i. -#}
{% macro per_cell(choices) -%}
    {%- if choices | unique(case_sensitive=true) | list | length == 1 -%}
        {{ choices[0] }}
    {%- else -%}
        case cells.i {% for choice in choices %}when {{ loop.index }} then {{ choice }} {% endfor %}end
    {%- endif -%}
{%- endmacro %}
