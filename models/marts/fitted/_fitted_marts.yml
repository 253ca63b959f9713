models:
  - name: forecast_signals
    description: >-
      One row per dataset and signal: the regression on that signal alone, against the toughest baseline and against
      the same regression with no signal. Built only where a dataset has `signals`.
    columns:
      - {name: dataset, description: The dataset's name in `forecast_datasets`.}
      - {name: signal, description: "The signal's name in `signals.columns`, in snake case."}
      - {name: fit, description: "`panel` or `individual`: the first of `signals.fits`."}
      - {name: model, description: The name of this regression in the other tables.}
      - {name: metric, description: The metric that the errors are in.}
      - {name: n, description: The rows scored.}
      - {name: coverage, description: The share it predicted of the rows that anyone was scored on.}
      - {name: prediction_error, description: The error of the regression on this signal alone.}
      - {name: baseline_model, description: "The toughest baseline, or the one in `judge_against`."}
      - {name: baseline_error, description: That baseline's error on the rows that both have.}
      - {name: error_on_baseline_rows, description: The regression's error on those rows.}
      - {name: skill, description: The share of the baseline's distance from perfect that the regression removes.}
      - {name: p_value, description: Of the difference from the baseline.}
      - name: verdict
        description: >-
          The leaderboard's verdict, except that `better` also takes being clearly better than the regression with no
          signal.
      - {name: no_signal_error, description: "The error of the same fit with an intercept alone, on the rows that both have."}
      - {name: skill_over_no_signal, description: "Skill against that fit: what the signal itself adds."}
      - {name: p_value_over_no_signal, description: Of the difference from that fit.}

  - name: forecast_failures
    description: >-
      One row per dataset, fitted model, series, cutoff and cause: where a forecaster or a signal model could not
      predict. Built only where a dataset has `forecasters` or `signals`.
    columns:
      - {name: dataset, description: The dataset's name in `forecast_datasets`.}
      - {name: model, description: The forecaster or signal model.}
      - {name: series_id, description: The series' key as text.}
      - {name: dataset_series_id, description: "The dataset and the series in one text, which joins to forecast_series."}
      - {name: cutoff, description: The last period that the fit could see.}
      - {name: fold, description: "The fold with this cutoff; NULL if there is none, as for the coming periods."}
      - {name: error, description: "The exception's type and message, up to 1,000 characters, or what was missing."}
      - {name: n_periods, description: How many periods went unpredicted for this cause.}
