models:
  - name: ltv_trusted_horizons
    description: >
      How far ahead each model can be trusted: one row per dataset, model, revenue type and scheme, with the longest
      horizon up to which every weighted error stays within the tolerance.
    columns:
      - &dataset {name: dataset, description: The dataset's name in ltv_datasets.}
      - &model {name: model, description: The model that made the predictions.}
      - &revenue_type {name: revenue_type, description: "The revenue type in lower case, or `all` for the types together."}
      - &scheme {name: scheme, description: "The way installs are cut into cohorts, such as project_date_partner."}
      - {name: tolerance, description: The greatest weighted error that earns trust.}
      - {name: trusted_horizon, description: The longest trusted horizon. NULL if the shortest one judged fails.}
      - {name: trusted_horizon_days, description: The trusted horizon in days.}
      - {name: weighted_error, description: The weighted error at the trusted horizon.}
      - {name: wape, description: wape at the trusted horizon.}
      - {name: bias_ratio, description: bias_ratio at the trusted horizon.}
      - {name: coverage, description: The share of mature rows that have a prediction at the trusted horizon.}
      - {name: n_cohorts, description: The cohorts judged at the trusted horizon.}
      - {name: first_failed_horizon, description: The shortest horizon whose error is too large or undefined. NULL if all that could be judged hold.}
      - {name: first_failed_error, description: The weighted error at that horizon.}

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
      - &n_rows {name: n_rows, description: "Mature rows with a prediction: rows of the export, or installs once per revenue type."}
      - &coverage {name: coverage, description: The share of mature rows that have a prediction.}
      - &actual {name: actual, description: Revenue of the rows judged from install to the horizon.}
      - &predicted {name: predicted, description: Predicted revenue of the same rows.}
      - &weighted_error {name: weighted_error, description: Mean cohort error weighted by absolute revenue. NULL if no cohort has revenue.}
      - &wape {name: wape, description: Sum of the cohorts' absolute errors over the sum of their absolute revenue.}
      - &bias_ratio {name: bias_ratio, description: 1 plus the sum of the cohorts' errors over the sum of their absolute revenue. Above 1 is over-predicting.}
      - &baseline_error {name: baseline_error, description: The baseline's weighted error on the rows that have both a baseline and a prediction.}
      - &error_on_baseline_rows {name: error_on_baseline_rows, description: The model's weighted error on those same rows. Compare baseline_error with this.}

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
      - {name: install_date, description: "The install date, in schemes by date."}
      - {name: install_month, description: "The first date of the install month, in schemes by date or month."}
      - {name: project, description: "The app or product; `all` where none is mapped."}
      - {name: partner, description: The partner that brought the installs.}
      - {name: country, description: The installs' country.}
      - {name: campaign, description: The installs' campaign.}
      - {name: ad_network, description: The installs' ad network.}
      - {name: traffic_type, description: "The kind of traffic, such as paid or organic."}
      - {name: campaign_tier, description: "The campaign's percentile in its project by early revenue: under_50, 50_to_75 or 75_and_up."}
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
      - {name: input, description: "export, installs, revenue or predictions."}
      - {name: model, description: The model; NULL where the status does not depend on one.}
      - {name: revenue_type, description: The revenue type; NULL where the status does not depend on one.}
      - {name: horizon, description: The horizon's name; NULL where the status does not depend on one.}
      - *horizon_days
      - {name: status, description: "What became of the rows, such as scored, immature or no_prediction. docs/ltv.md lists them all."}
      - {name: n_rows, description: How many rows.}
      - {name: example, description: "An id, install date or horizon by which to find such a row, for most statuses that leave rows out."}
