"""The reference experiment `xgboost_quantile`."""
