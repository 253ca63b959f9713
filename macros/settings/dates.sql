{#- When this run began, on the wall clock of `timezone`. -#}
{% macro local_now(timezone) %}
    {{ return(run_started_at.astimezone(modules.pytz.timezone(timezone)).replace(tzinfo=none, microsecond=0)) }}
{% endmacro %}


{#- The date that a setting names (ISO, or `yesterday`), or none. -#}
{% macro date_setting(text, timezone) %}
    {% set day = modules.datetime.timedelta(days=1) %}
    {% if text | lower == 'yesterday' %}
        {{ return(forecast_eval.local_now(timezone).date() - day) }}
    {% endif %}
    {% set parts = modules.re.fullmatch('([12]\\d{3})-(0?[1-9]|1[0-2])-(\\d\\d?)', text) %}
    {% if parts %}
        {% set date = modules.datetime.date(parts[1] | int, parts[2] | int, 1) + day * (parts[3] | int - 1) %}
        {{ return(date if date.month == parts[2] | int else none) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro checked_timezone(place, given) %}
    {% set zone = forecast_eval.checked_value(place, given or 'UTC', {'kind': 'text'}) %}
    {% if zone not in modules.pytz.all_timezones_set %}
        {% do forecast_eval.refuse_setting(place, 'expected a time zone such as Europe/Lisbon or UTC, got `' ~ zone ~ '`.') %}
    {% endif %}
    {{ return(zone) }}
{% endmacro %}
