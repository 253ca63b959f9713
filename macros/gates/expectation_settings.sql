{#- python_models/_expectations.yml repeats this, as a schema file cannot call a macro. -#}
{% macro has_expectations() %}{{ return(forecast_eval.any_dataset_sets('expectations') and forecast_eval.runs_python()) }}{% endmacro %}


{#- Every suite to run, checked. `tables` are those it may run on: the library takes the first that has its columns.
    A `default` suite comes with its `expectations`; the others are files. -#}
{% macro expectation_suites() %}
    {% set suites = [] %}
    {% for dataset in forecast_eval.datasets_with('expectations') %}
        {% do forecast_eval.refuse_without_python(dataset.place ~ '.expectations') %}
        {% set tables = forecast_eval.dataset_tables(dataset.side) %}
        {% for given in forecast_eval.as_list(dataset.expectations) %}
            {% set place = dataset.place ~ '.expectations[' ~ loop.index ~ ']' %}
            {% set suite = forecast_eval.checked(place, given if given is mapping else {'suite': given}, {
                'suite': {'kind': 'text', 'required': true},
                'table': {'one_of': tables},
                'where': {'kind': 'text'},
                'data_docs': {'kind': 'text'},
            }) %}
            {% if suite.suite != 'default' and not suite.suite.lower().endswith('.json') %}
                {% set problem = 'expected `default` or the path of a suite file ending in .json, got `{}`.' %}
                {% do forecast_eval.refuse_setting(place, problem.format(suite.suite)) %}
            {% elif suite.suite == 'default' and (suite.table or suite.where) %}
                {% do forecast_eval.refuse_setting(place, 'the default suite has its own tables, so it takes no `table` or `where`.') %}
            {% elif suite.where and not suite.table %}
                {% do forecast_eval.refuse_setting(place ~ '.where', 'needs `table`, whose columns it reads.') %}
            {% endif %}
            {% set folder = {'true': 'target/data_docs', 'false': none}.get(suite.data_docs | lower, suite.data_docs) %}
            {% do suite.update({'place': place, 'dataset': dataset.name, 'dataset_type': dataset.side, 'data_docs': folder}) %}

            {% set by_table = forecast_eval.default_suite(dataset) if suite.suite == 'default' else {suite.table: none} %}
            {% for table, expectations in by_table.items() %}
                {% do suites.append(dict(suite, tables=[table] if table else tables, expectations=expectations)) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(suites) }}
{% endmacro %}


{#- Table: its expectations, as a suite file would hold them. -#}
{% macro default_suite(dataset) %}
    {% set share, error = {'min': 0, 'max': 1}, {'min': 0, 'max': none} %}
    {% if dataset.side == 'ltv' %}
        {% set metrics = forecast_eval.registry(['wape', 'bias_ratio']).metrics %}
        {% set ranges = dict(metrics, weighted_error=error, baseline_error=error, coverage=share) %}
        {% set keys = ['model', 'revenue_type', 'scheme', 'horizon'] %}
        {{ return({'ltv_weighted_errors': forecast_eval.default_expectations(keys, ranges, 'weighted_error')}) }}
    {% endif %}
    {% set metrics, grains = forecast_eval.dataset_metrics(dataset), forecast_eval.forecast_grains() %}
    {% set by_table = {'forecast_leaderboard': dict(metrics, coverage=share, p_value=share), 'forecast_scores_by_series': metrics} %}
    {% set suite = {} %}
    {% for table, ranges in by_table.items() %}
        {% do suite.update({table: forecast_eval.default_expectations(grains[table], ranges, dataset.metric.name)}) %}
    {% endfor %}
    {{ return(suite) }}
{% endmacro %}


{#- Rows are unique by `keys`, `main_metric` is defined on some row, and each column of `ranges` stays within its own.
    A metric may rightly be undefined on every row, and its range is then left out. -#}
{% macro default_expectations(keys, ranges, main_metric) %}
    {% set expectations = [
        {'type': 'expect_compound_columns_to_be_unique', 'kwargs': {'column_list': ['dataset'] + keys}},
        {'type': 'expect_column_unique_value_count_to_be_between', 'kwargs': {'column': main_metric, 'min_value': 1}},
    ] %}
    {% for column, bounds in ranges.items() if bounds.min is not none or bounds.max is not none %}
        {% set allowed = forecast_eval.with_rounding_margin(bounds) %}
        {% do expectations.append({
            'type': 'expect_column_values_to_be_between',
            'kwargs': {'column': column, 'min_value': allowed.min, 'max_value': allowed.max},
            'meta': {'only_if_defined': true},
        }) %}
    {% endfor %}
    {{ return(expectations) }}
{% endmacro %}
