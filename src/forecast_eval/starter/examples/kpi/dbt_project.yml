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
    revenue:
      frequency: observed         # each company's own quarter ends, so fiscal quarters work
      season_length: 4
      series: [company]
      segments: [sector]          # columns of the actuals to break the error down by; optional
      actuals:
        ref: actuals              # models/actuals.sql
        period: quarter_end
        value: revenue
        known_at: reported_on     # a prediction counts until this date
      predictions:
        - ref: predictions        # models/predictions.sql
          period: quarter_end
          value: predicted
          name: nowcast           # for several models, `model:` a column of their names
          made_at: made_on
        - ref: consensus          # models/consensus.sql
          role: benchmark
          period: quarter_end
          value: consensus
          name: consensus
          made_at: as_of          # with no dates, `horizon: 1`
      # metric: mae               # for growth rates and margins
      # gates:                    # fail the build when accuracy slips
      #   - {beats: benchmark}
