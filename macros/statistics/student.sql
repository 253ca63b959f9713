{#- A mean over its standard error. It stops at a million, beyond which the standard error is only rounding. -#}
{% macro t_statistic(mean, standard_error) %}
    {{ return('coalesce({0} / nullif(greatest({1}, abs({0}) * 1e-6), 0), 0)'.format(mean, standard_error)) }}
{% endmacro %}


{#- A query giving `keys`, `statistic` and the two-sided `p_value` of Student's t for each row of `tests`, which has
    `keys`, `statistic` and `freedom`.
    With a = atan(|t| / sqrt(freedom)), p is the integral of cos^(freedom - 1) from a to pi / 2 over the same from 0.
    Simpson's rule takes 200 steps over each, as far as the integrand is of any size. -#}
{% macro student_p_values(tests, keys) -%}
{%- set key_list = keys | join(', ') -%}
{%- set freedom = forecast_eval.as_double('freedom') -%}
{#- The floors keep Postgres from an underflow. -#}
{%- set height = 'exp(greatest((freedom - 1) * ln(greatest(cos({}), 1e-300)), -600))' -%}
with angles as (
    select {{ key_list }}, statistic, freedom, atan(abs(statistic) / sqrt({{ freedom }})) as angle
    from {{ tests }}
),

steps as (
    select
        angles.*,
        points.i as point,
        case when points.i in (0, 200) then 1 else 2 + 2 * mod(points.i, 2) end as simpson_weight,
        least(acos(0) - angle, 9 / sqrt({{ freedom }})) / 200 as tail_step,
        least(acos(0), 9 / sqrt({{ freedom }})) / 200 as whole_step
    from angles
    {{ forecast_eval.join_integers('points', 0, 200) }}
)

select
    {{ key_list }},
    max(statistic) as statistic,
    least(
        sum(simpson_weight * tail_step * {{ height.format('angle + point * tail_step') }})
        / sum(simpson_weight * whole_step * {{ height.format('point * whole_step') }}),
        1
    ) as p_value
from steps
group by {{ key_list }}
{%- endmacro %}


{#- The verdict at 5%. `outcome` is above 0 where the model is ahead, and `is_in_window` where one window was tested. -#}
{% macro verdict(p_value, outcome, is_in_window='false') -%}
    case
        when {{ p_value }} is null then 'too_little_data'
        when {{ p_value }} >= 0.05 or {{ outcome }} = 0 then 'no_clear_difference'
        else case when {{ outcome }} > 0 then 'better' else 'worse' end || case when {{ is_in_window }} then '_in_window' else '' end
    end
{%- endmacro %}
