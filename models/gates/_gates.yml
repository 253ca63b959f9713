models:
  - name: forecast_gates
    description: One row per gate, model and slice, forecast or LTV, with what was observed and whether it passed.
    columns:
      - {name: dataset, description: The dataset that sets the gate.}
      - {name: dataset_type, description: "`forecast` or `ltv`."}
      - {name: gate, description: "The gate's place in the dataset's list, from 1."}
      - {name: gate_id, description: "A hash of what the gate asks, which stays the same wherever it stands in the list."}
      - {name: description, description: The gate in words.}
      - {name: severity, description: "`error` or `warn`: what dbt does if the row did not pass."}
      - {name: model, description: The model judged. NULL if the gate names none and the dataset has none.}
      - {name: revenue_type, description: "For LTV, the revenue type judged."}
      - {name: scheme, description: "For LTV, the scheme judged."}
      - {name: horizon, description: "For LTV, the horizon judged. A forecast's horizon is a `slice_value`."}
      - {name: slice, description: "`series`, `horizon` or the name of a segment. NULL for all rows together."}
      - {name: slice_value, description: "The `series_id`, horizon or segment value, as text."}
      - {name: metric, description: "What `observed_value` measures: the gate's metric, or `skill` for a `beats` gate."}
      - {name: observed_value, description: The value held against the limits. NULL if it is undefined.}
      - {name: min_value, description: "The least value that passes. Skill must also be above 0."}
      - {name: max_value, description: The greatest value that passes.}
      - name: n
        description: >-
          The rows behind the value: for `beats` those shared with the reference, and for drift those in
          the recent window.
      - {name: reference_model, description: "For `beats`, the baseline or benchmark that judged the model here."}
      - {name: prediction_error, description: "For `beats`, the model's error on the shared rows."}
      - {name: reference_error, description: "For `beats`, the reference's error on the shared rows."}
      - {name: verdict, description: "For `beats` overall or per horizon, the verdict of that comparison."}
      - {name: passed, description: "False if a limit was broken or there was nothing to judge. Never NULL."}
      - {name: reason, description: Why it passed or did not.}
