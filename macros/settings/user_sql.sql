{#- What can be told of the user's own SQL without running it. -#}

{#- The SQL in lower case, without comments, and with ? for all that is quoted. Engines disagree on where text with a
    backslash ends, so SQL that holds one is a single ?. -#}
{% macro unquoted(sql) %}
    {% set quoted = "(?s)'[^']*'|" ~ '"[^"]*"|`[^`]*`|[$]\\w*[$].*[$]\\w*[$]|--[^\\n]*|/[*].*?[*]/' %}
    {{ return('?' if '\\' in sql else modules.re.sub(quoted, ' ? ', sql | lower)) }}
{% endmacro %}


{#- The words of an expression that can only be columns, and are not among `known`. Engines have too many keywords to list,
    so a word counts only where it stands alone between operators. SQL that can bring names of its own has none. -#}
{% macro unknown_columns(sql, known) %}
    {% set text = forecast_eval.unquoted(sql) %}
    {% if modules.re.search('\\b(select|lambda|for)\\b|\\b(array|struct|map) *<|->|=>|#|//', text) %}{{ return([]) }}{% endif %}
    {% set operators = ['', '=', '<', '>', '!', '+', '-', '*', '/', '%', '|', 'and', 'or', 'not', 'when', 'then', 'else'] %}
    {% set after = operators + [')', '::', 'in', 'between', 'like', 'ilike', 'is', 'as', 'end'] %}
    {% set keywords = 'current_\\w+|local(time|timestamp)|sys(date|timestamp)|(session_)?user|null|true|false|unknown|nan|json|normalized'
        ~ '|document|case|interval|distinct|all|max|(mon|tues|wednes|thurs|fri|satur|sun)day' %}
    {% set tokens = [''] + modules.re.findall('::|\\w+|\\S', text) + [''] %}
    {% set names = known | map('lower') | list %}
    {% set unknown = [] %}
    {% for word in tokens %}
        {% do unknown.append(word) if word not in after and word not in names and modules.re.match('[^\\W\\d]', word)
            and tokens[loop.index0 - 1] in operators + ['('] and tokens[loop.index] in after and not modules.re.fullmatch(keywords, word) %}
    {% endfor %}
    {{ return(unknown) }}
{% endmacro %}


{#- Refuses a condition with a date that SQL would subtract, or with a column other than `columns`, if those are given. -#}
{% macro check_condition(place, sql, columns=none) %}
    {% set date = modules.re.search('\\b(19|20)\\d\\d-\\d\\d-\\d\\d\\b', forecast_eval.unquoted(sql)) %}
    {% if date %}
        {% do forecast_eval.refuse_setting(place, "SQL reads {0} as a subtraction. Put it in quotes: '{0}'.".format(date.group(0))) %}
    {% endif %}
    {% for name in (forecast_eval.unknown_columns(sql, columns) if columns else []) %}
        {% do forecast_eval.refuse_setting(place, 'there is no column `' ~ name ~ '` here. Allowed columns: ' ~ columns | join(', ')
            ~ ". For another column of the actuals, list it under `segments`; to leave out an input's rows, use its `where`.") %}
    {% endfor %}
{% endmacro %}


{% macro check_score_where(dataset) %}
    {% do forecast_eval.check_condition(dataset.place ~ '.score_where', dataset.score_where,
        ['period', 'horizon', 'series_id', 'demand_class'] + dataset.series | list + dataset.attributes | list) %}
{% endmacro %}
