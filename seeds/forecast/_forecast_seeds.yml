# Synthetic data for the demo, written by scripts/make_forecast_demo.py. Off when this is installed as a package.
seeds:
  - name: demo_revenue
    description: Synthetic. Quarterly revenue of six made-up companies, in millions, and its growth on the year before.
    config: &demo_only
      enabled: "{{ (project_name == 'forecast_eval') | as_bool }}"
  - name: demo_revenue_predictions
    description: Synthetic. Two models' predictions, made after each quarter ended and before it was reported.
    config: *demo_only
  - name: demo_consensus
    description: Synthetic. A consensus estimate of each quarter.
    config: *demo_only
  - name: demo_signals
    description: Synthetic. Card spend, which tracks revenue, and web visits, which are noise.
    config: *demo_only
  - name: demo_tickets
    description: Synthetic. One row per support ticket, over eight weeks.
    config:
      <<: *demo_only
      # The times are Lisbon's wall clock. These adapters would load them as instants.
      column_types: "{{ ({'created_at': 'timestamp_ntz'} if target.type in ['spark', 'databricks'] else {}) | as_native }}"
