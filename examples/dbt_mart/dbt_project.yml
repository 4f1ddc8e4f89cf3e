name: my_marts
config-version: 2
profile: my_marts

flags:
  send_anonymous_usage_stats: false
