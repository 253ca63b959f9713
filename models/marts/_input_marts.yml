anchors:
  - &dataset {name: dataset, description: The dataset's name in forecast_datasets.}
  - &series_id {name: series_id, description: "The series' key as text. Several columns are joined by ' / '; a dataset with no key has the series 'all'."}
  - &dataset_series_id {name: dataset_series_id, description: "The dataset and the series in one text, which joins to forecast_series."}

models:
  - name: forecast_series
    description: One row per series, with your key and segment columns as text.
    columns:
      - *dataset
      - *series_id
      - *dataset_series_id
      - {name: first_period, description: The first period with an actual.}
      - {name: last_period, description: The last whole period with an actual.}
      - {name: n_actuals, description: "Periods with an actual, filled zeros included."}
      - {name: n_folds, description: Folds of the backtest that the series takes part in. 0 means that it sat them all out; NULL that there is no backtest.}
      - {name: zero_share, description: The share of its actuals that are zero.}
      - {name: mean_interval, description: Periods with an actual for each one that is not zero.}
      - {name: size_cv_squared, description: The squared coefficient of variation of the sizes of its non-zero actuals.}
      - {name: abc_class, description: "Where it is a segment: A up to 80% of the volume, B up to 95%, and C."}
      - {name: demand_class, description: "smooth, erratic, intermittent or lumpy, cut at a mean_interval of 1.32 and a size_cv_squared of 0.49."}

  - name: forecast_actuals
    description: One row per series and whole period with an actual, after aggregation, restatements and zero filling.
    columns:
      - *dataset
      - *series_id
      - *dataset_series_id
      - {name: period, description: "The start of the period; for an observed dataset, the date given."}
      - {name: first_published, description: "The value as first published, which history uses."}
      - {name: actual, description: The value that predictions are scored against.}

  - name: forecast_folds
    description: One row per fold, and per series where a backtest aligns by series. Without a backtest, each distinct cutoff is a fold.
    columns:
      - *dataset
      - {name: fold, description: "The fold's number, from 1, oldest first."}
      - {name: series_id, description: "The series, where each has its own folds; otherwise NULL."}
      - *dataset_series_id
      - {name: train_start, description: The first period of the training data.}
      - {name: cutoff, description: The last period of the training data.}
      - {name: test_start, description: The first period tested.}
      - {name: test_end, description: The last period tested.}
      - {name: n_series, description: Series that take part in the fold.}

  - name: forecast_input_audit
    description: One row per input and status. Together they account for every input row.
    columns:
      - *dataset
      - {name: input, description: "actuals, predictions, predictions_2 and so on in the order of the settings, or signals."}
      - {name: relation, description: The input's ref or source.}
      - name: status
        description: >-
          What became of the rows. An actual is used, pending, incomplete, excluded, superseded or missing_value, and filled
          counts the zeros that stand for no row. A prediction is scored,
          crossed_quantiles (and scored), pending, no_actual, late, superseded, excluded, missing_value or unknown_series.
      - {name: n_rows, description: Input rows. A row with several model columns counts once for each model.}
      - {name: example, description: The series and period of one such row. NULL for used actuals.}

  - name: forecast_metrics
    description: One row per metric of the score tables, the project's own included.
    columns:
      - {name: metric, description: The metric's column name.}
      - {name: description, description: What it measures.}
      - {name: formula, description: SQL that gives it from its two sums.}
      - {name: numerator, description: The sum above the line.}
      - {name: denominator, description: The sum below the line. The metric is NULL where this is zero.}
      - {name: min_value, description: "The least value it can take, if any."}
      - {name: max_value, description: "The greatest value it can take, if any."}
      - {name: perfect, description: The best value. NULL for a metric that describes the data and cannot rank models.}
