{#- Quick answers about the settings for models that do not loop over datasets. They read the settings as written and
    never fail on them: forecast_datasets() reports mistakes. -#}

{% macro given_forecasts() %}
    {{ return(forecast_eval.given_datasets('forecast').values() | select('mapping') | list) }}
{% endmacro %}


{% macro has_forecasts() %}{{ return(forecast_eval.given_datasets('forecast') | length > 0) }}{% endmacro %}


{#- Whether any forecast dataset sets one of the keys given, on itself, its actuals or its predictions. -#}
{% macro uses() %}
    {% for dataset in forecast_eval.given_forecasts() %}
        {% for settings in [dataset, dataset.get('actuals')] + forecast_eval.as_list(dataset.get('predictions')) if settings is mapping %}
            {% for key in varargs if settings.get(key) or settings.get(key) is number and settings.get(key) is not false %}
                {{ return(true) }}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{% macro uses_quantiles() %}{{ return(forecast_eval.uses('quantiles', 'intervals', 'quantile_level')) }}{% endmacro %}


{#- Whether a dataset has both predictions and a backtest. Its predictions may then read forecast_folds. -#}
{% macro has_backtested_predictions() %}
    {% for dataset in forecast_eval.given_forecasts()
        if dataset.get('predictions') and dataset.get('backtest') is not none and dataset.backtest is not false %}
        {{ return(true) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{#- The metrics and sums of the score tables. -#}
{% macro score_registry() %}
    {% set available = ['history'] %}
    {% for key in ['weight', 'counts', 'tolerance'] if forecast_eval.uses(key) %}{% do available.append(key) %}{% endfor %}
    {{ return(forecast_eval.registry(available=available)) }}
{% endmacro %}


{#- The metrics that leaderboards use, any `also` named, and their sums. -#}
{% macro leaderboard_registry(also=[]) %}
    {% set names = also | list %}
    {% for dataset in forecast_eval.given_forecasts() %}
        {% do names.append(render(dataset.get('metric') | default('wape', true) | string) | lower | trim) %}
    {% endfor %}
    {{ return(forecast_eval.registry(forecast_eval.registry().metrics | select('in', names) | list)) }}
{% endmacro %}


{#- The baselines that any dataset runs. -#}
{% macro baselines_in_use() %}
    {% set available = forecast_eval.available_baselines() %}
    {% set words = [] %}
    {% for dataset in forecast_eval.given_forecasts() %}
        {% do words.extend(available if dataset.get('baselines') is none
            else modules.re.findall('\\w+', render(dataset.baselines | string) | lower)) %}
    {% endfor %}
    {{ return(available | select('in', words) | list) }}
{% endmacro %}


{#- The names of all datasets' key and attribute columns: the user's columns of forecast_series. -#}
{% macro series_column_names() %}
    {% set names = [] %}
    {% for name, given in forecast_eval.given_datasets('forecast').items() if given is mapping %}
        {% set settings = forecast_eval.series_settings('forecast_datasets.' ~ name, given) %}
        {% do names.extend(settings.series | list + settings.attributes | list) %}
    {% endfor %}
    {{ return(names | unique | list) }}
{% endmacro %}


{#- The size limits, with their defaults. -#}
{% macro size_limit(name) %}
    {% set default = {'forecast_max_periods': 1500000, 'forecast_max_rows': 500000000}[name] %}
    {{ return(forecast_eval.checked_value(name, var(name, default), {'kind': 'whole', 'min': 1})) }}
{% endmacro %}


{#- The keys of the datasets of a kind, as a SQL list that is never empty. A filter on literal keys lets the warehouse
    skip the other datasets' tables altogether. `plain` datasets have nothing to merge, restate, number or fill. -#}
{% macro dataset_keys(kind) %}
    {% set keys = [] %}
    {% for dataset in forecast_eval.given_forecasts() %}
        {% set actuals = dataset.actuals if dataset.get('actuals') is mapping else {} %}
        {% set frequency = render(dataset.get('frequency') | string) | lower | trim %}
        {% set is_kind = {
            'observed': frequency == 'observed',
            'known_at': actuals.get('known_at'),
            'forecasters': dataset.get('forecasters'),
            'signals': dataset.get('signals'),
            'plain': frequency != 'observed' and not (actuals.get('known_at') or actuals.get('aggregate') or dataset.get('timezone')
                or actuals.get('missing', 'unknown') != 'unknown'),
        }[kind] %}
        {% do keys.append(loop.index) if is_kind %}
    {% endfor %}
    {{ return(keys | join(', ') or '0') }}
{% endmacro %}
