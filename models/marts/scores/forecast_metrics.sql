-- One row per metric of the score tables: the registry, for BI tools, expectations and the report.
{{ config(enabled=forecast_eval.has_forecasts()) }}
-- Built after {{ ref('forecast_eval', 'stg_forecast_settings') }}

{%- set rows = [] %}
{%- for name, metric in forecast_eval.score_registry().metrics.items() %}
    {%- do rows.append(dict(
        metric, metric=name, numerator=metric.of, denominator=metric.per, min_value=metric.min, max_value=metric.max,
        formula=forecast_eval.metric_formula(metric, metric.of, metric.per))) %}
{%- endfor %}
{{ forecast_eval.literal_rows(
    {'metric': 'text', 'description': 'text', 'formula': 'text', 'numerator': 'text', 'denominator': 'text',
        'min_value': 'double', 'max_value': 'double', 'perfect': 'double'},
    rows) }}
