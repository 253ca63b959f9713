# scripts/write_metric_docs.py writes each line that ends in `# registry` from the metric registry.
anchors:
  - &mae {name: mae, description: "Mean absolute error, in the units of the data."}  # registry
  - &rmse {name: rmse, description: "Root of the mean squared error."}  # registry
  - &mean_error {name: mean_error, description: "Mean of predicted minus actual. Above 0 is over-forecasting."}  # registry
  - &wape {name: wape, description: "Sum of absolute errors over the sum of absolute actuals."}  # registry
  - &mape_stable {name: mape_stable, description: "Mean of absolute error over absolute actual, on rows whose actual is not zero."}  # registry
  - &smape {name: smape, description: "Mean of twice the absolute error over absolute actual plus absolute predicted; 0/0 counts as 0."}  # registry
  - &bias_ratio {name: bias_ratio, description: "1 plus the sum of errors over the sum of absolute actuals. Above 1 is over-forecasting."}  # registry
  - &error_std {name: error_std, description: "Population standard deviation of the errors. A useful model keeps it below actual_std."}  # registry
  - &actual_std {name: actual_std, description: "Population standard deviation of the actuals."}  # registry
  - &r2_naive {name: r2_naive, description: "1 minus squared error over that of the last actual known at the cutoff: 0 for naive, 1 for perfect."}  # registry
  - &r2 {name: r2, description: "1 minus squared error over that of the mean actual."}  # registry
  - &mase {name: mase, description: "Mean of absolute error over the mean absolute change across one season, up to the cutoff."}  # registry
  - &rmsse {name: rmsse, description: "Root of the mean of squared error over the mean squared change across one season, up to the cutoff."}  # registry
  - &weighted_mae {name: weighted_mae, description: "mae with each row weighted."}  # registry
  - &weighted_rmse {name: weighted_rmse, description: "rmse with each row weighted."}  # registry
  - &weighted_wape {name: weighted_wape, description: "wape with each row weighted."}  # registry
  - &weighted_bias_ratio {name: weighted_bias_ratio, description: "bias_ratio with each row weighted."}  # registry
  - &poisson_wape {name: poisson_wape, description: "The wape that chance alone would cause if each prediction were the true Poisson rate."}  # registry
  - &within_tolerance {name: within_tolerance, description: "Share of rows whose absolute error is within the tolerance."}  # registry
  - &n {name: n, description: "Rows scored."}  # registry
  - &sum_actual {name: sum_actual, description: "Sum of actuals."}  # registry
  - &sum_abs_actual {name: sum_abs_actual, description: "Sum of absolute actuals."}  # registry
  - &sum_error {name: sum_error, description: "Sum of errors."}  # registry
  - &sum_abs_error {name: sum_abs_error, description: "Sum of absolute errors."}  # registry
  - &sum_squared_error {name: sum_squared_error, description: "Sum of squared errors."}  # registry
  - &n_nonzero_actual {name: n_nonzero_actual, description: "Rows whose actual is not zero."}  # registry
  - &sum_relative_error {name: sum_relative_error, description: "Sum of absolute error over absolute actual, where the actual is not zero."}  # registry
  - &sum_symmetric_error {name: sum_symmetric_error, description: "Sum of the terms of smape."}  # registry
  - &sum_squared_actual_deviation {name: sum_squared_actual_deviation, description: "Sum of squared distances of actuals from their mean."}  # registry
  - &sum_squared_error_deviation {name: sum_squared_error_deviation, description: "Sum of squared distances of errors from their mean."}  # registry
  - &sum_squared_error_with_history {name: sum_squared_error_with_history, description: "Sum of squared errors on rows with an actual known at the cutoff."}  # registry
  - &sum_squared_change {name: sum_squared_change, description: "Sum of squared changes from the last actual known at the cutoff."}  # registry
  - &n_scaled {name: n_scaled, description: "Rows whose history gives a scale above zero."}  # registry
  - &sum_scaled_error {name: sum_scaled_error, description: "Sum of the terms of mase."}  # registry
  - &sum_scaled_squared_error {name: sum_scaled_squared_error, description: "Sum of the terms of rmsse."}  # registry
  - &sum_weight {name: sum_weight, description: "Sum of weights."}  # registry
  - &sum_weighted_abs_actual {name: sum_weighted_abs_actual, description: "Weighted sum of absolute actuals."}  # registry
  - &sum_weighted_error {name: sum_weighted_error, description: "Weighted sum of errors."}  # registry
  - &sum_weighted_abs_error {name: sum_weighted_abs_error, description: "Weighted sum of absolute errors."}  # registry
  - &sum_weighted_squared_error {name: sum_weighted_squared_error, description: "Weighted sum of squared errors."}  # registry
  - &sum_count_actual {name: sum_count_actual, description: "Sum of actuals that are counts."}  # registry
  - &sum_poisson_error {name: sum_poisson_error, description: "Sum of the absolute errors expected from Poisson noise."}  # registry
  - &n_with_tolerance {name: n_with_tolerance, description: "Rows that have a tolerance."}  # registry
  - &n_within_tolerance {name: n_within_tolerance, description: "Rows whose error is within the tolerance."}  # registry
  - &dataset {name: dataset, description: The dataset's name in forecast_datasets.}
  - &model {name: model, description: "The name of a model, a benchmark or a baseline."}
  - &role {name: role, description: "model, benchmark or baseline."}
  - &series_id {name: series_id, description: The series' key as text; forecast_series has its columns.}
  - &period {name: period, description: "The start of the period predicted; for an observed dataset, the date given."}
  - &cutoff {name: cutoff, description: The last period whose actual was known when the prediction was made.}
  - &horizon {name: horizon, description: Periods from the cutoff to the period predicted.}
  - &fold {name: fold, description: "The fold's number, from 1, oldest first."}
  - &predicted {name: predicted, description: The point prediction.}
  - &metric {name: metric, description: The metric that the errors in this row are in.}
  - &averaging {name: averaging, description: "series or folds: the mean of each one's score, where defined. median: that of the series. pooled: all rows at once."}
  - &n_series {name: n_series, description: Series with a scored row.}
  - &baseline_model {name: baseline_model, description: "The dataset's judge_against, or else the toughest baseline that shares most of the model's rows."}
  - &baseline_error {name: baseline_error, description: That baseline's error on the rows that both have.}
  - &error_on_baseline_rows {name: error_on_baseline_rows, description: The model's error on those same rows.}
  - &benchmark_model {name: benchmark_model, description: "The benchmark; of several, the toughest."}
  - &benchmark_error {name: benchmark_error, description: "That benchmark's error, as it stood when each prediction was made."}
  - &error_on_benchmark_rows {name: error_on_benchmark_rows, description: The model's error on the rows that met the benchmark.}
  - &skill {name: skill, description: "The share of the reference's distance from perfect that the model removes. Below 0, the model is the worse."}
  - &p_value {name: p_value, description: The two-sided p-value of the difference in error.}
  - &verdict {name: verdict, description: "better, worse, no_clear_difference, better_in_window, worse_in_window, too_little_data or not_tested, at 5%."}
  - &test_basis {name: test_basis, description: "What was tested: cutoffs, or series, which speaks for this window only."}
  - &reference_model {name: reference_model, description: "The baseline, benchmark or other model that the model is set against."}
  - &reference_role {name: reference_role, description: The role of the reference.}
  - &n_shared {name: n, description: Rows that both have.}
  - &shared_error {name: prediction_error, description: The model's error on those rows.}
  - &reference_error {name: reference_error, description: The reference's error on those rows.}
  - &value_added {name: value_added, description: "How much nearer to perfect the model is than the reference, in the metric's units."}
  - &win_rate {name: win_rate, description: The share of rows on which the model's absolute error is the smaller. A tie counts as half.}
  - &test_statistic {name: test_statistic, description: The t statistic behind p_value. Below 0 favours the model.}
  - &n_surprises {name: n_surprises, description: Rows on which both the prediction and the actual differ from the benchmark.}
  - &surprise_hit_rate {name: surprise_hit_rate, description: The share of those on which they lie on the same side of it.}
  - &surprise_base_rate {name: surprise_base_rate, description: The hit rate of always guessing the commoner side.}
  - &beat_rate_when_above {name: beat_rate_when_above, description: How often the actual was above the benchmark when the model was above it.}
  - &beat_rate_when_below {name: beat_rate_when_below, description: How often the actual was above the benchmark when the model was below it.}
  - &surprise_p_value {name: surprise_p_value, description: The two-sided p-value of the difference between the two beat rates.}
  - &surprise_verdict {name: surprise_verdict, description: "As verdict; better if a beat is likelier when the model is above the benchmark."}
  - &dataset_series_id {name: dataset_series_id, description: "The dataset and the series in one text, which joins to forecast_series."}

models:
  - name: forecast_leaderboard
    description: One row per model, with its metrics averaged as the dataset asks. Start here.
    columns: [
      {name: benchmark_skill, description: Skill against that benchmark.},
      {name: benchmark_p_value, description: The p-value of the difference from it.},
      {name: benchmark_verdict, description: "The verdict against it, in the words of verdict."},
      *dataset, *model, *role,
      {name: rank, description: "1 is best. It comes from comparisons on shared rows, so skipping hard rows wins nothing. NULL if the error is undefined."},
      *metric, *averaging, *n,
      {name: coverage, description: The model's share of the rows that anyone was scored on.},
      *n_series,
      {name: n_series_undefined, description: Series on which the metric is NULL.},
      {name: prediction_error, description: The dataset's metric on all of the model's rows.},
      *baseline_model, *baseline_error, *error_on_baseline_rows, *skill, *p_value, *verdict, *test_basis,
      *benchmark_model, *benchmark_error, *error_on_benchmark_rows,
      *mae, *rmse, *mean_error, *wape, *mape_stable, *smape, *bias_ratio, *error_std, *actual_std, *r2_naive, *r2, *mase, *rmsse, *weighted_mae, *weighted_rmse, *weighted_wape, *weighted_bias_ratio, *poisson_wape, *within_tolerance,  # registry
    ]

  - name: forecast_scores
    description: One row per model and way of averaging. Only the pooled row has sums.
    columns: [
      *dataset, *model, *role, *averaging, *n_series,
      *mae, *rmse, *mean_error, *wape, *mape_stable, *smape, *bias_ratio, *error_std, *actual_std, *r2_naive, *r2, *mase, *rmsse, *weighted_mae, *weighted_rmse, *weighted_wape, *weighted_bias_ratio, *poisson_wape, *within_tolerance, *n, *sum_actual, *sum_abs_actual, *sum_error, *sum_abs_error, *sum_squared_error, *n_nonzero_actual, *sum_relative_error, *sum_symmetric_error, *sum_squared_actual_deviation, *sum_squared_error_deviation, *sum_squared_error_with_history, *sum_squared_change, *n_scaled, *sum_scaled_error, *sum_scaled_squared_error, *sum_weight, *sum_weighted_abs_actual, *sum_weighted_error, *sum_weighted_abs_error, *sum_weighted_squared_error, *sum_count_actual, *sum_poisson_error, *n_with_tolerance, *n_within_tolerance,  # registry
    ]

  - name: forecast_scores_by_series
    description: One row per model and series, pooled.
    columns: [
      *dataset, *model, *role, *series_id, *dataset_series_id,
      *mae, *rmse, *mean_error, *wape, *mape_stable, *smape, *bias_ratio, *error_std, *actual_std, *r2_naive, *r2, *mase, *rmsse, *weighted_mae, *weighted_rmse, *weighted_wape, *weighted_bias_ratio, *poisson_wape, *within_tolerance, *n, *sum_actual, *sum_abs_actual, *sum_error, *sum_abs_error, *sum_squared_error, *n_nonzero_actual, *sum_relative_error, *sum_symmetric_error, *sum_squared_actual_deviation, *sum_squared_error_deviation, *sum_squared_error_with_history, *sum_squared_change, *n_scaled, *sum_scaled_error, *sum_scaled_squared_error, *sum_weight, *sum_weighted_abs_actual, *sum_weighted_error, *sum_weighted_abs_error, *sum_weighted_squared_error, *sum_count_actual, *sum_poisson_error, *n_with_tolerance, *n_within_tolerance,  # registry
    ]

  - name: forecast_scores_by_horizon
    description: One row per model and horizon, pooled.
    columns: [
      *dataset, *model, *role, *horizon,
      *mae, *rmse, *mean_error, *wape, *mape_stable, *smape, *bias_ratio, *error_std, *actual_std, *r2_naive, *r2, *mase, *rmsse, *weighted_mae, *weighted_rmse, *weighted_wape, *weighted_bias_ratio, *poisson_wape, *within_tolerance, *n, *sum_actual, *sum_abs_actual, *sum_error, *sum_abs_error, *sum_squared_error, *n_nonzero_actual, *sum_relative_error, *sum_symmetric_error, *sum_squared_actual_deviation, *sum_squared_error_deviation, *sum_squared_error_with_history, *sum_squared_change, *n_scaled, *sum_scaled_error, *sum_scaled_squared_error, *sum_weight, *sum_weighted_abs_actual, *sum_weighted_error, *sum_weighted_abs_error, *sum_weighted_squared_error, *sum_count_actual, *sum_poisson_error, *n_with_tolerance, *n_within_tolerance,  # registry
    ]

  - name: forecast_scores_by_fold
    description: One row per model and fold, pooled.
    columns: [
      *dataset, *model, *role, *fold,
      *mae, *rmse, *mean_error, *wape, *mape_stable, *smape, *bias_ratio, *error_std, *actual_std, *r2_naive, *r2, *mase, *rmsse, *weighted_mae, *weighted_rmse, *weighted_wape, *weighted_bias_ratio, *poisson_wape, *within_tolerance, *n, *sum_actual, *sum_abs_actual, *sum_error, *sum_abs_error, *sum_squared_error, *n_nonzero_actual, *sum_relative_error, *sum_symmetric_error, *sum_squared_actual_deviation, *sum_squared_error_deviation, *sum_squared_error_with_history, *sum_squared_change, *n_scaled, *sum_scaled_error, *sum_scaled_squared_error, *sum_weight, *sum_weighted_abs_actual, *sum_weighted_error, *sum_weighted_abs_error, *sum_weighted_squared_error, *sum_count_actual, *sum_poisson_error, *n_with_tolerance, *n_within_tolerance,  # registry
    ]

  - name: forecast_scores_by_period
    description: One row per model and period, pooled.
    columns: [
      *dataset, *model, *role, *period,
      *mae, *rmse, *mean_error, *wape, *mape_stable, *smape, *bias_ratio, *error_std, *actual_std, *r2_naive, *r2, *mase, *rmsse, *weighted_mae, *weighted_rmse, *weighted_wape, *weighted_bias_ratio, *poisson_wape, *within_tolerance, *n, *sum_actual, *sum_abs_actual, *sum_error, *sum_abs_error, *sum_squared_error, *n_nonzero_actual, *sum_relative_error, *sum_symmetric_error, *sum_squared_actual_deviation, *sum_squared_error_deviation, *sum_squared_error_with_history, *sum_squared_change, *n_scaled, *sum_scaled_error, *sum_scaled_squared_error, *sum_weight, *sum_weighted_abs_actual, *sum_weighted_error, *sum_weighted_abs_error, *sum_weighted_squared_error, *sum_count_actual, *sum_poisson_error, *n_with_tolerance, *n_within_tolerance,  # registry
    ]

  - name: forecast_scores_by_segment
    description: One row per model, segment and value of it, pooled.
    columns: [
      *dataset, *model, *role,
      {name: segment, description: One of the dataset's segments.},
      {name: segment_value, description: "Its value as text; (null) for NULL."},
      *mae, *rmse, *mean_error, *wape, *mape_stable, *smape, *bias_ratio, *error_std, *actual_std, *r2_naive, *r2, *mase, *rmsse, *weighted_mae, *weighted_rmse, *weighted_wape, *weighted_bias_ratio, *poisson_wape, *within_tolerance, *n, *sum_actual, *sum_abs_actual, *sum_error, *sum_abs_error, *sum_squared_error, *n_nonzero_actual, *sum_relative_error, *sum_symmetric_error, *sum_squared_actual_deviation, *sum_squared_error_deviation, *sum_squared_error_with_history, *sum_squared_change, *n_scaled, *sum_scaled_error, *sum_scaled_squared_error, *sum_weight, *sum_weighted_abs_actual, *sum_weighted_error, *sum_weighted_abs_error, *sum_weighted_squared_error, *sum_count_actual, *sum_poisson_error, *n_with_tolerance, *n_within_tolerance,  # registry
    ]

  - name: forecast_scores_by_rollup
    description: One row per model and roll-up. Complete sums are scored, pooled. Metrics that need a history or a weight are NULL.
    columns: [
      {name: coverage, description: "The share of the rows in these sums that the model predicted; below 1 where it skips dead series."},
      *dataset, *model, *role,
      {name: rollup_name, description: The roll-up's name in the settings.},
      *metric, *baseline_model, *baseline_error, *error_on_baseline_rows, *skill,
      *benchmark_model, *benchmark_error, *error_on_benchmark_rows,
      *mae, *rmse, *mean_error, *wape, *mape_stable, *smape, *bias_ratio, *error_std, *actual_std, *r2_naive, *r2, *mase, *rmsse, *weighted_mae, *weighted_rmse, *weighted_wape, *weighted_bias_ratio, *poisson_wape, *within_tolerance, *n, *sum_actual, *sum_abs_actual, *sum_error, *sum_abs_error, *sum_squared_error, *n_nonzero_actual, *sum_relative_error, *sum_symmetric_error, *sum_squared_actual_deviation, *sum_squared_error_deviation, *sum_squared_error_with_history, *sum_squared_change, *n_scaled, *sum_scaled_error, *sum_scaled_squared_error, *sum_weight, *sum_weighted_abs_actual, *sum_weighted_error, *sum_weighted_abs_error, *sum_weighted_squared_error, *sum_count_actual, *sum_poisson_error, *n_with_tolerance, *n_within_tolerance,  # registry
    ]

  - name: forecast_errors
    description: One row per model, series, cutoff and period that was scored.
    columns: [
      {name: made_at, description: "When the prediction was made, if its input says."},
      *dataset, *model, *role, *series_id, *dataset_series_id, *cutoff, *period, *horizon, *fold, *predicted,
      {name: actual, description: The value that the prediction is scored against.},
      {name: error, description: Predicted minus actual.},
      {name: weight, description: "The row's weight, where a dataset sets one."},
      {name: last_known, description: The last actual known at the cutoff.},
      {name: scale_abs, description: "The mean absolute change across one season, up to the cutoff: the scale of mase."},
      {name: scale_squared, description: "The mean squared change across one season, up to the cutoff: the scale of rmsse."},
    ]

  - name: forecast_comparisons
    description: One row per model or benchmark and reference, on the rows that both have, averaged as the dataset asks.
    columns: [
      *dataset, *model, *role, *reference_model, *reference_role, *metric, *n_shared, *shared_error, *reference_error,
      *value_added, *skill, *win_rate, *test_statistic, *p_value, *verdict, *test_basis,
      *n_surprises, *surprise_hit_rate, *surprise_base_rate, *beat_rate_when_above, *beat_rate_when_below,
      *surprise_p_value, *surprise_verdict,
    ]

  - name: forecast_comparisons_by_horizon
    description: forecast_comparisons for each horizon on its own.
    columns: [
      *dataset, *model, *role, *reference_model, *reference_role, *horizon, *metric, *n_shared, *shared_error, *reference_error,
      *value_added, *skill, *win_rate, *test_statistic, *p_value, *verdict, *test_basis,
      *n_surprises, *surprise_hit_rate, *surprise_base_rate, *beat_rate_when_above, *beat_rate_when_below,
      *surprise_p_value, *surprise_verdict,
    ]

  - name: forecast_monitor
    description: One row per model and series, setting the dataset's newest monitor_window periods against those before.
    columns: [
      *dataset, *model, *role, *series_id, *dataset_series_id, *metric,
      {name: window_start, description: The first scored period of the window.},
      {name: window_end, description: The last scored period of the window.},
      {name: missed, description: "The absolute error in the window, times weight if set, with each period counted once."},
      {name: finding, description: "forecast but dead, selling but not forecast, biased, worsened or loses to the baseline; else NULL."},
      {name: priority, description: 1 for the series on which the model missed most.},
      {name: contribution, description: "The series' part of the change in the model's pooled WAPE, from before the window to within it."},
      {name: n_recent, description: Rows scored in the window.},
      {name: n_earlier, description: Rows scored before it.},
      {name: recent_error, description: The error in the window.},
      {name: earlier_error, description: The error before it.},
      {name: error_ratio, description: The recent distance from perfect over the earlier one. Above 1 is getting worse.},
      {name: tracking_signal, description: "The window's errors summed, over their mean size, with each period counted once. Far from 0 is a run of bias."},
    ]

  - name: forecast_stability
    description: One row per model and horizon, on the scored predictions that revise one from an earlier cutoff.
    columns: [
      *dataset, *model, *role, *horizon,
      {name: n, description: Predictions that have a vintage before them.},
      {name: mean_abs_revision, description: The mean distance from that vintage.},
      {name: revision_share, description: The sum of those distances over that of the absolute actuals.},
      {name: toward_actual_rate, description: "Of the predictions that changed, the share that came nearer to the actual."},
    ]

  - name: forecast_champions
    description: One row per series, with the model that it should use.
    columns: [
      *dataset, *series_id, *dataset_series_id, *model, *role, *metric,
      {name: n, description: Scored rows behind the choice.},
      {name: n_candidates, description: Candidates with a record on this series.},
      {name: loss_relative_to_naive, description: "The champion's summed loss over that of the last known actual on the same rows, recent ones weighing most."},
      {name: dataset_best_model, description: "The best candidate over the whole dataset, which a series leaves only on good evidence."},
      {name: next_model, description: "The model of forecast_next: the champion, or if that has no coming prediction the next best that has."},
      {name: reason, description: Why it was chosen.},
    ]

  - name: forecast_next
    description: One row per series and coming period that its champion, or else the next best model, predicts.
    columns: [
      *dataset, *series_id, *dataset_series_id, *period, *cutoff, *horizon, *model, *predicted,
      {name: lower_80, description: "The lower end of an 80% interval, from the model's own quantiles or from past errors pooled across series."},
      {name: upper_80, description: The upper end of that interval.},
      {name: interval_basis, description: "own quantiles, or the past errors used: same horizon, all horizons, or NULL if there are too few."},
      {name: benchmark_model, description: The benchmark with the newest cutoff for this period.},
      {name: benchmark, description: Its prediction.},
    ]

  - name: forecast_quantile_scores
    description: One row per model that predicts quantiles, pooled.
    columns: [
      *dataset, *model, *role,
      {name: n, description: "Predictions scored, each with one or more levels."},
      {name: wis, description: "The weighted interval score: the mean over predictions of twice the mean pinball loss."},
      {name: wql, description: "The weighted quantile loss: that loss summed, over the sum of absolute actuals."},
      {name: relative_wis, description: "The geometric mean of its wis over each model's, itself included, on the predictions and levels that both have."},
    ]

  - name: forecast_calibration
    description: One row per model and quantile level.
    columns: [
      *dataset, *model, *role, *n,
      {name: quantile_level, description: "The level, between 0 and 1."},
      {name: pinball_loss, description: The mean pinball loss.},
      {name: observed_share, description: The share of actuals at or below the quantile. A calibrated model has the level here.},
    ]

  - name: forecast_intervals
    description: One row per model and central interval.
    columns: [
      *dataset, *model, *role, *n,
      {name: interval_level, description: "The share of actuals that the interval should hold, such as 0.8 for the levels 0.1 and 0.9."},
      {name: coverage, description: "The share that it held, its ends included."},
      {name: width, description: Its mean width.},
      {name: winkler_score, description: The mean of the width plus 2 / (1 - interval_level) times the distance of any miss.},
      {name: msis, description: The mean of that score over the scale of mase.},
    ]
