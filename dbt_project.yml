name: forecast_eval
version: 0.2.0
require-dbt-version: ">=1.11.0"
profile: forecast_eval

model-paths: [models, python_models]
clean-targets: [target]

flags:
  send_anonymous_usage_stats: false

on-run-start: "{{ forecast_eval.before_run() }}"

models:
  forecast_eval:
    +materialized: table
    +pre-hook: "{{ forecast_eval.before_model() }}"
    +post-hook: "{{ forecast_eval.after_model() }}"
    staging: &internal
      +schema: forecast_eval_internal
      +tags: [forecast_eval_internal]
      +docs: {show: false}
    series: *internal
    folds: *internal
    predictions: *internal
    backtest: *internal
    scoring: *internal
    comparisons: *internal
    gates:
      intermediate: *internal
    history:
      +materialized: incremental
      +full_refresh: false
    ltv:
      # Steps of the one query in int_ltv_rows. That node reads and checks every input, so a retry reads them all afresh.
      staging: &ltv_step
        <<: *internal
        +materialized: ephemeral
      reduction: *ltv_step
      intermediate: *internal

# The demo. These are read only when forecast_eval is the root project.
vars:
  forecast_demo_datasets:
    revenue:
      frequency: observed
      season_length: 4
      series: [company]
      actuals: {ref: demo_revenue, period: quarter_end, value: revenue, known_at: reported_on}
      predictions:
        - ref: demo_revenue_predictions
          period: quarter_end
          made_at: made_on
          name: nowcast
          value: nowcast
          quantiles: {0.1: nowcast_low, 0.5: nowcast, 0.9: nowcast_high}
        - {ref: demo_revenue_predictions, period: quarter_end, made_at: made_on, model_columns: [trend_model]}
        - {ref: demo_consensus, role: benchmark, name: consensus, series: [ticker],
           period: quarter_end, value: consensus, made_at: estimate_date}
      signals: {ref: demo_signals, period: quarter_end, columns: [card_spend, web_visits], fits: [panel]}
      segments: [sector]
      gates:
        - {model: nowcast, metric: wape, max: 0.05, per: sector}
        - {model: nowcast, beats: baseline}
        - {model: nowcast, metric: coverage, min: 0.9}
      expectations: default

    revenue_growth:
      frequency: observed
      season_length: 4
      series: [company]
      metric: mae
      actuals: {ref: demo_revenue, period: quarter_end, value: revenue_growth, known_at: reported_on}
      predictions:
        - ref: demo_revenue_predictions
          period: quarter_end
          made_at: made_on
          model_columns: {nowcast: nowcast_growth, trend_model: trend_model_growth}
        - {ref: demo_consensus, role: benchmark, name: consensus, series: [ticker],
           period: quarter_end, value: consensus_growth, made_at: estimate_date}

    tickets:
      frequency: 15 minutes
      timezone: Europe/Lisbon
      series: [queue]
      actuals: {ref: demo_tickets, period: created_at, value: 1, aggregate: sum, missing: zero}
      complete_through: 2025-11-02
      backtest: {folds: 4, test_size: 1 week}
      averaging: folds
      metric: rmse
      counts: true
      rollups:
        daily: {frequency: day}

  ltv_demo_datasets:
    games:
      complete_through: 2026-06-30
      revenue_types: {iap: Purchases, ads: In-app ads, subscription: Subscriptions}
      export:
        ref: demo_ltv_export
        install_date: date
        project: app
        revenue_type: type
        dimensions: [partner, country, campaign, ad_network, traffic_type]
        actual: "ltv_{horizon}"
        predicted: "ltv_prediction_{horizon}"
        early_revenue: ltv_8d
    shop:
      complete_through: 2026-06-30
      horizons: {1m: 30, 3m: 90}
      installs: {ref: demo_ltv_customers, id: customer_id, install_date: signed_up_on, dimensions: [country], cost: acquisition_cost}
      revenue: {ref: demo_ltv_orders, id: customer_id, date: ordered_on, value: amount}
      predictions: {ref: demo_ltv_scores, id: customer_id, horizon: horizon, value: predicted, model: model_name}
      schemes: {by_country: [country]}
      target_roas: {3m: 1}
      gates:
        - {metric: weighted_error, max: 0.5, scheme: by_country}
        - {model: boosted, beats: flat_rate, scheme: project_date, horizon: 1m, significant: true}
