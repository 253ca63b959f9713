unit_tests:
  - name: a_verdict_needs_evidence_and_says_when_it_rests_on_one_window
    model: int_forecast_comparisons
    config: {enabled: "{{ project_name == 'forecast_eval' and target.type == 'duckdb' and var('forecast_datasets', none) is none }}"}
    given:
      - input: ref('forecast_eval', 'int_forecast_datasets')
        rows:
          - {dataset_key: 1, is_testable: true}
      - input: ref('forecast_eval', 'int_forecast_models')
        format: csv
        rows: |
          model_key,dataset_key,model,role,perfect
          0,1,naive,baseline,0
          1,1,clear,model,0
          2,1,unclear,model,0
          3,1,one_window,model,0
          4,1,untested,model,0
      - input: ref('forecast_eval', 'int_forecast_pair_units')
        format: csv
        rows: |
          model_key,reference_key,horizon_scope,prediction_error,reference_error
          1,0,all,1,2
          2,0,all,1,2
          3,0,all,3,2
          4,0,all,1,2
      - input: ref('forecast_eval', 'int_forecast_significance')
        format: csv
        rows: |
          model_key,reference_key,horizon_scope,measure,p_value,is_in_window
          1,0,all,error,0.04,false
          2,0,all,error,0.05,false
          3,0,all,error,0.01,true
    expect:
      rows:
        - {model: clear, skill: 0.5, verdict: better}
        - {model: unclear, skill: 0.5, verdict: no_clear_difference}
        - {model: one_window, skill: -0.5, verdict: worse_in_window}
        - {model: untested, skill: 0.5, verdict: too_little_data}

  - name: a_narrow_model_does_not_pass_a_wider_one_that_beats_it
    description: Model 2 has only easy rows, and beats 3 and 4 there. Model 1 has those rows too, beats it, and loses to 3 and 4.
    model: int_forecast_ranks
    config: {enabled: "{{ project_name == 'forecast_eval' and target.type == 'duckdb' and var('forecast_datasets', none) is none }}"}
    given:
      - input: ref('forecast_eval', 'int_forecast_models')
        rows: [{model_key: 1, role: model}, {model_key: 2, role: model}, {model_key: 3, role: model}, {model_key: 4, role: model}]
      - input: ref('forecast_eval', 'int_forecast_sums')
        format: csv
        rows: |
          model_key,period,n
          1,2024-01-01,10
          2,2024-01-01,5
          3,2024-01-01,10
          4,2024-01-01,10
      - input: ref('forecast_eval', 'int_forecast_comparisons')
        format: csv
        rows: |
          model_key,reference_key,n,outcome
          1,2,5,1
          1,3,10,-1
          1,4,10,-1
          2,1,5,-1
          2,3,5,1
          2,4,5,1
          3,1,10,1
          3,2,5,-1
          3,4,10,1
          4,1,10,1
          4,2,5,-1
          4,3,10,-1
    expect:
      rows:
        - {model_key: 1, loss_share: 0.625}
        - {model_key: 2, loss_share: 0.625}
        - {model_key: 3, loss_share: 0.375}
        - {model_key: 4, loss_share: 0.625}
