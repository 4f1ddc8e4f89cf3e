"""Write a simulated data directory to OUT/data, then build it."""

import argparse

from gridscore.cli.commands import options
from gridscore.cli.commands.build import run_build


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_out(parser)
    options.add_dbt(parser)


def run(arguments: argparse.Namespace) -> None:
    # A build that names no data directory scores the demo.
    run_build(arguments)
