{#- The equal-weighted cosine test (Lazarus, Lewis, Stock and Watson, 2018) that differences have a mean of zero.
    `slots` has one row per `keys`, which are never NULL, and slot of time: `slot` orders them, `difference` is the slot's
    sum, and `span` is the number of slots that a long forecast covers, the same on all rows of a test.
    The query returns `keys`, `statistic` and `freedom` for each test that has at least 2 degrees of freedom. -#}
{% macro cosine_test(slots, keys) -%}
{%- set key_list = keys | join(', ') -%}
with numbered as (
    select
        {{ key_list }},
        difference,
        span,
        row_number() over (partition by {{ key_list }} order by slot) as slot_number,
        {{ forecast_eval.as_double('count(*) over (partition by ' ~ key_list ~ ')') }} as n_slots,
        avg(difference) over (partition by {{ key_list }}) as mean_difference
    from {{ slots }}
),

-- More than 100 cosines would add next to no power, and make the work grow faster than the slots.
sized as (
    select
        *,
        cast(floor(least(sqrt(n_slots) + 1, n_slots / span, n_slots - 1, 100)) as bigint) as freedom
    from numbered
),

cosines as (
    select
        {{ key_list }},
        freedom,
        max(n_slots) as n_slots,
        max(mean_difference) as mean_difference,
        sum((difference - mean_difference) * cos(acos(-1) * waves.i * (slot_number - 0.5) / n_slots)) as projection
    from sized
    {{ forecast_eval.join_integers('waves', 1, 'sized.freedom') }}
    where freedom >= 2
    group by {{ key_list }}, freedom, waves.i
)

select
    {{ key_list }},
    {{ forecast_eval.t_statistic('max(mean_difference)', 'sqrt(2 * avg(projection * projection)) / max(n_slots)') }} as statistic,
    freedom
from cosines
group by {{ key_list }}, freedom
{%- endmacro %}
