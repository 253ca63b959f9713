-- One row per model, revenue type and unit of an `export` input, with a column per horizon. A unit is an install if the
-- export has ids, and else a finest cohort. Its rows stay apart where they have different `gaps` in their predictions.
-- `model` is NULL where predictions have their own table. `status` says why rows cannot be used; `problem`, why they stop the run.
{{ config(enabled=forecast_eval.ltv_uses('export')) }}
{{ forecast_eval.ltv_after_settings() }}
{%- set layout = forecast_eval.ltv_layout() %}
{%- set dimensions = layout.inputs.values() | list %}
{%- set number, no_number = forecast_eval.read_number, forecast_eval.as_double('null') %}
{%- set same_in_dataset = {'install_period': 'text', 'has_ids': 'boolean', 'is_long': 'boolean', 'follows_data': 'boolean',
    'complete_day': 'bigint'} %}
{%- set columns = forecast_eval.ltv_with_columns(dict(same_in_dataset, install_day='bigint', horizon_days='integer'),
    ['dataset', 'model', 'revenue_type', 'install_id', 'gaps', 'given_date', 'given_horizon', 'problem'] + dimensions, 'text') %}
{%- set columns = forecast_eval.ltv_with_columns(columns, ['n_installs', 'cost', 'early_revenue']
    + forecast_eval.ltv_per_horizon(['actual', 'predicted'], layout.days), 'double') %}
{%- set columns = forecast_eval.ltv_with_columns(dict(columns, is_early='boolean'),
    forecast_eval.ltv_per_horizon(['is_due'], layout.days), 'boolean') %}

with read_rows as (
    {%- for dataset, model, input in forecast_eval.ltv_open_exports() %}
    {%- set given, found = dataset.export, input.columns %}
    {%- set values = {
        'dataset': forecast_eval.text_literal(dataset.name),
        'model': forecast_eval.literal(model, 'text'),
        'install_period': forecast_eval.text_literal(dataset.install_period),
        'has_ids': 'true' if given.id else 'false',
        'is_long': 'true' if given.horizon else 'false',
        'follows_data': 'true' if dataset.follows_data else 'false',
        'complete_day': forecast_eval.literal(forecast_eval.ltv_day_number(dataset.complete_through), 'bigint'),
        'revenue_type': forecast_eval.ltv_read_revenue_type(found.get('type'), dataset.revenue_types),
        'install_day': forecast_eval.ltv_read_day(found.install_date, dataset.timezone),
        'given_date': forecast_eval.as_text(found.install_date.sql),
    } %}
    {%- do values.update({'install_id': forecast_eval.ltv_read_id(found.id, false)}) if given.id %}
    {%- do values.update({'horizon_days': forecast_eval.ltv_read_horizon(found.horizon, dataset.horizons),
        'given_horizon': forecast_eval.as_text(found.horizon.sql)}) if given.horizon %}
    {%- do values.update({'is_early': '(lower(trim(' ~ forecast_eval.read_key(found.horizon) ~ ')) = '
        ~ forecast_eval.text_literal(given.early_horizon | trim | lower) ~ ')'}) if given.early_horizon %}
    {%- for name, column in layout.inputs.items() %}
        {%- do values.update({column: forecast_eval.ltv_read_dimension(found, name)}) %}
    {%- endfor %}
    {%- set amounts = {'n_installs': found.get('installs'), 'cost': found.get('cost'), 'early_revenue': found.get('early_revenue')} %}
    {%- set gaps = ["''"] %}
    {%- for days in given.actual %}
        {%- do amounts.update({'actual_' ~ days: found['actual_' ~ days]}) %}
        {%- do amounts.update({'predicted_' ~ days: found.get('predicted_' ~ days ~ '_' ~ model)}) %}
        {%- do values.update({'is_due_' ~ days: 'true'}) if given.horizon %}
        {%- for name in given.predicted if not given.horizon %}
            {%- do gaps.append('case when ' ~ number(found['predicted_' ~ days ~ '_' ~ name]) ~ " is null then '-' else '+' end") %}
        {%- endfor %}
    {%- endfor %}
    {%- for name, column in amounts.items() if column %}{% do values.update({name: number(column)}) %}{% endfor %}
    {%- do values.update({'gaps': gaps | join(' || '),
        'problem': forecast_eval.unreadable(amounts.values() | list, [found.install_date])}) %}
    select
    {{ forecast_eval.ltv_select(columns, [], values) }}
    {{ input.rows }}
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
),

judged as (
    select
        *,
        case
            when install_day is null then 'missing_date'
            when has_ids and install_id is null then 'missing_id'
            when is_long and horizon_days is null and not coalesce(is_early, false) then 'unknown_horizon'
        end as status
    from read_rows
),

