{#- The marts of a side that have a `dataset` column, the most general first. -#}
{% macro dataset_tables(side) %}
    {% if not forecast_eval.given_datasets(side) %}
        {{ return([]) }}
    {% elif side == 'ltv' %}
        {{ return(forecast_eval.ltv_tables()) }}
    {% endif %}
    {% set tables = ['forecast_leaderboard'] + forecast_eval.score_tables() + ['forecast_errors'] %}
    {% do tables.extend(forecast_eval.forecast_grains() | list + ['forecast_actuals']) %}
    {% do tables.append('forecast_stability') if forecast_eval.has_dataset('models') %}
    {% do tables.append('forecast_signals') if forecast_eval.uses('signals') %}
    {% do tables.append('forecast_failures') if forecast_eval.uses('forecasters', 'signals') %}
    {{ return(tables | unique | list) }}
{% endmacro %}


{#- Puts a model after every mart, so that the tests on it run last. -#}
{% macro after_every_mart() -%}
{%- for table in forecast_eval.dataset_tables('forecast') + forecast_eval.dataset_tables('ltv') %}
-- Built after {{ ref('forecast_eval', table) }}
{%- endfor %}
{%- endmacro %}


{#- A test's query: the rows of `table` of one severity that did not pass. dbt prints only how many a test returns, so
    the first few are logged too, each with its `title` and those of `details` that it has. -#}
{% macro failed_checks(table, severity, title, details) -%}
    {%- set failed = 'from ' ~ ref('forecast_eval', table) ~ " where not passed and severity = '" ~ severity ~ "'" -%}
    {%- if execute and flags.WHICH in ('build', 'test', 'retry') -%}
        {%- set columns = ['dataset', title] + details + ['observed_value', 'reason'] -%}
        {%- for row in run_query('select ' ~ columns | join(', ') ~ ' ' ~ failed ~ ' order by ' ~ columns | join(', ') ~ ' limit 11') -%}
            {%- set facts = [] -%}
            {%- for name in details -%}
                {%- set value = row[columns.index(name)] -%}
                {%- do facts.append(name ~ ' ' ~ value) if value is not none -%}
            {%- endfor -%}
            {%- do facts.append('observed ' ~ forecast_eval.number_text(row[-2], 6)) if row[-2] is not none -%}
            {%- set check = row[1] ~ (' [' ~ facts | join(', ') ~ ']' if facts else '') -%}
            {%- if loop.index <= 10 -%}
                {%- do log('forecast_eval ({}): {}: {}. {}'.format(severity, row[0], check, row[-1]), info=true) -%}
            {%- else -%}
                {%- do log('forecast_eval: {} has more rows that did not pass.'.format(table), info=true) -%}
            {%- endif -%}
        {%- endfor -%}
    {%- endif -%}
select * {{ failed }}
{%- endmacro %}


{% macro failed_gates(severity) -%}
    {%- set details = ['model', 'revenue_type', 'scheme', 'horizon', 'slice_value'] -%}
    {{ forecast_eval.failed_checks('forecast_gates', severity, 'description', details) }}
{%- endmacro %}


{% macro failed_expectations(severity) -%}
    {{ forecast_eval.failed_checks('forecast_expectations', severity, 'expectation', ['suite', 'table_name', 'column_name']) }}
{%- endmacro %}
