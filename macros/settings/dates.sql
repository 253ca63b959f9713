{#- When this run began, on the wall clock of `timezone`. -#}
{% macro local_now(timezone) %}
    {{ return(run_started_at.astimezone(modules.pytz.timezone(timezone)).replace(tzinfo=none, microsecond=0)) }}
{% endmacro %}


{#- The date that a setting names (ISO, `yesterday` or `3 days ago`), or none. -#}
{% macro date_setting(text, timezone) %}
    {% set ago = modules.re.fullmatch('(\\d{1,5}) +days? +ago', '1 day ago' if text | lower == 'yesterday' else text | lower) %}
    {% if ago %}
        {{ return(forecast_eval.local_now(timezone).date() - modules.datetime.timedelta(days=ago[1] | int)) }}
    {% endif %}
    {% set parts = modules.re.fullmatch('([12]\\d{3})-(0?[1-9]|1[0-2])-(\\d\\d?)', text) %}
    {% if parts %}
        {% set date = modules.datetime.date(parts[1] | int, parts[2] | int, 1) + modules.datetime.timedelta(days=parts[3] | int - 1) %}
        {{ return(date if date.month == parts[2] | int else none) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro checked_timezone(place, given) %}
    {% set zone = forecast_eval.checked_value(place, given or 'UTC', {'kind': 'text'}) %}
    {#- dbt 2 has no list of zones, and refuses a wrong one itself in local_now(). -#}
    {% if dbt_version < '2' and zone not in modules.pytz.all_timezones_set %}
        {% do forecast_eval.refuse_setting(place, 'expected a time zone such as Europe/Lisbon or UTC, got `' ~ zone ~ '`.') %}
    {% endif %}
    {{ return(zone) }}
{% endmacro %}
