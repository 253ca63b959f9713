{#- The metric registry. Score tables, range tests, expectations, docs and the report all follow from it.

    A metric is `shape` applied to one sum divided by another, and is NULL where the second is zero. Sums add up across
    groups, so rows are read once and every score table is made from the same sums. -#}

{#- Sum name: its value on one row. {error} is predicted - actual; a row whose value is NULL is left out of that sum.
    `count_of` counts the rows on which a condition holds. `spread_of` sums squared deviations from the group's mean. -#}
{% macro sum_registry() %}
    {{ return({
        'n': {'count_of': '{error} is not null', 'description': 'Rows scored.'},
        'sum_actual': {'row': '{actual}', 'description': 'Sum of actuals.'},
        'sum_abs_actual': {'row': 'abs({actual})', 'description': 'Sum of absolute actuals.'},
        'sum_error': {'row': '{error}', 'description': 'Sum of errors.'},
        'sum_abs_error': {'row': 'abs({error})', 'description': 'Sum of absolute errors.'},
        'sum_squared_error': {'row': '{error} * {error}', 'description': 'Sum of squared errors.'},
        'n_nonzero_actual': {'count_of': '{actual} <> 0', 'description': 'Rows whose actual is not zero.'},
        'sum_relative_error': {
            'row': 'abs({error} / nullif({actual}, 0))',
            'description': 'Sum of absolute error over absolute actual, where the actual is not zero.'},
        'sum_symmetric_error': {
            'row': '2 * abs({error}) / case when {error} = 0 then 1 else abs({actual}) + abs({predicted}) end',
            'description': 'Sum of the terms of smape.'},
        'sum_squared_actual_deviation': {'spread_of': 'actual', 'description': 'Sum of squared distances of actuals from their mean.'},
        'sum_squared_error_deviation': {'spread_of': 'error', 'description': 'Sum of squared distances of errors from their mean.'},
        'sum_squared_error_with_history': {
            'row': 'case when {last_known} is not null then {error} * {error} end',
            'description': 'Sum of squared errors on rows with an actual known at the cutoff.'},
        'sum_squared_change': {
            'row': '({actual} - {last_known}) * ({actual} - {last_known})',
            'description': 'Sum of squared changes from the last actual known at the cutoff.'},
        'n_scaled': {'count_of': '{scale_abs} > 0', 'description': 'Rows whose history gives a scale above zero.'},
        'sum_scaled_error': {'row': 'abs({error}) / nullif({scale_abs}, 0)', 'description': 'Sum of the terms of mase.'},
        'sum_scaled_squared_error': {
            'row': '{error} * {error} / nullif({scale_squared}, 0)', 'description': 'Sum of the terms of rmsse.'},
        'sum_weight': {'row': '{weight}', 'description': 'Sum of weights.'},
        'sum_weighted_abs_actual': {'row': '{weight} * abs({actual})', 'description': 'Weighted sum of absolute actuals.'},
        'sum_weighted_error': {'row': '{weight} * {error}', 'description': 'Weighted sum of errors.'},
        'sum_weighted_abs_error': {'row': '{weight} * abs({error})', 'description': 'Weighted sum of absolute errors.'},
        'sum_weighted_squared_error': {'row': '{weight} * {error} * {error}', 'description': 'Weighted sum of squared errors.'},
        'sum_count_actual': {'row': 'case when {is_count} then abs({actual}) end', 'description': 'Sum of actuals that are counts.'},
        'sum_poisson_error': {
            'row': 'case when {is_count} then ' ~ forecast_eval.poisson_deviation('{predicted}') ~ ' end',
            'description': 'Sum of the absolute errors expected from Poisson noise.'},
        'n_with_tolerance': {'count_of': '{allowed_error} is not null', 'description': 'Rows that have a tolerance.'},
        'n_within_tolerance': {
            'count_of': 'abs({error}) <= {allowed_error} * (1 + 1e-9)', 'description': 'Rows whose error is within the tolerance.'},
    }) }}
{% endmacro %}


{#- of, per   the two sums
    shape     `ratio` (the default), `root`, `one_plus` or `one_minus`
    perfect   the best value; none for a metric that describes the data, which cannot rank models
    is_loss   the metric moves away from perfect as `of` grows row by row, so a difference in it can be tested
    needs     what it reads beside actual and predicted: `history`, or the setting that turns it on -#}
{% macro built_in_metrics() %}
    {{ return({
        'mae': {'of': 'sum_abs_error', 'per': 'n', 'description': 'Mean absolute error, in the units of the data.'},
        'rmse': {'of': 'sum_squared_error', 'per': 'n', 'shape': 'root', 'description': 'Root of the mean squared error.'},
        'mean_error': {
            'of': 'sum_error', 'per': 'n', 'min': none, 'is_loss': false,
            'description': 'Mean of predicted minus actual. Above 0 is over-forecasting.'},
        'wape': {'of': 'sum_abs_error', 'per': 'sum_abs_actual', 'description': 'Sum of absolute errors over the sum of absolute actuals.'},
        'mape_stable': {
            'of': 'sum_relative_error', 'per': 'n_nonzero_actual',
            'description': 'Mean of absolute error over absolute actual, on rows whose actual is not zero.'},
        'smape': {
            'of': 'sum_symmetric_error', 'per': 'n', 'max': 2,
            'description': 'Mean of twice the absolute error over absolute actual plus absolute predicted; 0/0 counts as 0.'},
        'bias_ratio': {
            'of': 'sum_error', 'per': 'sum_abs_actual', 'shape': 'one_plus', 'min': none, 'perfect': 1, 'is_loss': false,
            'description': '1 plus the sum of errors over the sum of absolute actuals. Above 1 is over-forecasting.'},
        'error_std': {
            'of': 'sum_squared_error_deviation', 'per': 'n', 'shape': 'root', 'is_loss': false,
            'description': 'Population standard deviation of the errors. A useful model keeps it below actual_std.'},
        'actual_std': {
            'of': 'sum_squared_actual_deviation', 'per': 'n', 'shape': 'root', 'perfect': none, 'is_loss': false,
            'description': 'Population standard deviation of the actuals.'},
        'r2_naive': {
            'of': 'sum_squared_error_with_history', 'per': 'sum_squared_change', 'shape': 'one_minus',
            'min': none, 'max': 1, 'perfect': 1, 'needs': 'history',
            'description': '1 minus squared error over that of the last actual known at the cutoff: 0 for naive, 1 for perfect.'},
        'r2': {
            'of': 'sum_squared_error', 'per': 'sum_squared_actual_deviation', 'shape': 'one_minus', 'min': none, 'max': 1, 'perfect': 1,
            'description': '1 minus squared error over that of the mean actual.'},
        'mase': {
            'of': 'sum_scaled_error', 'per': 'n_scaled', 'needs': 'history',
            'description': 'Mean of absolute error over the mean absolute change across one season, up to the cutoff.'},
        'rmsse': {
            'of': 'sum_scaled_squared_error', 'per': 'n_scaled', 'shape': 'root', 'needs': 'history',
            'description': 'Root of the mean of squared error over the mean squared change across one season, up to the cutoff.'},
        'weighted_mae': {
            'of': 'sum_weighted_abs_error', 'per': 'sum_weight', 'needs': 'weight', 'description': 'mae with each row weighted.'},
        'weighted_rmse': {
            'of': 'sum_weighted_squared_error', 'per': 'sum_weight', 'shape': 'root', 'needs': 'weight',
            'description': 'rmse with each row weighted.'},
        'weighted_wape': {
            'of': 'sum_weighted_abs_error', 'per': 'sum_weighted_abs_actual', 'needs': 'weight',
            'description': 'wape with each row weighted.'},
        'weighted_bias_ratio': {
            'of': 'sum_weighted_error', 'per': 'sum_weighted_abs_actual', 'shape': 'one_plus',
            'min': none, 'perfect': 1, 'is_loss': false, 'needs': 'weight', 'description': 'bias_ratio with each row weighted.'},
        'poisson_wape': {
            'of': 'sum_poisson_error', 'per': 'sum_count_actual', 'perfect': none, 'is_loss': false, 'needs': 'counts',
            'description': 'The wape that chance alone would cause if each prediction were the true Poisson rate.'},
        'within_tolerance': {
            'of': 'n_within_tolerance', 'per': 'n_with_tolerance', 'max': 1, 'perfect': 1, 'needs': 'tolerance',
            'description': 'Share of rows whose absolute error is within the tolerance.'},
    }) }}
{% endmacro %}


{#- A project adds metrics by defining default__forecast_custom_metrics; see docs/extending.md. -#}
{% macro default__forecast_custom_metrics() %}{{ return({}) }}{% endmacro %}


{#- The built-in and the project's metrics, narrowed to `names` or to those whose needs are in `available`.
    Returns `metrics` and the `sums` that they are made of. -#}
{% macro registry(names=none, available=none) %}
    {% set all_sums = forecast_eval.sum_registry() %}
    {% set all_metrics = forecast_eval.built_in_metrics() %}
    {% for name, given in adapter.dispatch('forecast_custom_metrics', 'forecast_eval')().items() %}
        {% do forecast_eval.add_custom_metric(name, given, all_metrics, all_sums) %}
    {% endfor %}

    {% set metrics = {} %}
    {% set used = ['n'] + (['sum_actual'] if names is none else []) %}
    {% for name, metric in all_metrics.items()
        if (names is none or name in names) and (available is none or metric.get('needs') in [none] + available) %}
        {% do metrics.update(
            {name: dict({'shape': 'ratio', 'min': 0, 'max': none, 'perfect': 0, 'is_loss': true, 'needs': none}, **metric)}) %}
        {% do used.extend([metric.of, metric.per]) %}
    {% endfor %}
    {% for name in names or [] if name not in all_metrics %}
        {% do forecast_eval.refuse_setting('metric', 'expected one of ' ~ all_metrics | join(', ') ~ ', got `' ~ name ~ '`.') %}
    {% endfor %}
    {% set sums = {} %}
    {% for name in all_sums if name in used %}{% do sums.update({name: all_sums[name]}) %}{% endfor %}
    {{ return({'metrics': metrics, 'sums': sums}) }}
{% endmacro %}


{% macro add_custom_metric(name, given, metrics, sums) %}
    {% set place = 'forecast_custom_metrics.' ~ name %}
    {% if name in metrics or name in sums or not modules.re.fullmatch('[a-z][a-z0-9_]*', name) %}
        {% do forecast_eval.refuse_setting(place, 'a metric needs a new name of lower-case letters, digits and underscores.') %}
    {% endif %}
    {% set metric = forecast_eval.checked(place, given, {
        'loss': {'kind': 'text', 'required': true},
        'per': {'kind': 'column', 'default': '1'},
        'shape': {'one_of': ['ratio', 'root', 'one_plus', 'one_minus'], 'default': 'ratio'},
        'min': {'kind': 'number'},
        'max': {'kind': 'number'},
        'perfect': {'kind': 'number', 'default': 0},
        'description': {'kind': 'text', 'required': true},
        'datasets': {'kind': 'list'},
    }) %}
    {% set loss, per = forecast_eval.as_double(metric.pop('loss')), forecast_eval.as_double(metric.per) %}
    {% set keys = [] %}
    {% for dataset in metric.datasets or [] %}{% do keys.append(forecast_eval.setting_key(dataset)) %}{% endfor %}
    {% set counted = 'case ' ~ ('when {dataset_key} not in (' ~ keys | join(', ') ~ ') then null ' if keys else '') ~ 'when {error} + ' ~ loss ~ ' + ' ~ per ~ ' is not null then ' %}
    {% do sums.update({
        'sum_' ~ name ~ '_loss': {'row': counted ~ loss ~ ' end', 'description': 'Numerator of ' ~ name ~ '.'},
        'sum_' ~ name ~ '_per': {'row': counted ~ per ~ ' end', 'description': 'Denominator of ' ~ name ~ '.'},
    }) %}
    {% do metrics.update({name: dict(metric, of='sum_' ~ name ~ '_loss', per='sum_' ~ name ~ '_per',
        needs='weight' if '{weight}' in loss ~ per else none,
        is_loss=metric.perfect in (metric.min, metric.max) and '{error}' not in per and '{predicted}' not in per)}) %}
{% endmacro %}


{#- E|X - rate| for a Poisson X: 2 rate^(k+1) e^-rate / k!, where k = floor(rate).
    Not every engine has a log-gamma, so ln k! is Stirling's series at k + 6, stepped back down. -#}
{% macro poisson_deviation(rate) %}
    {% set k = forecast_eval.whole_part(rate) %}
    {% set log_factorial = (
        '({k} + 6.5) * ln({z}) - {z} + 0.918938533204673'
        ~ ' + (1 - (1 - (2 - 1.5 / ({z} * {z})) / (7 * {z} * {z})) / (30 * {z} * {z})) / (12 * {z})'
        ~ ' - ln(({k} + 1) * ({k} + 2) * ({k} + 3) * ({k} + 4) * ({k} + 5) * {z})'
    ).format(k=k, z='(' ~ k ~ ' + 6)') %}
    {{ return((
        'case when {rate} <= 0 then 0 when {rate} > 1e7 then sqrt({rate} * 0.636619772367581)'
        ~ ' when {rate} < 1 then 2 * {rate} * exp(-{rate})'
        ~ ' else 2 * exp(({k} + 1) * ln({rate}) - {rate} - ({log_factorial})) end'
    ).format(rate=rate, k=k, log_factorial=log_factorial)) }}
{% endmacro %}
