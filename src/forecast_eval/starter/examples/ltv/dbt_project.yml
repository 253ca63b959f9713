name: my_forecasts
profile: my_forecasts

flags:
  send_anonymous_usage_stats: false

models:
  my_forecasts:
    +materialized: table

# The files in data/ are synthetic. Replace them with your own, and name your columns here.
vars:
  ltv_datasets:
    app:
      complete_through: 2025-09-30        # revenue is whole through this date; or `yesterday`
      horizons: {1m: 30, 2m: 60, 3m: 90}  # name: days
      export:
        ref: cohorts                      # models/cohorts.sql
        install_date: install_date
        dimensions: [partner, country]
        actual: "revenue_{horizon}"       # revenue_1m, revenue_2m, revenue_3m
        predicted: "predicted_{horizon}"
        early_revenue: revenue_8d         # optional: the first 8 days, for the baseline
        installs: installs                # optional
        cost: spend                       # optional: for payback
      target_roas: {3m: 1}                # delete with `cost`
      # gates:                            # fail the build when accuracy slips
      #   - {max: 0.15, scheme: project_date_partner, horizon: 3m}
