{#- Whether tables are being built, so that those upstream exist and may be queried. -#}
{% macro is_building() %}
    {{ return(execute and flags.WHICH in ('run', 'build', 'retry')) }}
{% endmacro %}


{#- `package.model` names a model of another package. A bare ref() from a package warns. -#}
{% macro input_relation(input) %}
    {% if input.source %}{{ return(source(*input.source.split('.', 1))) }}{% endif %}
    {% set package, name = input.ref.split('.', 1) if '.' in input.ref else [project_name, input.ref] %}
    {{ return(ref(package, name, version=input.version) if input.get('version') else ref(package, name)) }}
{% endmacro %}


{#- An input table made ready to select from. `wanted` maps our labels to column settings; those set to none are left
    out, as are the `optional` names that it lacks. Returns `rows`, the from and where clauses, and `columns`: label: {sql, kind, setting, label}.
    If a column is missing, the input is one blank row, whose columns carry that `problem` to the checks.
    Where the table cannot be looked at (not built yet, ephemeral, --no-introspect), every kind is `other` and is read as text. -#}
{% macro open_input(input, wanted, optional=[]) %}
    {% set relation = forecast_eval.input_relation(input) %}
    {% set table = relation ~ ('' if (relation | string).startswith('(') else ' as input_rows') %}
    {% set is_building = forecast_eval.is_building() %}
    {% set can_look = execute and not relation.is_cte and (is_building
        or flags.WHICH in ('compile', 'show', 'generate') and flags.INTROSPECT is not false and load_relation(relation) is not none) %}
    {% set kinds = forecast_eval.column_kinds('select * from ' ~ table) if can_look else {} %}

    {% set columns = {} %}
    {% set expressions, missing = {}, [] %}
    {% for label, setting in wanted.items()
        if setting is not none and not (setting in optional and forecast_eval.find_column(setting, kinds) is none) %}
        {% set name = forecast_eval.find_column(setting, kinds) if kinds else none %}
        {% set is_bare_name = modules.re.fullmatch('(?!(null|true|false|current_\\w+)$)[^\\W\\d]\\w*(-(lo|hi)-[\\d.]+)?',
            setting | lower) %}
        {% if name is not none %}
            {% set sql, kind = forecast_eval.quoted_name(name), kinds[name] %}
        {% elif not is_bare_name and forecast_eval.is_date_text(setting) %}
            {% set sql, kind = forecast_eval.text_literal(setting | trim), 'text' %}
        {% elif can_look and (is_bare_name or forecast_eval.is_spaced_name(setting)) %}
            {#- Outside a build, the table may be older than the settings. -#}
            {% do missing.append(setting) if is_building %}
            {% set sql, kind = forecast_eval.quoted_name(setting), 'other' %}
        {% else %}
            {% set sql = forecast_eval.quoted_name(setting) if is_bare_name and '-' in setting else forecast_eval.enclosed(setting) %}
            {% set kind = 'other' %}
            {% do expressions.update({label: sql ~ ' as expression_' ~ loop.index})
                if can_look and (is_building or not forecast_eval.unknown_columns(setting, kinds)) %}
        {% endif %}
        {% do columns.update({label: {'sql': sql, 'kind': kind, 'setting': setting, 'label': label}}) %}
    {% endfor %}

    {% if expressions %}
        {% set expression_kinds = forecast_eval.column_kinds('select ' ~ expressions.values() | join(', ') ~ ' from ' ~ table) %}
        {% for label, kind in zip(expressions, expression_kinds.values()) %}
            {% do columns[label].update({'kind': kind}) %}
        {% endfor %}
    {% endif %}
    {% if not missing %}
        {{ return({'rows': 'from ' ~ table ~ ('\nwhere ' ~ forecast_eval.enclosed(input.where) if input.where else ''), 'columns': columns}) }}
    {% endif %}

    {% set problem = (input.ref or input.source) ~ ' has no column `' ~ missing | unique | join('` or `') ~ '`. Its columns: ' ~ kinds | join(', ') ~ '.' %}
    {#- Under --empty no check runs. -#}
    {% do forecast_eval.refuse_setting(input.place, problem) if flags.EMPTY %}
    {% for column in columns.values() %}
        {#- An LTV id may be matched as an integer with those of other inputs. -#}
        {% set type, kind = ('bigint', 'integer') if column.kind == 'integer' else ('text', 'text') %}
        {% do column.update({'sql': forecast_eval.literal(none, type), 'kind': kind, 'problem': problem}) %}
    {% endfor %}
    {{ return({'rows': 'from (select 1 as one) as input_rows', 'columns': columns}) }}
{% endmacro %}


{#- Whether a setting is a date, such as 2023-12-15 or 12/2023, which SQL would take for arithmetic. -#}
{% macro is_date_text(setting) %}
    {% set part = '([qwm]?\\d\\d?|(' ~ forecast_eval.month_names() | join('|') ~ ')[a-z]*)' %}
    {% set pattern = '((19|20)\\d\\d([-/ ]' ~ part ~ '){1,2}|(' ~ part ~ ',?[-/ ]){1,2}(19|20)\\d\\d|\\d\\d?[-/]\\d\\d?[-/]\\d\\d)' %}
    {{ return(modules.re.fullmatch(pattern ~ '([ t]\\d\\d?:[-+:.\\d z]+)?', setting | lower | trim)) }}
{% endmacro %}


{#- Whether a setting is words with spaces, such as `LTV 1m`, that cannot be SQL. -#}
{% macro is_spaced_name(setting) %}
    {% set keywords = '\\b(case|not|and|or|is|like|ilike|between|div|mod|interval|at|collate|select|isnull|notnull)\\b' %}
    {{ return(modules.re.fullmatch('\\w+( \\w+)+', setting) and not modules.re.search(keywords, setting | lower)) }}
{% endmacro %}


{#- The user's SQL in brackets that a trailing comment cannot swallow. -#}
{% macro enclosed(sql) %}{{ return('(' ~ sql ~ ('\n' if '--' in sql else '') ~ ')') }}{% endmacro %}


{% macro column_kinds(query) %}
    {% set kinds = {} %}
    {% for name, type in forecast_eval.column_types(query ~ ' where 1 = 0').items() %}
        {% do kinds.update({name: forecast_eval.type_kind(type)}) %}
    {% endfor %}
    {{ return(kinds) }}
{% endmacro %}


{#- The column that a setting names: exactly, or else the only one that differs just in case, spaces or punctuation. -#}
{% macro find_column(setting, names) %}
    {% if setting in names %}{{ return(setting) }}{% endif %}
    {% set alike = [] %}
    {% for name in names if name | lower == setting | lower %}{% do alike.append(name) %}{% endfor %}
    {% if not alike and modules.re.fullmatch('[^\\W\\d][\\w ]*', setting) %}
        {% set plain = forecast_eval.snake_case(setting) %}
        {% for name in names if forecast_eval.snake_case(name) == plain %}{% do alike.append(name) %}{% endfor %}
    {% endif %}
    {{ return(alike[0] if alike | length == 1 else none) }}
{% endmacro %}
