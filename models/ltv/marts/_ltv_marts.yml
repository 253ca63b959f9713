models:
  - name: ltv_trusted_horizons
    description: >
      How far ahead each model can be trusted: one row per dataset, model, revenue type and scheme, with the longest
      horizon up to which wape stays within the tolerance, on enough cohorts and coverage.
    columns:
      - &dataset {name: dataset, description: The dataset's name in ltv_datasets.}
      - &model {name: model, description: The model that made the predictions.}
      - &revenue_type {name: revenue_type, description: "The revenue type in lower case, or `all` for the types together."}
      - &scheme {name: scheme, description: "The way installs are cut into cohorts, such as project_date_partner."}
      - {name: tolerance, description: The greatest wape that earns trust.}
      - {name: trusted_horizon, description: The longest trusted horizon. NULL if the shortest one judged earns no trust.}
      - {name: trusted_horizon_days, description: The trusted horizon in days.}
      - {name: weighted_error, description: The weighted error at the trusted horizon.}
      - {name: wape, description: wape at the trusted horizon.}
      - {name: bias_ratio, description: bias_ratio at the trusted horizon.}
      - {name: coverage, description: The share of mature rows that have a prediction at the trusted horizon.}
      - {name: n_cohorts, description: The cohorts judged at the trusted horizon.}
      - {name: median_age, description: The median age at prediction at the trusted horizon.}
      - {name: stopped_at_horizon, description: The shortest horizon that earns no trust. NULL if all that could be judged do.}
      - {name: stopped_by, description: "Why it does not: error, too_few_cohorts or low_coverage."}
      - {name: first_failed_horizon, description: The shortest horizon whose wape is too large or undefined. NULL if there is none.}
      - {name: first_failed_error, description: The weighted error at that horizon.}
      - {name: first_failed_wape, description: wape at that horizon.}

  - name: ltv_weighted_errors
    description: One row per dataset, model, revenue type, scheme and horizon that has a mature row with a prediction.
    columns:
      - *dataset
      - *model
      - *revenue_type
      - *scheme
      - &horizon {name: horizon, description: "The horizon's name, such as 3m."}
      - &horizon_days {name: horizon_days, description: The horizon in days. The install day is the first.}
      - &n_cohorts {name: n_cohorts, description: Cohorts judged.}
      - &n_rows {name: n_rows, description: "Mature rows with a prediction: rows of the export or their count of installs, or installs once per revenue type."}
      - &coverage {name: coverage, description: The share of mature rows that have a prediction.}
      - &actual {name: actual, description: Revenue of the rows judged from install to the horizon.}
      - &predicted {name: predicted, description: Predicted revenue of the same rows.}
      - &weighted_error {name: weighted_error, description: Mean cohort error weighted by absolute revenue. NULL if no cohort has revenue.}
      - &wape {name: wape, description: Sum of the cohorts' absolute errors over the sum of their absolute revenue.}
      - &bias_ratio {name: bias_ratio, description: 1 plus the sum of the cohorts' errors over the sum of their absolute revenue. Above 1 is over-predicting.}
      - &baseline_error {name: baseline_error, description: The baseline's weighted error on the rows that have both a baseline and a prediction.}
      - &error_on_baseline_rows {name: error_on_baseline_rows, description: The model's weighted error on those same rows. Compare baseline_error with this.}
      - &money_missed {name: money_missed, description: Sum of the cohorts' absolute errors.}
      - &median_age {name: median_age, description: "Median days from the install day to the prediction, over the model's judged rows. NULL without made_at."}

  - name: ltv_scores_by_segment
    description: The scores of ltv_weighted_errors for each value of each of a scheme's dimensions other than date and month.
    columns:
      - *dataset
      - *model
      - *revenue_type
      - *scheme
      - *horizon
      - *horizon_days
      - {name: segment, description: "The dimension, such as project, partner, country or campaign_tier."}
      - {name: segment_value, description: "Its value as text; `(null)` where the input has NULL."}
      - *n_cohorts
      - *n_rows
      - *coverage
      - *actual
      - *predicted
      - *weighted_error
      - *wape
      - *bias_ratio
      - *baseline_error
      - *error_on_baseline_rows
      - *money_missed
      - {name: missed_rank, description: The value's rank within its segment by money_missed. 1 missed most.}

  - name: ltv_scores_by_period
    description: The scores of ltv_weighted_errors for each install month and, in schemes by date, each install week.
    columns:
      - *dataset
      - *model
      - *revenue_type
      - *scheme
      - *horizon
      - *horizon_days
      - {name: install_period, description: "`week` or `month`."}
      - {name: period_start, description: "The week's Monday, or the first date of the month."}
      - *n_cohorts
      - *n_rows
      - *coverage
      - *actual
      - *predicted
      - *weighted_error
      - *wape
      - *bias_ratio
      - *baseline_error
      - *error_on_baseline_rows
      - *money_missed

  - name: ltv_cohorts
    description: >
      One row per dataset, model, revenue type, scheme, horizon and cohort. A dimension is NULL where the scheme does
      not cut by it, and `(null)` where the input has NULL. Each further name under `dimensions` adds a text column.
    columns:
      - *dataset
      - *model
      - *revenue_type
      - *scheme
      - *horizon
      - *horizon_days
      - &install_date {name: install_date, description: "The install date, in schemes by date."}
      - &install_month {name: install_month, description: "The first date of the install month, in schemes by date or month."}
      - &project {name: project, description: "The app or product; `all` where none is mapped."}
      - &partner {name: partner, description: The partner that brought the installs.}
      - &country {name: country, description: The installs' country.}
      - &campaign {name: campaign, description: The installs' campaign.}
      - &ad_network {name: ad_network, description: The installs' ad network.}
      - &traffic_type {name: traffic_type, description: "The kind of traffic, such as paid or organic."}
      - &campaign_tier {name: campaign_tier, description: "The campaign's percentile in its project by early revenue: under_50, 50_to_75 or 75_and_up."}
      - *n_rows
      - *actual
      - *predicted
      - {name: cohort_error, description: Absolute error over absolute revenue plus the smoothing.}
      - {name: baseline, description: Revenue of the first 8 days times the growth known by then. NULL if no row has a baseline.}
      - {name: actual_on_baseline_rows, description: Revenue of the rows that have a baseline.}
      - {name: predicted_on_baseline_rows, description: Predicted revenue of the rows that have a baseline.}

  - name: ltv_input_audit
    description: What became of every input row, per dataset, input, model, revenue type, horizon and status.
    columns:
      - *dataset
      - {name: input, description: "export, installs, revenue, predictions or cost."}
      - {name: model, description: The model; NULL where the status does not depend on one.}
      - {name: revenue_type, description: The revenue type; NULL where the status does not depend on one.}
      - {name: horizon, description: The horizon's name; NULL where the status does not depend on one.}
      - *horizon_days
      - {name: status, description: "What became of the rows, such as scored, immature or no_prediction. docs/ltv_inputs.md lists them all."}
      - {name: n_rows, description: How many rows.}
      - {name: example, description: "An id, install date or horizon by which to find such a row, for most statuses that leave rows out."}
      - {name: complete_through, description: "For installs and exports, the date through which revenue was taken as whole. Where projects differ, the earliest."}

  - name: ltv_comparisons
    description: Each model against each other model and the baseline on the rows they share, per revenue type, scheme and horizon.
    columns:
      - *dataset
      - *model
      - {name: reference_model, description: "The other model, or `baseline`."}
      - {name: reference_role, description: "`model` or `baseline`."}
      - *revenue_type
      - *scheme
      - *horizon
      - *horizon_days
      - {name: n_cohorts, description: Cohorts with shared rows.}
      - {name: n_rows, description: Mature rows that both have a prediction for.}
      - {name: n_periods, description: The install dates or months that the test runs over. 0 if the scheme has neither.}
      - {name: prediction_error, description: The model's wape on the shared rows.}
      - {name: reference_error, description: The reference's wape on the shared rows.}
      - {name: skill, description: The share of the reference's error that the model removes.}
      - {name: p_value, description: "Two-sided, from the cosine test. NULL with too little data."}
      - {name: verdict, description: "better, worse, no_clear_difference or too_little_data, at 5%."}
      - *median_age
      - {name: reference_median_age, description: The same for the reference. 7 for the baseline.}

  - name: ltv_calibration
    description: Predicted against actual revenue per install, by model, revenue type, horizon and decile of prediction.
    columns:
      - *dataset
      - *model
      - *revenue_type
      - *horizon
      - *horizon_days
      - {name: decile, description: "From 1, the lowest predictions, to 10. Equal predictions share one, so some may be absent."}
      - {name: n_installs, description: Mature installs with a prediction.}
      - {name: mean_predicted, description: Their mean prediction.}
      - {name: mean_actual, description: Their mean revenue.}
      - {name: normalized_gini, description: "How well the model orders all its installs, repeated on each decile: 1 is perfect and 0 is chance. NULL if all earned the same."}

  - name: ltv_decisions
    description: One row per dataset, model, scheme, horizon and cohort that cost money, with its call against target_roas. Revenue is of all types.
    columns:
      - *dataset
      - *model
      - *scheme
      - *horizon
      - *horizon_days
      - *install_date
      - *install_month
      - *project
      - *partner
      - *country
      - *campaign
      - *ad_network
      - *traffic_type
      - *campaign_tier
      - {name: cost, description: "What its mature installs with a cost and a prediction cost, plus spend that bought no install."}
      - {name: predicted, description: Their predicted revenue.}
      - {name: actual, description: Their revenue.}
      - {name: target_roas, description: The revenue over cost that a cohort must reach.}
      - {name: predicted_roas, description: Predicted revenue over cost.}
      - {name: actual_roas, description: Revenue over cost.}
      - {name: baseline_roas, description: The baseline's revenue over cost. NULL unless all the installs have a baseline.}
      - {name: predicted_call, description: "`keep` if predicted_roas reaches the target, else `cut`."}
      - {name: actual_call, description: The same for actual_roas.}
      - {name: baseline_call, description: The same for baseline_roas.}
      - {name: is_right, description: Whether predicted_call is actual_call.}
      - {name: baseline_is_right, description: Whether baseline_call is.}

  - name: ltv_decision_scores
    description: The calls of ltv_decisions added up per dataset, model, scheme and horizon.
    columns:
      - *dataset
      - *model
      - *scheme
      - *horizon
      - *horizon_days
      - {name: target_roas, description: The revenue over cost that a cohort must reach.}
      - {name: n_cohorts, description: Cohorts called.}
      - {name: cost, description: What they cost.}
      - {name: predicted_roas, description: Their predicted revenue over their cost.}
      - {name: actual_roas, description: Their revenue over their cost.}
      - {name: hit_rate, description: The share of calls that were right.}
      - {name: base_rate, description: The hit rate of always making the commoner right call.}
      - {name: wrong_cost, description: The cost of the cohorts called wrongly.}
      - {name: wrongly_kept_cost, description: "The part on cohorts called `keep` that missed the target."}
      - {name: wrongly_cut_cost, description: "The part on cohorts called `cut` that reached it."}
      - {name: n_baseline_cohorts, description: Cohorts that the baseline calls too.}
      - {name: baseline_hit_rate, description: The baseline's hit rate on those.}
      - {name: hit_rate_on_baseline_cohorts, description: The model's hit rate on those.}
      - {name: baseline_wrong_cost, description: The cost of the baseline's wrong calls.}
      - {name: wrong_cost_on_baseline_cohorts, description: The cost of the model's wrong calls among the same cohorts.}
      - {name: coverage, description: The share of mature cohorts' cost that is in a call.}
