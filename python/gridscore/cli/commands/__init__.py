"""One module for each subcommand of `gridscore`."""
