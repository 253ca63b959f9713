{#- Stops where DuckDB would read a CSV file without an error, but not as it was meant. -#}
{% macro check_csv(path, options, types) %}
    {% set declared = options.get('types', []) | map('lower') | list %}
    {% set texts, numbers, times = [], [], [] %}
    {% for name, type in types.items() %}
        {% do texts.append(name) if type == 'VARCHAR' and name | lower not in declared %}
        {% do numbers.append(name) if type.startswith(('DOUBLE', 'FLOAT', 'DECIMAL', 'INTEGER', 'BIGINT')) %}
        {% do times.append(name) if type.startswith(('DATE', 'TIMESTAMP')) %}
    {% endfor %}
    {% do stop_on_skipped_lines(path, options) if 'skip' not in options %}
    {% do stop_on_thousands_points(path, options, texts) if texts %}
    {% do stop_on_stray_separators(path, options, numbers) if numbers and options.get('thousands') and declared %}
    {% do stop_on_short_years(path, options, times) if times %}
{% endmacro %}


{#- DuckDB takes all above the first of the widest lines for a title. One line, such as `sep=;`, cannot hold a header and data. -#}
{% macro stop_on_skipped_lines(path, options) %}
    {% for (file,) in run_query('from glob(' ~ sql_path(path) ~ ')') %}
        {% for (n_lines,) in run_query('select SkipRows from ' ~ file_call('sniff_csv', file, options) ~ ' where SkipRows > 1') %}
            {% do exceptions.raise_compiler_error(
                file ~ ': the first ' ~ n_lines ~ ' lines would be left out, as a later one has more cells. '
                ~ 'If they are a title, give read_file skip=' ~ n_lines ~ '. Otherwise give every line the same columns.') %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{#- Where every number with a point in a file's column looks like 1.234, the point may mark thousands. -#}
{% macro stop_on_thousands_points(path, options, names) %}
    {% set query %}
        select file, name, trim(min(cell))
        from ({{ csv_cells(path, options, names) }})
        where contains(cell, '.')
        group by file, name
        having bool_and(regexp_full_match(trim(cell), '[-+]?[1-9][0-9]{0,2}[.][0-9]{3}'))
    {% endset %}
    {% for file, name, example in run_query(query) %}
        {% do exceptions.raise_compiler_error(
            file ~ ': the point of `' ~ example ~ '` in ' ~ name ~ ' could mark decimals or thousands. For decimals, give read_file '
            ~ "types={'" ~ name ~ "': 'double'}. For thousands, also give decimal_separator=',', thousands='.'. "
            ~ "For a code, give the type 'varchar'.") %}
    {% endfor %}
{% endmacro %}


{#- DuckDB drops a thousands separator wherever it stands, so that with thousands='.' it reads 12.5 as 125. -#}
{% macro stop_on_stray_separators(path, options, names) %}
    {% set grouped = '[-+]?[1-9][0-9]{0,2}(T[0-9]{2,3})*T[0-9]{3}([^0-9T][0-9]*)?' %}
    {% set separator = sql_value(options.thousands) %}
    {% set query %}
        select file, name, trim(cell)
        from ({{ csv_cells(path, dict(options, types=dict.fromkeys(names, 'varchar')), names) }})
        where contains(trim(cell), {{ separator }}) and not regexp_full_match(replace(trim(cell), {{ separator }}, 'T'), '{{ grouped }}')
        limit 1
    {% endset %}
    {% for file, name, example in run_query(query) %}
        {% do exceptions.raise_compiler_error(
            file ~ ': the `' ~ options.thousands ~ '` of `' ~ example ~ '` in ' ~ name ~ ' does not mark thousands. '
            ~ 'Spell every number of the file one way.') %}
    {% endfor %}
{% endmacro %}


{#- DuckDB reads 24 as the year 24, and with no format it takes the first number of a date for the year. -#}
{% macro stop_on_short_years(path, options, names) %}
    {% for name in names %}
        {% set query %}
            select year({{ sql_name(name) }}) as short_year from {{ file_call('read_csv', path, options) }} where short_year < 1000 limit 1
        {% endset %}
        {% for (year,) in run_query(query) %}
            {% do exceptions.raise_compiler_error(
                path ~ ': a date in ' ~ name ~ ' reads as the year ' ~ year ~ '. Give read_file its dateformat, or for a timestamp '
                ~ 'its timestampformat, with %y for a year of two digits.') %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{#- A query with one row for each filled cell of the columns `names`: its file, its column's name and its text. -#}
{% macro csv_cells(path, options, names) %}
    select csv_file as file, csv_column as name, csv_cell as cell
    from (
        unpivot (select filename as csv_file, * from {{ file_call('read_csv', path, options) }})
        on {% for name in names %}{{ sql_name(name) }}{{ ', ' if not loop.last }}{% endfor %}
        into name csv_column value csv_cell
    )
{% endmacro %}
