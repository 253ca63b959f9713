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


{% macro uses_quantiles() %}
    {% for forecaster in forecast_eval.given_forecasters() if forecaster.get('quantiles') or forecaster.get('level') %}{{ return(true) }}{% endfor %}
    {{ return(forecast_eval.uses('quantiles', 'intervals', 'quantile_level')) }}
{% endmacro %}


{% macro drops_outliers() %}
    {{ return(forecast_eval.given_forecasts() | map(attribute='backtest') | select('mapping') | selectattr('outlier_zscore') | list | length > 0) }}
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
        {% do names.append(forecast_eval.as_word(dataset.get('metric') or 'wape')) %}
    {% endfor %}
    {{ return(forecast_eval.registry(forecast_eval.registry().metrics | select('in', names) | list)) }}
{% endmacro %}


{#- The baselines that any dataset runs. -#}
{% macro baselines_in_use() %}
    {% set available = forecast_eval.baseline_registry() | list %}
    {% set words = [] %}
    {% for dataset in forecast_eval.given_forecasts() %}
        {% do words.extend(available if dataset.get('baselines') is none
            else modules.re.findall('\\w+', forecast_eval.as_word(dataset.baselines | string))) %}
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


{#- Those of them that are no key in some dataset, and so may change over time. -#}
{% macro attribute_names() %}
    {% set names = [] %}
    {% for name, given in forecast_eval.given_datasets('forecast').items() if given is mapping and (given.get('segments') or given.get('rollups')) %}
        {% do names.extend(forecast_eval.series_settings('forecast_datasets.' ~ name, given).attributes) %}
    {% endfor %}
    {{ return(names | unique | list) }}
{% endmacro %}


{#- The size limits, with their defaults. -#}
{% macro size_limit(name) %}
    {% set default = {'forecast_max_periods': 1500000, 'forecast_max_rows': 500000000}[name] %}
    {{ return(forecast_eval.checked_value(name, var(name, default), {'kind': 'whole', 'min': 1})) }}
{% endmacro %}


{#- The names of the datasets of a kind. `plain` ones have nothing to merge, restate, number or fill, and those with
    `models` have one beside the baselines. -#}
{% macro datasets_of(kind) %}
    {% set names = [] %}
    {% for name, given in forecast_eval.given_datasets('forecast').items() if given is mapping %}
        {% set actuals = given.actuals if given.get('actuals') is mapping else {} %}
        {% set predicts, backtest = given.get('predictions'), given.get('backtest') %}
        {% set is_observed = kind in ('observed', 'plain', 'own_dates') and forecast_eval.as_word(given.get('frequency')) == 'observed' %}
        {% set fills = kind in ('zeros', 'plain', 'sums_of_known') and forecast_eval.as_word(actuals.get('missing')) == 'zero' %}
        {% set has_backtest = backtest is not false and (backtest is not none or not predicts) %}
        {% set has_models = predicts or given.get('forecasters') or given.get('signals') %}
        {% do names.append(name) if {
            'observed': is_observed,
            'own_dates': is_observed or kind == 'own_dates' and backtest is mapping and forecast_eval.as_word(backtest.get('align')) == 'series',
            'zeros': fills,
            'plain': not (is_observed or fills or actuals.get('known_at') or actuals.get('aggregate') or given.get('timezone')),
            'known_at': actuals.get('known_at'),
            'aggregate': actuals.get('aggregate'),
            'sums_of_known': kind == 'sums_of_known' and forecast_eval.as_word(actuals.get('aggregate')) == 'sum' and not fills,
            'backtest': has_backtest,
            'backtested_predictions': predicts and has_backtest,
            'other_predictions': predicts and not has_backtest,
            'models': has_models or (given.champion.get('scored') if given.get('champion') is mapping else given.get('champion')),
            'forecasters': given.get('forecasters'),
            'signals': given.get('signals'),
            'rollups': given.get('rollups'),
            'nowcasts': kind == 'nowcasts' and forecast_eval.nowcasts(given),
        }[kind] %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{#- Whether a dataset has signal regressions, and no setting that takes its signals as known several periods ahead. -#}
{% macro nowcasts(given) %}
    {% set backtest = given.backtest if given.get('backtest') is mapping else {} %}
    {% set forecasters = given.forecasters.values() | select('mapping') if given.get('forecasters') is mapping else [] %}
    {{ return(given.get('signals') is mapping and given.signals.get('fits') != []
        and not (backtest.get('test_size') or backtest.get('gap') or forecasters | selectattr('covariates') | list)) }}
{% endmacro %}


{% macro has_dataset(kind) %}{{ return(forecast_eval.datasets_of(kind) | length > 0) }}{% endmacro %}


{#- Their keys, as a SQL list that is never empty. A filter on literal keys lets the warehouse skip the other datasets'
    tables altogether. -#}
{% macro dataset_keys(kind) %}
    {% set keys = [] %}
    {% for name in forecast_eval.datasets_of(kind) %}{% do keys.append(forecast_eval.setting_key(name)) %}{% endfor %}
    {{ return(keys | join(', ') or '0') }}
{% endmacro %}


{#- A setting that is one word, as it will be once checked. -#}
{% macro as_word(given) %}{{ return((render(given) if given is string and '{{' in given else given) | string | lower | trim) }}{% endmacro %}
