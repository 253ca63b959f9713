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


{#- A timestamp on the wall clock of `timezone`. Text must read one way only: 01/02/2024 could be either month. -#}
{% macro read_time(column, timezone='UTC', dataset=none) %}
    {% set zone = forecast_eval.text_literal(timezone) %}
    {% if column.kind == 'timestamp' %}{{ return(forecast_eval.as_timestamp(column.sql)) }}{% endif %}
    {% if column.kind == 'instant' %}{{ return(forecast_eval.to_local(column.sql, zone)) }}{% endif %}
    {% set given = forecast_eval.read_key(column) if column.kind == 'number' else forecast_eval.as_text(column.sql) %}
    {% set text = "replace(trim(" ~ given ~ "), '/', '-')" %}
    {% set date = '[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}' %}
    {% set time = '[ T][0-9]{1,2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)?' %}
    {% set sql -%}
        case
        when {{ forecast_eval.matches(text, date ~ '(' ~ time ~ ')?') }} then {{ forecast_eval.parse_time(text, false) }}
        when {{ forecast_eval.matches(text, date ~ time ~ ' ?(Z|[-+][0-9]{2}(:?[0-9]{2})?)') }}
            then {{ forecast_eval.to_local(forecast_eval.parse_time(text, true), zone) }}
        else {{ forecast_eval.parse_time(forecast_eval.respell_date(text), false) }}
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


{#- The other dates that read one way only, as year-month-day text; NULL for any other text. -#}
{% macro respell_date(text) %}
    {% set words = "replace(replace(lower(" ~ text ~ "), '-', ' '), ',', '')" %}
    {% set months = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'] %}
    {% set month = '(' ~ months | join('|') ~ ')[a-z]*' %}
    {% set month_number -%}
        case substr({}, 1, 3) {% for name in months %}when '{{ name }}' then '-{{ loop.index }}-' {% endfor %}end
    {%- endset %}
    {% set spellings = {
        '(19|20)[0-9]{2}': "{0} || '-1-1'",
        '[0-9]{4} (0[1-9]|1[0-2])': "replace({0}, ' ', '-') || '-1'",
        '[0-9]{4} ?q[1-4]': "substr({0}, 1, 4) || case right({0}, 1) when '1' then '-1-1' when '2' then '-4-1' when '3' then '-7-1' else '-10-1' end",
        '(19|20)[0-9]{6}': "substr({0}, 1, 4) || '-' || substr({0}, 5, 2) || '-' || substr({0}, 7, 2)",
        '[0-9]{1,2} ' ~ month ~ ' [0-9]{4}': 'right({0}, 4) || ' ~ month_number.format('trim(substr({0}, 3))')
            ~ ' || trim(substr({0}, 1, 2))',
        month ~ ' [0-9]{1,2} [0-9]{4}': 'right({0}, 4) || ' ~ month_number.format('{0}') ~ ' || trim(substr(right({0}, 7), 1, 2))',
        month ~ ' [0-9]{4}': 'right({0}, 4) || ' ~ month_number.format('{0}') ~ " || '1'",
    } %}
    {% set cases = [] %}
    {% for pattern, spelling in spellings.items() %}
        {% do cases.append('when ' ~ forecast_eval.matches(words, pattern) ~ ' then ' ~ spelling.format(words)) %}
    {% endfor %}
    {{ return('case\n            ' ~ cases | join('\n            ') ~ '\n        end') }}
{% endmacro %}


{#- Text that is the same for 7, 7.0 and '7'. -#}
{% macro read_key(column) %}
    {% set text = forecast_eval.as_text(column.sql) %}
    {% if column.kind == 'other' %}
        {% set is_whole = forecast_eval.matches(text, '-?[0-9]+[.]0') %}
        {{ return('case when {1} then substr({0}, 1, length({0}) - 2) else {0} end'.format(text, is_whole)) }}
    {% endif %}
    {% if column.kind != 'number' %}{{ return(text) }}{% endif %}
    {{ return('case when abs({0}) < 9e18 and {0} = floor({0}) then {1} else {2} end'.format(
        column.sql, forecast_eval.as_text('cast(' ~ column.sql ~ ' as bigint)'), forecast_eval.as_text(column.sql))) }}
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


{#- A sentence about the first of a row's `numbers` and `times` (columns) that is filled but cannot be read; else NULL. -#}
{% macro unreadable(numbers=[], times=[], dataset=none) %}
    {% set cases = [] %}
    {% for columns, native, read, advice in [
        (numbers, ('integer', 'number'), forecast_eval.read_number,
            'is not a number. Write it with a decimal point and nothing else, or give a SQL expression that converts it.'),
        (times, ('timestamp', 'instant'), forecast_eval.read_time,
            'is not a date that reads one way only. Write it as 2024-01-31, or give a SQL expression that converts it.'),
    ] %}
        {% for column in columns if column and column.kind not in native %}
            {% set text = forecast_eval.as_text(column.sql) %}
            {% do cases.append(
                "when lower(trim(" ~ text ~ ")) not in ('', 'nan', 'inf', '-inf', 'infinity', '-infinity') and " ~ read(column) ~ " is null"
                ~ "\n    then '`' || " ~ text ~ " || " ~ forecast_eval.text_literal('` in ' ~ column.setting ~ ' ' ~ advice)) %}
        {% endfor %}
    {% endfor %}
    {{ return('case\n    ' ~ cases | join('\n    ') ~ '\n    end' if cases else forecast_eval.as_text('null')) }}
{% endmacro %}
