{#- The columns of open_input() that only LTV inputs have. -#}

{#- Days from 1970-01-01 to the local date. -#}
{% macro ltv_read_day(column, timezone) %}
    {{ return(forecast_eval.ltv_day_of(forecast_eval.to_seconds(forecast_eval.read_time(column, timezone)))) }}
{% endmacro %}


{% macro ltv_day_of(seconds) %}{{ return(forecast_eval.floor_divide(seconds, 86400)) }}{% endmacro %}


{#- Whether every input has integers for ids. They then stay integers, which are much quicker to match than text. -#}
{% macro ltv_has_integer_ids() %}
    {% set kinds = [] %}
    {% for dataset in forecast_eval.ltv_datasets() if dataset.predictions %}
        {% if dataset.export %}{{ return(false) }}{% endif %}
        {% for given in [dataset.installs, dataset.revenue] + dataset.predictions %}
            {% do kinds.append(forecast_eval.open_input(given, {'id': given.id}).columns.id.kind) %}
        {% endfor %}
    {% endfor %}
    {{ return(kinds | unique | list == ['integer']) }}
{% endmacro %}


{#- An install's id; NULL if blank. -#}
{% macro ltv_read_id(column, as_integer) %}
    {% if as_integer %}{{ return(column.sql) }}{% endif %}
    {% set text = forecast_eval.read_key(column) %}
    {{ return(forecast_eval.bytewise(text if column.kind in ('integer', 'number') else "nullif(" ~ text ~ ", '')")) }}
{% endmacro %}


{#- Our name for a revenue type, in lower case; `all` where there is no such column. -#}
{% macro ltv_read_revenue_type(column, spellings) %}
    {% if not column %}{{ return(forecast_eval.text_literal('all')) }}{% endif %}
    {% set text = 'lower(trim(' ~ forecast_eval.read_key(column, has_few_values=true) ~ '))' %}
    {% set cases = [] %}
    {% for spelling, name in spellings.items() %}
        {% do cases.append('when ' ~ forecast_eval.text_literal(spelling) ~ ' then ' ~ forecast_eval.text_literal(name)) %}
    {% endfor %}
    {% do cases.append("when '' then '(null)'") %}
    {{ return('case ' ~ text ~ ' ' ~ cases | join(' ') ~ ' else ' ~ forecast_eval.label(text) ~ ' end') }}
{% endmacro %}


{#- The days of the horizon that a column gives by name or in days; NULL for any other. -#}
{% macro ltv_read_horizon(column, horizons) %}
    {% set is_number = column.kind in ('integer', 'number') %}
    {% set cases = [] %}
    {% for key in ['name', 'days'] %}
        {% for horizon in horizons if not is_number or (horizon[key] | string).isdecimal() %}
            {% do cases.append('when ' ~ (horizon[key] | int if is_number else forecast_eval.text_literal(horizon[key] | lower))
                ~ ' then ' ~ horizon.days) %}
        {% endfor %}
    {% endfor %}
    {% set given = column.sql if is_number else 'lower(trim(' ~ forecast_eval.read_key(column, has_few_values=true) ~ '))' %}
    {{ return('case ' ~ given ~ ' ' ~ cases | join(' ') ~ ' end') }}
{% endmacro %}


{#- The columns to open in an input that has an install date and dimensions, and `others` of its own. -#}
{% macro ltv_install_columns(input, others) %}
    {% set wanted = dict(others, install_date=input.install_date, dim_project=input.project) %}
    {% for name, setting in input.dimensions.items() %}{% do wanted.update({'dim_' ~ name: setting}) %}{% endfor %}
    {{ return(wanted) }}
{% endmacro %}


{#- One dimension as text. It is NULL only where the dataset does not map it. -#}
{% macro ltv_read_dimension(columns, name) %}
    {% if 'dim_' ~ name in columns %}{{ return(forecast_eval.label(forecast_eval.read_key(columns['dim_' ~ name], has_few_values=true))) }}{% endif %}
    {{ return(forecast_eval.literal('all' if name == 'project' else none, 'text')) }}
{% endmacro %}
