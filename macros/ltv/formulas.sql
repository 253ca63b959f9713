{#- |(predicted + smoothing) / (actual + smoothing) - 1|, in a form that refunds cannot break. -#}
{% macro ltv_cohort_error(actual, predicted) %}
    {{ return(forecast_eval.ratio('abs(' ~ predicted ~ ' - ' ~ actual ~ ')', 'abs(' ~ actual ~ ') + smoothing')) }}
{% endmacro %}


{#- A sum of money. Purchases and their refunds cancel in doubles only to within rounding, and a ratio over what is left
    would be enormous instead of undefined. -#}
{% macro ltv_net_amount(sum) %}{{ return('case when abs(' ~ sum ~ ') < 1e-9 then 0 else ' ~ sum ~ ' end') }}{% endmacro %}
