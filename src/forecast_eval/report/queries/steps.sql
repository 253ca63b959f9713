{#- Steps that queries of both sides share. -#}

{#- The first rows of `rows` in each `per`, with their `place` in that order and the `n_total` there were. -#}
{% macro first_rows(rows, order, limit=limits.table_rows, per='dataset') -%}
select * from (
    select
        {{ rows }}.*,
        row_number() over (partition by {{ per }} order by {{ order }}) as place,
        count(*) over (partition by {{ per }}) as n_total
    from {{ rows }}
) as numbered
where place <= {{ limit }}
order by {{ per }}, place
{%- endmacro %}


{#- How many of a dataset's gates or expectations fail the build, and how many only warn. -#}
{% macro failure_counts() -%}
count(case when not passed and severity = 'error' then 1 end) over (partition by dataset) as n_failed,
count(case when not passed and severity = 'warn' then 1 end) over (partition by dataset) as n_warnings
{%- endmacro %}
