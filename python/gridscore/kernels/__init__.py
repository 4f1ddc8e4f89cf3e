"""Functions that SQL calls."""
