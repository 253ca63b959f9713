{#- Checks of settings, shared by forecast and LTV datasets. `place` says where in the settings we are, such as
    "forecast_datasets.revenue.actuals". -#}

{% macro refuse_setting(place, problem) %}
    {{ exceptions.raise_compiler_error('forecast_eval: ' ~ place ~ ': ' ~ problem) }}
{% endmacro %}


{#- `given` with every key of `rules` present and of its proper type. A rule may hold:
      kind      text, column (a name or SQL), whole, number, flag, date, list, mapping or any (the default)
      one_of    the allowed values, matched in any letter case; for a list, those of its items
      min, max  bounds of a number
      percent   true if a number may be written as 15%
      is_past   true if a date may not lie after today
      required, default -#}
{% macro checked(place, given, rules) %}
    {% if given is not mapping %}
        {% do forecast_eval.refuse_setting(place,
            'expected keys and values, got `' ~ given ~ '`. Allowed keys: ' ~ rules | join(', ') ~ '.') %}
    {% endif %}
    {% for key in given if key not in rules %}
        {% do forecast_eval.refuse_setting(place, 'unknown key `' ~ key ~ '`. Allowed keys: ' ~ rules | join(', ') ~ '.') %}
    {% endfor %}
    {% set settings = {} %}
    {% for key, rule in rules.items() %}
        {% if given.get(key) is not none %}
            {% do settings.update({key: forecast_eval.checked_value(place ~ '.' ~ key, given[key], rule)}) %}
        {% elif rule.get('required') %}
            {% do forecast_eval.refuse_setting(place, '`' ~ key ~ '` is required.') %}
        {% else %}
            {% do settings.update({key: rule.get('default')}) %}
        {% endif %}
    {% endfor %}
    {{ return(settings) }}
{% endmacro %}


{% macro checked_value(place, given, rule) %}
    {#- dbt leaves Jinja such as env_var() unrendered in nested vars. -#}
    {% set value = render(given) if given is string and '{{' in given else given %}
    {% set kind = rule.get('kind', 'any') %}
    {% set is_scalar = value is string or value is not iterable %}
    {% set text = value | string | trim %}

    {% if kind == 'list' %}
        {% if value is not mapping %}
            {% set items = [] %}
            {% for item in forecast_eval.as_list(value) %}
                {% do items.append(forecast_eval.checked_value(place, item,
                    {'kind': rule.get('of', 'text'), 'one_of': rule.get('one_of')})) %}
            {% endfor %}
            {{ return(items) }}
        {% endif %}
        {% set expected = 'a list' %}
    {% elif rule.get('one_of') %}
        {% for allowed in rule.one_of if allowed | lower == text | lower %}{{ return(allowed) }}{% endfor %}
        {% set expected = 'one of ' ~ rule.one_of | join(', ') %}
    {% elif kind in ('text', 'column') %}
        {% if is_scalar and text and value is not none %}{{ return(value | string) }}{% endif %}
        {% set expected = 'text' if kind == 'text' else 'a column name or a SQL expression' %}
    {% elif kind in ('whole', 'number') %}
        {% set text = text[:-1] | trim ~ 'e-2' if rule.get('percent') and text.endswith('%') else text %}
        {% if modules.re.fullmatch('-?\\d+' if kind == 'whole' else '-?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?', text) %}
            {% set number = text | int if kind == 'whole' else text | float %}
            {% if rule.get('min', number) <= number <= rule.get('max', number) %}{{ return(number) }}{% endif %}
        {% endif %}
        {% set expected = ('a whole number' if kind == 'whole' else 'a number')
            ~ (' of at least ' ~ rule.min if 'min' in rule else '') ~ (' up to ' ~ rule.max if 'max' in rule else '') %}
    {% elif kind == 'flag' %}
        {% if text | lower in ('true', 'false') %}{{ return(text | lower == 'true') }}{% endif %}
        {% set expected = 'true or false' %}
    {% elif kind == 'date' %}
        {% set day = forecast_eval.date_setting(text, rule.get('timezone', 'UTC')) %}
        {% if day and not (rule.get('is_past') and day > forecast_eval.local_now(rule.get('timezone', 'UTC')).date()) %}
            {{ return(day) }}
        {% endif %}
        {% set expected = 'a date that is not in the future' if day else 'a date such as 2026-06-30, yesterday or `3 days ago`' %}
    {% elif kind == 'mapping' %}
        {% if value is mapping %}{{ return(value) }}{% endif %}
        {% set expected = 'keys and values' %}
    {% else %}
        {{ return(value) }}
    {% endif %}
    {% do forecast_eval.refuse_setting(place, 'expected ' ~ expected ~ ', got `' ~ value ~ '`.') %}
{% endmacro %}


{#- Whether a setting, as given, is written with a percent sign. -#}
{% macro is_percent(given) %}{{ return(given is string and '%' in render(given)) }}{% endmacro %}


{#- A number rounded to so many significant digits, or to a whole one, with no needless `.0`. dbt 2 has no %g. -#}
{% macro number_text(number, digits=12) %}
    {% set size = number | float | abs %}
    {% set places = 0 if not 1e-15 < size < 1e15 else [digits - size | int | string | length, 0] | max if size >= 1
        else digits - 1 + (1 / size) | int | string | length %}
    {{ return(modules.re.sub('[.]0$', '', (number | float if size <= 1e-15 else number | float | round(places)) | string)) }}
{% endmacro %}


{#- The one key of `keys` that is set. -#}
{% macro exactly_one(place, settings, keys) %}
    {% set found = [] %}
    {% for key in keys if settings[key] is not none %}{% do found.append(key) %}{% endfor %}
    {% if found | length != 1 %}
        {% do forecast_eval.refuse_setting(place,
            'set exactly one of ' ~ keys | join(', ') ~ '; found ' ~ (found | join(' and ') or 'none') ~ '.') %}
    {% endif %}
    {{ return(found[0]) }}
{% endmacro %}


{#- The settings of an input table: `ref` (with any `version`) or `source`, `where`, and its own `rules`. -#}
{% macro checked_input(place, given, rules) %}
    {% set input = forecast_eval.checked(place, given,
        dict({'ref': {'kind': 'text'}, 'source': {'kind': 'text'}, 'where': {'kind': 'text'}, 'version': {'kind': 'text'}}, **rules)) %}
    {% if forecast_eval.exactly_one(place, input, ['ref', 'source']) == 'source' and '.' not in input.source %}
        {% do forecast_eval.refuse_setting(place ~ '.source', 'expected source_name.table_name, got `' ~ input.source ~ '`.') %}
    {% elif input.source and input.version %}
        {% do forecast_eval.refuse_setting(place ~ '.version', 'only a model has versions, and this is a source.') %}
    {% endif %}
    {% do forecast_eval.check_condition(place ~ '.where', input.where) if input.where %}
    {% do input.update({'place': place}) %}
    {{ return(input) }}
{% endmacro %}


{#- Columns that the user passes through to our tables, as a list or as name: column. Returns name: column, with each
    name in snake case. A name in `reserved` is refused. -#}
{% macro named_columns(place, given, reserved) %}
    {% set columns = {} %}
    {% for label in (given if given is mapping else forecast_eval.checked_value(place, given or [], {'kind': 'list', 'of': 'column'})) %}
        {% set name = forecast_eval.snake_case(label) %}
        {% if name in reserved or name in columns or not name %}
            {% do forecast_eval.refuse_setting(place,
                'the name `' ~ label ~ '` clashes with another column of our tables. Rename it, as in {my_' ~ name ~ ': ' ~ label ~ '}.') %}
        {% endif %}
        {% do columns.update({name: forecast_eval.checked_value(place, given[label], {'kind': 'column'}) if given is mapping else label}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro snake_case(name) %}
    {{ return(modules.re.sub('\\W+', '_', name | string | lower).strip('_')) }}
{% endmacro %}


{#- A list as it is; anything else as a list of one. -#}
{% macro as_list(value) %}
    {{ return(value | list if value is sequence and value is not mapping and value is not string else [value]) }}
{% endmacro %}
