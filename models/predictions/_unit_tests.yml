unit_tests:
  - name: each_prediction_gets_its_status
    description: Daily actuals for 2 and 4 January 1970, which are the periods 1 and 3.
    model: int_forecast_placed_predictions
    config: {enabled: "{{ project_name == 'forecast_eval' and target.type == 'duckdb' and var('forecast_datasets', none) is none }}"}
    given:
      - input: ref('forecast_eval', 'stg_forecast_predictions')
        format: csv
        rows: |
          dataset_key,model,series_id,period_at,made_at,value
          1,in_time,a,1970-01-02,1970-01-02 23:00,5
          1,afterwards,a,1970-01-02,1970-01-03,5
          1,in_a_gap,a,1970-01-03,1970-01-02,5
          1,ahead,a,1970-01-05,1970-01-02,5
          1,blank,a,1970-01-02,1970-01-01,
          1,stranger,b,1970-01-02,1970-01-01,5
      - input: ref('forecast_eval', 'int_forecast_datasets')
        rows:
          - {dataset_key: 1, is_observed: false, fills_zeros: false, period_months: 0, period_seconds: 86400, period_offset: 0,
             first_whole_index: 1, newest_index: 3, last_filled_index: 3}
      - input: ref('forecast_eval', 'int_forecast_series')
        rows:
          - {dataset_key: 1, series_key: 7, series_id: a, first_index: 1, last_index: 3, dataset_last_index: 3}
      - input: ref('forecast_eval', 'int_forecast_actuals')
        rows:
          - {series_key: 7, period_index: 1, value: 4}
          - {series_key: 7, period_index: 3, value: 6}
      - input: ref('forecast_eval', 'int_forecast_observed_periods')
        rows: []
      - input: ref('forecast_eval', 'int_forecast_clock_changes')
        rows: []
    expect:
      format: csv
      rows: |
        model,cutoff_index,actual,status
        in_time,0,4,scored
        afterwards,1,,late
        in_a_gap,0,,no_actual
        ahead,0,,pending
        blank,-1,4,missing_value
        stranger,-1,,unknown_series
