{#- Baseline name: its prediction, simplest first. A formula reads {horizon} and the facts below, and a baseline predicts
    nothing where its formula is NULL. -#}
{% macro baseline_registry() %}
    {{ return({
        'naive': '{latest}',
        'seasonal_naive': '{seasonal}',
        'drift': '{latest} + {slope} * ({horizon} + {latest_age})',
        'seasonal_drift': '{seasonal} + {slope} * ({horizon} + {seasonal_age})',
        'mean': '{mean}',
        'moving_average': '{recent_mean}',
        'seasonal_mean': '{seasonal_mean}',
        'zero': '0',
    }) }}
{% endmacro %}


{#- The facts of a training window, per series, cutoff and step of the season. Each is NULL without the history for it.
      latest, latest_age       the last actual, and the periods from it to the cutoff
      slope                    the mean change per period from the first actual to the last
      mean                     of all actuals
      recent_mean              of the last season, and at least 3 periods, if the window is that long
      seasonal, seasonal_age   the last actual at the point of the season that is predicted, and its age
      seasonal_mean            of that point in the last 4 seasons, if the window is that long
    Beside them stand last_known, scale_abs and scale_squared, which no window or outlier filter changes. -#}
{% macro baseline_facts() %}
    {{ return(ref('forecast_eval', 'int_forecast_baseline_facts' if forecast_eval.runs_python() else 'int_forecast_baseline_facts_sql')) }}
{% endmacro %}


{% macro baseline_prediction(name, facts, horizon) %}
    {% set formula = modules.re.sub('\\{(\\w+)\\}', facts ~ '.\\1', forecast_eval.baseline_registry()[name].replace('{horizon}', horizon)) %}
    {{ return(forecast_eval.as_double(formula)) }}
{% endmacro %}


{#- Which of the next season's periods, from 0, a horizon falls on. -#}
{% macro season_step(horizon, season_length) %}
    {{ return('cast(mod(' ~ horizon ~ ' - 1, ' ~ season_length ~ ') as integer)') }}
{% endmacro %}