{%- set keys = (['dataset', 'model', 'revenue_type', 'install_id', 'install_day', 'gaps', 'status']
    + same_in_dataset | list + dimensions) | join(', ') %}

-- The rows of a wide export add up. Those of a long one are one cohort at different horizons.
grouped as (
    select
        {{ keys }},
        count(*) as n_input_rows,
        min(problem || ' See install date ' || coalesce(given_date, 'NULL') || '.') as problem,
        min(case when status = 'unknown_horizon' then given_horizon end) as example,
        case
            when is_long then count(*) - count(distinct coalesce(horizon_days, 0)) > 0
            else has_ids and count(*) > 1
        end as repeats,
        {%- set n_installs = 'case when n_installs > 1 then floor(n_installs + 0.5) else 1 end' %}
        cast(case when is_long then max({{ n_installs }}) else sum({{ n_installs }}) end as bigint) as n_rows,
        case when is_long then max(cost) else sum(cost) end as cost,
        {%- for days in layout.days %}
        sum(case when not is_long or horizon_days = {{ days }} then actual_{{ days }} end) as actual_{{ days }},
        sum(case when not is_long or horizon_days = {{ days }} then predicted_{{ days }} end) as predicted_{{ days }},
        count(is_due_{{ days }}) > 0 and count(case when horizon_days = {{ days }} then 1 end) = 0 as lacks_{{ days }},
        {%- endfor %}
        -- Every horizon of a long export reads the same column.
        sum(case when is_early then coalesce({{ (forecast_eval.ltv_per_horizon(['actual'], layout.days) + ['0']) | join(', ') }}) end)
            as revenue_at_early_horizon,
        case when is_long then max(early_revenue) else sum(early_revenue) end as early_revenue
    from judged
    group by {{ keys }}
),

units as (
    select
        *,
        case when has_ids then install_id else {{ forecast_eval.ltv_cohort_key('install_day', dimensions) }} end as unit_id,
        {{ forecast_eval.ltv_last_day('install_day', 'install_period') }} as last_day
    from grouped
),

{%- set of_type = 'over (partition by dataset, model, status, unit_id, revenue_type)' %}
{%- set of_unit = 'over (partition by dataset, model, status, unit_id)' %}

by_type as (
    select
        *,
        sum(cost) {{ of_type }} as type_cost,
        sum(n_rows) {{ of_type }} as type_rows,
        count(*) {{ of_type }} as n_parts,
        case
            when follows_data then max(case when install_day <= complete_day then install_day end) over (partition by dataset, dim_project)
            else complete_day
        end as reached_day
    from units
),

-- Each revenue type repeats its cohort's installs and cost.
by_unit as (
    select
        *,
        max(type_rows) {{ of_unit }} as unit_rows,
        max(type_cost) {{ of_unit }} as unit_cost,
        min(nullif(type_cost, 0)) {{ of_unit }} as least_cost
    from by_type
)

select
    dataset,
    model,
    revenue_type,
    unit_id,
    gaps,
    install_day,
    last_day,
    {{ dimensions | join(', ') }},
    status,
    example,
    n_input_rows,
    n_rows,
    cast(unit_rows as bigint) as unit_rows,
    unit_cost,
    coalesce(early_revenue, revenue_at_early_horizon) as early_revenue,
    {%- for name in forecast_eval.ltv_per_horizon(['actual', 'predicted'], layout.days) %}
    {{ name }},
    {%- endfor %}
    case
        when problem is not null or status is not null then problem
        when repeats or has_ids and n_parts > 1 then {{ forecast_eval.sentence(
            '`{}` is on more than one row for one revenue type and horizon. List the column that tells them apart under '
            ~ '`export.dimensions`, or keep one with `export.where`.', ['unit_id']) }}
        when unit_cost - least_cost > 1e-6 * abs(unit_cost) then {{ forecast_eval.sentence(
            '`{}` costs {} on one revenue type and {} on another. Give `export.cost` the whole cost, on one type or on each.',
            ['unit_id', 'least_cost', 'unit_cost']) }}
        {%- for days in layout.days[1:] %}
        when lacks_{{ days }} and last_day + {{ days - 1 }} <= reached_day and (
            {%- for shorter in layout.days[:loop.index] %}
            {{ 'or ' if not loop.first }}actual_{{ shorter }} <> 0
            {%- endfor %}
        ) then {{ forecast_eval.sentence('`{}` has revenue and is old enough, but has no row for ' ~ days
            ~ ' days. Add the row, or change `horizons` or `complete_through`.', ['unit_id']) }}
        {%- endfor %}
    end as problem
from by_unit
