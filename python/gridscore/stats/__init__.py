"""The statistics that Python models call: resampling, Monte Carlo and fitting."""
