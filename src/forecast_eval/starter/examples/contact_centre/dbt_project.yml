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
    calls:
      frequency: 30 minutes       # or 15 minutes, hour, day
      timezone: UTC               # your wall clock, such as Europe/Lisbon
      series: [queue]
      segments: [weekday_time, time_of_day]
      actuals:
        ref: actuals              # models/actuals.sql
        period: interval_start
        value: calls              # with a row per call: `value: 1`, `aggregate: sum` and `missing: zero`
      # With no forecast yet, delete this setting and models/predictions.sql: the baselines are then backtested.
      predictions:
        - ref: predictions        # models/predictions.sql
          period: interval_start
          value: predicted
          name: workforce_plan    # for several models, `model:` a column of their names
          made_at: made_at
      averaging: pooled           # a busy queue counts for more
      counts: true                # also gives the error that chance alone would cause
      # gates:                    # fail the build when accuracy slips
      #   - {metric: bias_ratio, min: 0.95, max: 1.05, per: series}
