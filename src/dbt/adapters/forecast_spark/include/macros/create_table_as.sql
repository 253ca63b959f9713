{#- dbt-spark writes a Python model as Delta, which open-source Spark lacks. Here it takes the format that SQL models do. -#}
{% macro forecast_spark__create_table_as(temporary, relation, compiled_code, language='sql') -%}
{%- if language == 'python' -%}
{{ compiled_code }}

result = model(dbtObj(spark.table), spark)
if not hasattr(type(result), "write"):
    result = spark.createDataFrame(result)
result.write.saveAsTable({{ tojson(relation | string) }}, format={{ tojson(config.get('file_format')) if config.get('file_format') else 'None' }}, mode="overwrite", overwriteSchema="true")
{%- else -%}
{{ spark__create_table_as(temporary, relation, compiled_code, language) }}
{%- endif -%}
{%- endmacro %}
