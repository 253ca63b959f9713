{#- The columns of open_input() as our types, however they were loaded. What cannot be read comes out NULL, and
    unreadable() names it. -#}

{#- A finite double. -#}
{% macro read_number(column) %}
    {% if column.kind == 'integer' %}{{ return(forecast_eval.as_double(column.sql)) }}{% endif %}
    {% if column.kind == 'number' %}{{ return(forecast_eval.finite(forecast_eval.as_double(column.sql))) }}{% endif %}
    {% set text = 'trim(' ~ forecast_eval.as_text(column.sql) ~ ')' %}
    {% set is_number = forecast_eval.matches(text, '[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]{1,2})?') %}
    {{ return('case when ' ~ is_number ~ ' then ' ~ forecast_eval.clear_of_underflow(forecast_eval.as_double(text)) ~ ' end') }}
{% endmacro %}


{#- A timestamp on the wall clock of `timezone`. Text must read one way only: 01/02/2024 could be either month.
    A column that names periods passes its forecast `dataset`, whose frequency gives 202401 and 2024-W01 a meaning. -#}
{% macro read_time(column, timezone='UTC', dataset=none) %}
    {% set zone = forecast_eval.text_literal(timezone) %}
    {% if column.kind == 'timestamp' %}{{ return(forecast_eval.as_timestamp(column.sql)) }}{% endif %}
    {% if column.kind == 'instant' %}{{ return(forecast_eval.to_local(column.sql, zone)) }}{% endif %}
    {% if not execute %}{{ return(column.sql) }}{% endif %}
    {% set text, words = forecast_eval.date_text(column) %}
    {% set date = '[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}' %}
    {% set time = '[ T][0-9]{1,2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)?' %}
    {% set spellings = forecast_eval.date_spellings(dataset) %}

    {#- Each step wraps the one before, so that the column is written once and a view stays short. -#}
    {% set steps = [words] %}
    {% for spelling in spellings %}
        {% do steps.append(forecast_eval.replace_pattern(steps[-1], '^' ~ spelling.pattern ~ '$', spelling.date)) %}
    {% endfor %}
    {% set month -%}
        case {{ forecast_eval.replace_pattern(words, '^[0-9 ]*(q[1-4]|[a-z]{3}).*$', '\\1') }}
        {%- for name in forecast_eval.month_names() %} when '{{ name }}' then '{{ loop.index }}'{% endfor %}
                when 'q1' then '1' when 'q2' then '4' when 'q3' then '7' else '10' end
    {%- endset %}
    {% set sql -%}
        case
        when {{ forecast_eval.matches(text, date ~ '(' ~ time ~ ')?') }} then {{ forecast_eval.parse_time(text, false) }}
        when {{ forecast_eval.matches(text, date ~ time ~ ' ?(Z|[-+][0-9]{2}(:?[0-9]{2})?)') }}
            then {{ forecast_eval.to_local(forecast_eval.parse_time(text, true), zone) }}
        {%- if dataset and forecast_eval.has_iso_weeks(dataset) %}
        when {{ forecast_eval.matches(words, forecast_eval.week_code()) }} then {{ forecast_eval.iso_monday(words) }}
        {%- endif %}
        when {{ forecast_eval.matches(words, spellings | map(attribute='pattern') | join('|')) }}
            then {{ forecast_eval.parse_time('replace(' ~ steps[-1] ~ ", '#', " ~ month ~ ')', false) }}
    end
    {%- endset %}
    {{ return(sql) }}
{% endmacro %}


{#- SQL: whether a value is an instant, by its type or as text with Z or an offset. Never NULL. -#}
{% macro has_zone(column) %}
    {% if column.kind not in ('text', 'other') %}{{ return('true' if column.kind == 'instant' else 'false') }}{% endif %}
    {% set pattern = '.*:[0-9]{2}([.][0-9]+)? ?(Z|[-+][0-9]{2}(:?[0-9]{2})?) *' %}
    {{ return('coalesce(' ~ forecast_eval.matches(forecast_eval.as_text(column.sql), pattern) ~ ', false)') }}
{% endmacro %}


{#- Text that is the same for 7, 7.0 and '7.0'. A code such as 007 stays as it is. -#}
{% macro read_key(column, has_few_values=false) %}
    {% set text = forecast_eval.as_text(column.sql) %}
    {% if column.kind in ('text', 'other') %}
        {% set whole = forecast_eval.replace_pattern(text, '^(-?(0|[1-9][0-9]*))[.]0+$', '\\1') %}
        {% if has_few_values and forecast_eval.works_per_distinct_value() %}{{ return(whole) }}{% endif %}
        {#- The `when` spares nearly every key the pattern. -#}
        {{ return("case when {0} not like '%.0%' then {0} else {1} end".format(text, whole)) }}
    {% endif %}
    {% if column.kind != 'number' %}{{ return(text) }}{% endif %}
    {{ return('case when abs({0}) < 9e18 and {0} = floor({0}) then {1} else {2} end'.format(
        column.sql, forecast_eval.as_text('cast(' ~ column.sql ~ ' as bigint)'), text)) }}
{% endmacro %}


{#- Text in which NULL is the value `(null)`, and no other text is. -#}
{% macro label(text) %}
    {{ return(forecast_eval.bytewise("coalesce(replace(" ~ text ~ ", '(null)', '((null))'), '(null)')")) }}
{% endmacro %}


{#- One text for a key of several texts, joined by ` / `. Slashes inside a part are doubled, so no two keys collide. -#}
{% macro joined_key(texts) %}
    {% set parts = [] %}
    {% for text in texts %}
        {% do parts.append(forecast_eval.label("replace(" ~ text ~ ", '/', '//')" if texts | length > 1 else text)) %}
    {% endfor %}
    {{ return(parts | join(" || ' / ' || ") or "'all'") }}
{% endmacro %}


{#- A sentence about the first of a row's `numbers` and `times` (columns) that is filled but cannot be read; else NULL.
    With a forecast `dataset`, the first of the times and any labelled `cutoff` name its periods. -#}
{% macro unreadable(numbers=[], times=[], dataset=none) %}
    {% for column in numbers + times if column and column.get('problem') %}{{ return(forecast_eval.text_literal(column.problem)) }}{% endfor %}
    {% set faults = [] %}
    {% for column in numbers if execute and column and column.kind not in ('integer', 'number') %}
        {% do faults.append((column, forecast_eval.read_number(column) ~ ' is null',
            'is not a number. Write it with a decimal point and nothing else, or give a SQL expression that converts it.')) %}
    {% endfor %}
    {% for column in times if execute and column and column.kind not in ('timestamp', 'instant') %}
        {% set names_periods = column == times[0] or column.label == 'cutoff' %}
        {% do faults.extend(forecast_eval.misfit_spellings(column, dataset, names_periods)) if dataset %}
        {% do faults.append((column, forecast_eval.read_time(column, 'UTC', dataset if names_periods else none) ~ ' is null',
            'is not a date that reads one way only. Write it as 2024-01-31, or give a SQL expression that converts it.')) %}
    {% endfor %}

    {% set cases = [] %}
    {% for column, condition, advice in faults %}
        {% set text = forecast_eval.as_text(column.sql) %}
        {% do cases.append('when ' ~ condition ~ "\n        and lower(trim(" ~ text ~ ")) not in ('', 'nan', 'inf', '-inf', 'infinity', '-infinity')"
            ~ "\n    then '`' || " ~ text ~ " || " ~ forecast_eval.text_literal('` in ' ~ column.setting ~ ' ' ~ advice)) %}
    {% endfor %}
    {{ return('case\n    ' ~ cases | join('\n    ') ~ '\n    end' if cases else forecast_eval.as_text('null')) }}
{% endmacro %}
