"""Read published results."""
