"""The `gridscore` command and its terminal output."""
