{% macro has_ltv_datasets() %}{{ return(forecast_eval.given_datasets('ltv') | length > 0) }}{% endmacro %}


{#- The days of revenue, the install day included, on which the baseline and campaign tiers rest. -#}
{% macro ltv_early_days() %}{{ return(8) }}{% endmacro %}


{#- Whether any dataset has a feature, without the cost of checking the settings. -#}
{% macro ltv_uses(feature) %}
    {% for given in forecast_eval.given_datasets('ltv').values() if given is mapping %}
        {% set input = given.get('export') or given.get('installs') %}
        {% set input = input if input is mapping else {} %}
        {% set predictions = forecast_eval.as_list(given.get('predictions')) | select('mapping') | list %}
        {% set schemes = given.schemes if given.get('schemes') is mapping else {} %}
        {% set has_rivals = predictions | length > 1 or predictions | selectattr('model') | list
            or (input.get('predicted') is mapping and input.predicted | length > 1) %}
        {% if {
            'install_rows': input.get('id'),
            'made_at': predictions | selectattr('made_at') | list,
            'export': given.get('export'),
            'predictions_for_export': given.get('export') and predictions,
            'cost_table': given.get('cost'),
            'costs': given.get('cost') or input.get('cost') is not none,
            'rivals': has_rivals,
            'comparisons': has_rivals or given.get('installs') or input.get('early_revenue') or input.get('early_horizon'),
            'periods': given.get('default_schemes') | string | lower != 'false'
                or modules.re.search('\\b(date|month)\\b', schemes.values() | list | string | lower),
        }[feature] %}
            {{ return(true) }}
        {% endif %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{#- The LTV marts that the settings call for, the most general first. -#}
{% macro ltv_tables() %}
    {% set tables = ['ltv_weighted_errors', 'ltv_scores_by_segment', 'ltv_cohorts', 'ltv_trusted_horizons', 'ltv_input_audit'] %}
    {% for feature, names in {
        'periods': ['ltv_scores_by_period'], 'comparisons': ['ltv_comparisons'], 'install_rows': ['ltv_calibration'],
        'costs': ['ltv_decision_scores', 'ltv_decisions'],
    }.items() if forecast_eval.ltv_uses(feature) %}
        {% do tables.extend(names) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{#- The columns that all datasets share, without the cost of checking their settings again. Each is named for what it
    holds, so that it means the same in tables built from other settings.
      days        the length of every horizon. Up to the cohorts, horizons are columns (actual_30, actual_60, ...), so
                  that joins and groupings see each row once
      inputs      dimension name: its column in staging and intermediate models, where a prefix keeps it clear of ours
      dimensions  the same, with campaign_tier
      flags       dimension column: the column of stg_ltv_schemes that says whether a scheme cuts by it -#}
{% macro ltv_layout() %}
    {% set names = ['project', 'partner', 'country', 'campaign', 'ad_network', 'traffic_type'] %}
    {% set days = [] %}
    {% for name, given in forecast_eval.given_datasets('ltv').items() if execute %}
        {% do days.extend(forecast_eval.ltv_horizons(name, given.get('horizons')) | map(attribute='days') | list) %}
        {% do names.extend(forecast_eval.ltv_named_dimensions(name, given.get('export') or given.installs) | list) %}
    {% endfor %}
    {% set inputs, flags = {}, {} %}
    {% for name in (names + ['campaign_tier']) | unique %}
        {% set is_plain = modules.re.fullmatch('[a-z0-9_]+', name) %}
        {% set column = 'dim_' ~ name if is_plain else forecast_eval.output_name('dim_' ~ name) %}
        {% do inputs.update({name: column}) if name != 'campaign_tier' %}
        {% do flags.update({column: 'by_dim_' ~ name if is_plain else forecast_eval.output_name('by_dim_' ~ name)}) %}
    {% endfor %}
    {{ return({
        'days': days | unique | sort, 'inputs': inputs, 'dimensions': dict(inputs, campaign_tier='dim_campaign_tier'), 'flags': flags,
    }) }}
{% endmacro %}


{#- The columns of `names` at every horizon: actual_30, predicted_30, actual_60 and so on. -#}
{% macro ltv_per_horizon(names, days) %}
    {% set columns = [] %}
    {% for n in days %}{% for name in names %}{% do columns.append(name ~ '_' ~ n) %}{% endfor %}{% endfor %}
    {{ return(columns) }}
{% endmacro %}


{#- The one of the columns `name`_30, `name`_60, ... that the row's horizon points to. -#}
{% macro ltv_at_horizon(name, days, horizon='horizon_days') -%}
    case {{ horizon }} {% for n in days or [0] %}when {{ n }} then {{ name }}_{{ n }} {% endfor %}end
{%- endmacro %}


{#- A select list of `columns` (name: type) for one branch of a union. Those in `kept` keep their name, those in
    `values` are name: SQL, and the rest are NULL. -#}
{% macro ltv_select(columns, kept, values={}) %}
    {% set items = [] %}
    {% for name, type in columns.items() %}
        {% do items.append(values[name] ~ ' as ' ~ name if name in values
            else name if name in kept else forecast_eval.literal(none, type) ~ ' as ' ~ name) %}
    {% endfor %}
    {{ return(items | join(',\n    ')) }}
{% endmacro %}


{#- `columns` (name: type) with further `names`, all of one type. -#}
{% macro ltv_with_columns(columns, names, type) %}
    {% set all = dict(columns) %}
    {% for name in names %}{% do all.update({name: type}) %}{% endfor %}
    {{ return(all) }}
{% endmacro %}


{#- The columns that the tables of scores share. -#}
{% macro ltv_score_columns() %}
    {{ return([
        'n_cohorts', 'n_rows', 'coverage', 'actual', 'predicted', 'weighted_error', 'wape', 'bias_ratio', 'baseline_error',
        'error_on_baseline_rows', 'money_missed',
    ] | join(',\n    ')) }}
{% endmacro %}


{#- A join condition: `left` and `right` agree on `keys`. -#}
{% macro ltv_same(keys, left, right) %}
    {% set terms = [] %}
    {% for key in keys %}{% do terms.append(left ~ '.' ~ key ~ ' = ' ~ right ~ '.' ~ key) %}{% endfor %}
    {{ return(terms | join('\n        and ')) }}
{% endmacro %}
