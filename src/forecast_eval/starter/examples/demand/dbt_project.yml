name: my_forecasts
profile: my_forecasts

flags:
  send_anonymous_usage_stats: false

models:
  my_forecasts:
    +materialized: table

# The files in data/ are synthetic. Replace them with your own, and name your columns here.
vars:
  forecast_datasets:
    sales:
      frequency: month            # or day, week, quarter, year
      series: [product]           # the columns that tell one series from another; omit for one series
      segments: [category]        # columns of the actuals to break the error down by; optional
      actuals:
        ref: actuals              # models/actuals.sql
        period: month
        value: sales              # add `missing: zero` if a month with no sales has no row
      # With no predictions yet, delete this setting and models/predictions.sql: the baselines are then backtested.
      predictions:
        - ref: predictions        # models/predictions.sql
          period: month
          value: predicted
          model: model            # a column of model names; for one model, `name: ours`
          made_at: made_on        # or `cutoff:` the last period it had seen, or `horizon: 1`
      # metric: rmsse             # for items that often sell nothing
      # gates:                    # fail the build when accuracy slips
      #   - {metric: wape, max: 0.15}
