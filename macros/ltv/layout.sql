{% macro has_ltv_datasets() %}{{ return(forecast_eval.given_datasets('ltv') | length > 0) }}{% endmacro %}


{#- The days of revenue, the install day included, on which the baseline and campaign tiers rest. -#}
{% macro ltv_early_days() %}{{ return(8) }}{% endmacro %}


{#- The columns that all datasets share, without the cost of checking their settings again.
      slots       horizon indexes. Up to the cohorts, horizons are columns (actual_1, actual_2, ...), so that joins and
                  groupings see each row once
      inputs      dimension name: its column in staging and intermediate models, where a prefix keeps it clear of ours
      dimensions  the same, with campaign_tier
      flags       dimension column: the column of stg_ltv_schemes that says whether a scheme cuts by it
      amounts     the columns of money on a row of an export -#}
{% macro ltv_layout() %}
    {% set names = ['project', 'partner', 'country', 'campaign', 'ad_network', 'traffic_type'] %}
    {% set counts = [1] %}
    {% for name, given in forecast_eval.given_datasets('ltv').items() if execute %}
        {% do counts.append(forecast_eval.ltv_horizons(name, given.get('horizons')) | length) %}
        {% do names.extend(forecast_eval.ltv_named_dimensions(name, given.get('export') or given.installs)) %}
    {% endfor %}
    {% set inputs = {} %}
    {% for name in names | unique %}
        {% do inputs.update({name: 'dim_' ~ name if name.isascii() else forecast_eval.output_name('dim_' ~ name)}) %}
    {% endfor %}
    {% set slots, dimensions = range(1, counts | max + 1) | list, dict(inputs, campaign_tier='dim_campaign_tier') %}
    {% set flags, amounts = {}, ['early_revenue'] %}
    {% for column in dimensions.values() %}{% do flags.update({column: 'by_dimension_' ~ loop.index}) %}{% endfor %}
    {% for slot in slots %}{% do amounts.extend(['actual_' ~ slot, 'predicted_' ~ slot]) %}{% endfor %}
    {{ return({'slots': slots, 'inputs': inputs, 'dimensions': dimensions, 'flags': flags, 'amounts': amounts}) }}
{% endmacro %}


{#- The one of the columns `name`_1, `name`_2, ... that the row's horizon_index points to. -#}
{% macro ltv_at_horizon(name, slots, index='horizon_index') -%}
    case {{ index }} {% for slot in slots %}when {{ slot }} then {{ name }}_{{ slot }} {% endfor %}end
{%- endmacro %}


{#- The columns of the two tables of scores. -#}
{% macro ltv_score_columns() %}
    {{ return([
        'n_cohorts', 'n_rows', 'coverage', 'actual', 'predicted', 'weighted_error', 'wape', 'bias_ratio', 'baseline_error',
        'error_on_baseline_rows',
    ] | join(',\n    ')) }}
{% endmacro %}
