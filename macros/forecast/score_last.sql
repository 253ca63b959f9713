{#- The checked `score_last` as columns of the settings table: a number of periods, or else a span. -#}
{% macro score_last_settings(dataset) %}
    {% set place = dataset.place ~ '.score_last' %}
    {% set size = forecast_eval.size_setting(place, dataset.score_last, dataset, least=1) %}
    {% if dataset.is_observed and not size.unit %}
        {% do forecast_eval.refuse_setting(place, 'with frequency: observed each series has its own periods, so give a span such as `2 years`.') %}
    {% elif size.unit and dataset.fiscal and dataset.frequency | lower | trim in dataset.fiscal.columns %}
        {% do forecast_eval.refuse_setting(place, 'on a fiscal `calendar`, give a number of periods.') %}
    {% endif %}
    {{ return({'score_last_months': size.months, 'score_last_seconds': size.seconds} if size.unit else {'score_last_periods': size.count}) }}
{% endmacro %}


{#- SQL for whether a row of staged predictions is too old to be scored. The dates are looked up and written out, so that
    the warehouse drops such rows as it scans the user's table. Outside a build none is, and `score_from` does it later.
    An observed period may be named by a date a little before it. -#}
{% macro is_before_window() %}
    {% set datasets, periods = ref('forecast_eval', 'int_forecast_datasets'), forecast_eval.optional_ref('int_forecast_observed_periods') %}
    {% set bounds -%}
        select
            {{ forecast_eval.as_text('settings.dataset_key') }} as dataset_key,
            {{ forecast_eval.to_seconds('settings.score_from') }} - coalesce(slack.match_seconds, 0) as first_second
        from {{ datasets }} as settings
        left join (select dataset_key, max(match_seconds) as match_seconds from {{ periods }} as periods group by dataset_key) as slack
            on settings.dataset_key = slack.dataset_key
        where settings.score_from is not null
        order by 1
    {%- endset %}
    {% set terms = [] %}
    {% for row in (run_query(bounds) if forecast_eval.is_building() else []) %}
        {% do terms.append('dataset_key = ' ~ row[0] ~ ' and period_at < ' ~ forecast_eval.from_seconds(row[1] | int)) %}
    {% endfor %}
    {{ return('(' ~ (terms | join(' or ') or '1 = 0') ~ ')') }}
{% endmacro %}


{#- The staged predictions without those. -#}
{% macro recent_predictions(staged) %}
    {% if not forecast_eval.uses('score_last') %}{{ return(staged) }}{% endif %}
    {{ return('(select * from ' ~ staged ~ ' where period_at is null or not ' ~ forecast_eval.is_before_window() ~ ')') }}
{% endmacro %}
