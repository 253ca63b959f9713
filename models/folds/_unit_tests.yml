unit_tests:
  - name: folds_end_with_the_data_and_need_their_history
    description: Ten days, tested three at a time after four of training, make two folds. A day is 86,400 seconds.
    model: int_forecast_folds
    config: {enabled: "{{ project_name == 'forecast_eval' and target.type == 'duckdb' and var('forecast_datasets', none) is none }}"}
    given:
      - input: ref('forecast_eval', 'int_forecast_series')
        rows:
          - {dataset_key: 1, series_key: 1, first_index: 0, last_index: 9, n_actuals: 10}
      - input: ref('forecast_eval', 'int_forecast_observed_periods')
        rows: []
      - input: ref('forecast_eval', 'int_forecast_datasets')
        format: csv
        rows: |
          dataset_key,has_backtest,period_months,period_seconds,period_offset,whole_until,snap_months,snap_seconds,snap_offset,test_size_months,test_size_seconds,step_months,step_seconds,gap_months,gap_seconds,min_train_size_months,min_train_size_seconds
          1,true,0,86400,0,2000-01-01,0,1,0,0,259200,0,259200,0,0,0,345600
    expect:
      rows:
        - {fold: 1, train_start: 0, test_start: 345600, test_end: 604800}
        - {fold: 2, train_start: 0, test_start: 604800, test_end: 864000}
