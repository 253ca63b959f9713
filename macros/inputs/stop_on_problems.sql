{#- Fails the model, and so skips all that follows, if the query returns rows. It selects `dataset` and `problem`: the
    cause, an example key and the setting that mends it. Call it with a ref() to each table that the query reads.
    The query `others` is run only then, to name what later checks would have found. -#}
{% macro stop_on_problems(query, others=none) %}
    {% if forecast_eval.is_building() and not flags.EMPTY %}
        {% do run_query(forecast_eval.before_model()) if forecast_eval.before_model() %}
        {% set lines = [] %}
        {% for each in [query, others] %}
            {% for row in (run_query('select * from (\n' ~ each ~ '\n) as problems order by 1, 2 limit 500') if each and (loop.first or lines) else []) %}
                {% do lines.append("  dataset '" ~ row[0] ~ "': " ~ row[1]) %}
            {% endfor %}
        {% endfor %}
        {% if lines %}
            {{ exceptions.raise_compiler_error('forecast_eval cannot use this input.\n' ~ lines | join('\n')) }}
        {% endif %}
    {% endif %}
    {{ return('') }}
{% endmacro %}


{#- SQL for a sentence in which each {} stands for the next of `values`, which are SQL. -#}
{% macro sentence(template, values) %}
    {% set parts = [] %}
    {% for words in template.split('{}') %}
        {% do parts.append(forecast_eval.text_literal(words)) if words %}
        {% do parts.append('coalesce(' ~ forecast_eval.as_text(values[loop.index0]) ~ ", 'NULL')") if not loop.last %}
    {% endfor %}
    {{ return(parts | join(' || ')) }}
{% endmacro %}
