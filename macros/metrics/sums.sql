{#- From rows to sums, and from sums to coarser sums. Rows must have both an actual and a prediction. -#}

{#- A registry template filled with a row's columns. `columns` overrides those not named like their placeholder. -#}
{% macro on_row(template, columns={}) %}
    {% set names = {} %}
    {% for name in ['actual', 'predicted', 'last_known', 'scale_abs', 'scale_squared', 'weight', 'is_count', 'allowed_error', 'dataset_key'] %}
        {% do names.update({name: columns.get(name, name)}) %}
    {% endfor %}
    {{ return(template.format(error='(' ~ names.predicted ~ ' - ' ~ names.actual ~ ')', **names)) }}
{% endmacro %}


{#- What one row adds to a sum. -#}
{% macro row_term(sum, columns={}) %}
    {{ return(forecast_eval.on_row(sum.row if 'row' in sum else 'case when ' ~ sum.count_of ~ ' then 1 else 0 end', columns)) }}
{% endmacro %}


{#- The aggregate that gives one sum. -#}
{% macro aggregate_sum(sum, columns={}) %}
    {% if 'spread_of' in sum %}
        {{ return(forecast_eval.spread_aggregates(forecast_eval.on_row('{' ~ sum.spread_of ~ '}', columns)).squares) }}
    {% elif 'count_of' in sum %}
        {{ return('count(case when ' ~ forecast_eval.on_row(sum.count_of, columns) ~ ' then 1 end)') }}
    {% endif %}
    {{ return('coalesce(sum(' ~ forecast_eval.row_term(sum, columns) ~ '), 0)') }}
{% endmacro %}


{#- A variance of values near 1e12 that differ by 1 loses its digits. Where a group lies within one block far from zero,
    its values are measured from that block's centre, which is exact. The block size is a prime, so that round numbers
    do not straddle two. `above_min`, the sum of distances from the least value, lets groups merge as exactly. -#}
{% macro spread_aggregates(value) %}
    {% set centre = '262147 * ' ~ forecast_eval.whole_part('{} / 262147 + 0.5') %}
    {% set least_centre = centre.format('min(' ~ value ~ ')') %}
    {% set offset = 'case when abs({0}) > 1.3e5 then {0} - {1} end'.format(value, centre.format(value)) %}
    {% set is_far = '{0} <> 0 and {0} = {1}'.format(least_centre, centre.format('max(' ~ value ~ ')')) %}
    {% set choice = 'case when min({0}) = max({0}) then 0 when {1} then '.format(value, is_far) %}
    {{ return({
        'squares': 'count({0}) * {1}var_pop({2}) else var_pop({0}) end'.format(value, choice, offset),
        'above_min': '{1}sum({2}) - count({0}) * (min({0}) - {3}) else sum({0}) - count({0}) * min({0}) end'.format(
            value, choice, offset, least_centre),
    }) }}
{% endmacro %}


{#- Name: aggregate for each of `sums`, and for what merge_sums() needs to combine spreads. -#}
{% macro sum_aggregates(sums, columns={}, prefix='') %}
    {% set aggregates = {} %}
    {% for name, sum in sums.items() %}
        {% do aggregates.update({prefix ~ name: forecast_eval.aggregate_sum(sum, columns)}) %}
        {% if 'spread_of' in sum %}
            {% set value = forecast_eval.on_row('{' ~ sum.spread_of ~ '}', columns) %}
            {% do aggregates.update({
                prefix ~ 'min_' ~ sum.spread_of: 'min(' ~ value ~ ')',
                prefix ~ sum.spread_of ~ '_above_min': forecast_eval.spread_aggregates(value).above_min,
            }) %}
        {% endif %}
    {% endfor %}
    {{ return(aggregates) }}
{% endmacro %}


{#- The same as a select list. -#}
{% macro aggregate_sums(sums, columns={}, prefix='') %}
    {{ return(forecast_eval.select_list(forecast_eval.sum_aggregates(sums, columns, prefix))) }}
{% endmacro %}


{#- A query that merges the aggregate_sums() in `relation` into one row per `keys`, once for each of `prefixes`.
    `totals` are further columns to add up. -#}
{% macro merge_sums(relation, keys, sums, prefixes=[''], totals=[]) -%}
    {%- set key_list = keys | join(', ') -%}
    {%- set shifts = [] -%}
    select
        {{ key_list }}
        {%- for total in totals %},
        cast(sum({{ total }}) as bigint) as {{ total }}
        {%- endfor %}
        {%- for p in prefixes %}{% for name, sum in sums.items() %},
        {% if 'spread_of' in sum -%}
            {%- set shift = p ~ sum.spread_of ~ '_shift' -%}
            {%- do shifts.append('{0}min_{1} - min({0}min_{1}) over (partition by {2}) + {0}{1}_above_min / {0}n as {3}'.format(
                p, sum.spread_of, key_list, shift)) -%}
            sum({{ p }}{{ name }}) + greatest(sum({{ p }}n * {{ shift }} * {{ shift }}) - power(sum({{ p }}n * {{ shift }}), 2)
                / sum({{ p }}n), 0)
        {%- elif 'count_of' in sum -%}
            cast(sum({{ p }}{{ name }}) as bigint)
        {%- else -%}
            sum({{ p }}{{ name }})
        {%- endif %} as {{ p }}{{ name }}
        {%- endfor %}{% endfor %}
    {%- if shifts %}
    from (
        select
            *,
            {{ shifts | join(',\n            ') }}
        from {{ relation }}
    ) as shifted
    {%- else %}
    from {{ relation }}
    {%- endif %}
    group by {{ key_list }}
{%- endmacro %}
