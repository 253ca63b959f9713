-- One row per dataset and suite to run, with a query for each table it may run on.
-- A Python model's ref() calls are fixed, while the tables that exist depend on the settings, so their names travel as text.
{{ config(enabled=forecast_eval.any_dataset_sets('expectations')) }}
{{ forecast_eval.after_every_mart() }}

{%- set rows = [] %}
{%- for suite in forecast_eval.expectation_suites() %}
    {%- set condition = 'dataset = ' ~ forecast_eval.text_literal(suite.dataset)
        ~ (' and (' ~ suite.where ~ '\n)' if suite.where else '') %}
    {%- set queries = [] %}
    {%- for table in suite.tables %}
        {%- do queries.append([table, 'select * from ' ~ ref('forecast_eval', table) ~ ' where ' ~ condition]) %}
    {%- endfor %}
    {%- do rows.append(dict(
        suite, suite_key=loop.index, queries=tojson(queries), quoting=forecast_eval.output_name('{}'),
        expectations=tojson(suite.expectations), project_dir=invocation_args_dict.get('project_dir', '.'))) %}
{%- endfor %}

select suites.*
from ({{ forecast_eval.literal_rows(
    {'suite_key': 'integer', 'dataset': 'text', 'dataset_type': 'text', 'place': 'text', 'suite': 'text', 'data_docs': 'text',
        'project_dir': 'text', 'queries': 'text', 'quoting': 'text', 'expectations': 'text'},
    rows) }}) as suites
{%- if forecast_eval.has_optional_datasets() %}
left join ({{ forecast_eval.skipped_datasets() }}) as skipped
    on suites.dataset_type = skipped.dataset_type and suites.dataset = skipped.dataset
where skipped.dataset is null
{%- endif %}
