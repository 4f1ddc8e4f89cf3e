name: my_forecasts
config-version: 2
profile: my_forecasts

flags:
  send_anonymous_usage_stats: false
