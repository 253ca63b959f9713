name: forecast_eval
version: 0.1.0
require-dbt-version: ">=1.11.0"
profile: forecast_eval

model-paths: [models, python_models]
clean-targets: [target]

flags:
  send_anonymous_usage_stats: false

models:
  forecast_eval:
    +materialized: table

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
      segments: [sector]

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

  ltv_demo_datasets: {}
