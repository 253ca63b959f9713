{#- Bad input in a dataset with `required: false` stops nothing. No table can be deleted from on every engine, so the
    model after each check asks it again and leaves such datasets out: int_forecast_datasets, int_forecast_series_folds,
    int_forecast_cutoffs, int_forecast_models and int_ltv_sums. Where every dataset is required, none of this adds any SQL. -#}

{#- The names of a side's datasets that are not required, as a SQL list; empty if there are none. -#}
{% macro optional_datasets(side) %}
    {% set names = [] %}
    {% for name, given in forecast_eval.given_datasets(side).items() if given is mapping and given.get('required') is not none %}
        {% do names.append(forecast_eval.text_literal(name)) if forecast_eval.as_word(given.required) == 'false' %}
    {% endfor %}
    {{ return(names | join(', ')) }}
{% endmacro %}


{% macro has_optional_datasets() %}
    {{ return(forecast_eval.optional_datasets('forecast') != '' or forecast_eval.optional_datasets('ltv') != '') }}
{% endmacro %}


{#- The rows of a query of problems that stop the run. -#}
{% macro of_required(side, query) %}
    {% set optional = forecast_eval.optional_datasets(side) %}
    {{ return('select * from (\n' ~ query ~ '\n) as of_all where dataset not in (' ~ optional ~ ')' if optional else query) }}
{% endmacro %}


{#- Name: the first problem of each dataset that the named `checks` leave out. -#}
{% macro skip_causes(side, checks) %}
    {% set optional, causes = forecast_eval.optional_datasets(side), {} %}
    {% for check in (checks if optional else []) %}
        {% set query = forecast_eval.problems_of(check) %}
        {% if query and forecast_eval.is_building() and not flags.EMPTY %}
            {% do run_query(forecast_eval.before_model()) if forecast_eval.before_model() %}
            {% for row in run_query('select * from (\n' ~ query ~ '\n) as problems where dataset in (' ~ optional ~ ') order by 1, 2') %}
                {% do causes.setdefault(row[0], row[1]) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {{ return(causes) }}
{% endmacro %}


{#- The query of a check; none if the settings do not call for it. -#}
{% macro problems_of(check) %}
    {% if check == 'actuals' %}
        {{ return(forecast_eval.actuals_problems(ref('forecast_eval', 'int_forecast_profile'))) }}
    {% elif check == 'events' and forecast_eval.uses('events') %}
        {{ return(forecast_eval.event_problems(ref('forecast_eval', 'int_forecast_events'))) }}
    {% elif check == 'backtest' and forecast_eval.has_dataset('backtest') %}
        {{ return(forecast_eval.backtest_problems()) }}
    {% elif check in ['other_predictions', 'backtested_predictions'] and forecast_eval.has_dataset(check) %}
        {% set backtested = check == 'backtested_predictions' %}
        {% set profile = ref('forecast_eval', 'int_forecast_' ~ ('backtested_' if backtested else '') ~ 'prediction_profile') %}
        {{ return(forecast_eval.prediction_problems(profile, backtested)) }}
    {% elif check == 'signals' and forecast_eval.uses('signals') %}
        {{ return(forecast_eval.signal_problems(ref('forecast_eval', 'int_forecast_signal_rows'))) }}
    {% elif check == 'fitting' and forecast_eval.uses('forecasters', 'signals') %}
        {{ return(forecast_eval.fitting_problems()) }}
    {% elif check == 'ltv' %}
        {{ return(forecast_eval.ltv_problems(ref('forecast_eval', 'int_ltv_rows'))) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{#- The checks that come after that of the actuals and before any fitting. -#}
{% macro checks_before_cutoffs() %}{{ return(['events', 'backtest', 'other_predictions', 'backtested_predictions', 'signals']) }}{% endmacro %}


{#- `relation`, which has a `dataset` column, without the datasets that `checks` leave out. -#}
{% macro without_skipped(relation, side, checks) %}
    {% set names = [] %}
    {% for name in forecast_eval.skip_causes(side, checks) %}{% do names.append(forecast_eval.text_literal(name)) %}{% endfor %}
    {{ return('(select * from ' ~ relation ~ ' as unchecked where dataset not in (' ~ names | join(', ') ~ '))' if names else relation) }}
{% endmacro %}


{#- int_forecast_datasets without those that are not required and have no row in the model `reached`. -#}
{% macro kept_datasets(reached='int_forecast_models') %}
    {% set datasets, optional = ref('forecast_eval', 'int_forecast_datasets'), forecast_eval.optional_datasets('forecast') %}
    {% if not optional %}{{ return(datasets) }}{% endif %}
    {{ return(('(select listed.* from {} as listed left join (select distinct dataset_key from {}) as reached'
        ~ ' on listed.dataset_key = reached.dataset_key where reached.dataset_key is not null or listed.dataset not in ({}))')
        .format(datasets, ref('forecast_eval', reached), optional)) }}
{% endmacro %}


{#- A query for the dataset_type and dataset of those that this run has left out. -#}
{% macro skipped_datasets() -%}
{{ forecast_eval.literal_rows({'dataset_type': 'text', 'dataset': 'text'}, []) }}
{%- for side, checked in [('forecast', 'int_forecast_models'), ('ltv', 'int_ltv_days')] if forecast_eval.optional_datasets(side) %}
union all
select distinct '{{ side }}', dataset
from {{ ref('forecast_eval', 'stg_' ~ side ~ '_settings') }}
where dataset in ({{ forecast_eval.optional_datasets(side) }}) and dataset not in (select dataset from {{ ref('forecast_eval', checked) }})
{%- endfor %}
{%- endmacro %}


{#- Those datasets as a list, each with its `cause`. On a good night no check is asked again. -#}
{% macro causes_of_skipped() %}
    {% if not forecast_eval.has_optional_datasets() %}{{ return([]) }}{% endif %}
    {% set query, rows = forecast_eval.skipped_datasets(), [] %}
    {% set sides = run_query(query).rows | map('first') | list if forecast_eval.is_building() else ['forecast', 'ltv'] %}
    {% for side, checks in [('forecast', ['actuals'] + forecast_eval.checks_before_cutoffs() + ['fitting']), ('ltv', ['ltv'])] if side in sides %}
        {% for name, cause in forecast_eval.skip_causes(side, checks).items() %}
            {% do rows.append({'dataset_type': side, 'dataset': name, 'cause': cause}) %}
        {% endfor %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}
