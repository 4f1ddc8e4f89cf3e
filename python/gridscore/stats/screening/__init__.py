"""Find the observations that no working meter gives. docs/faulty-observations.md has the rules."""
