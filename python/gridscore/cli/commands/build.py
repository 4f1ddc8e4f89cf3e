"""Score a data directory, publish the marts and print the leaderboard."""

import argparse
from collections.abc import Sequence

from gridscore.cli.commands import options
from gridscore.errors import UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_data(parser)
    options.add_out(parser)
    options.add_dbt(parser)
    parser.add_argument(
        "--select",
        nargs="+",
        default=[],
        metavar="NODES",
        help="dbt's selection, such as +forecast_metrics; publishes to OUT/selected",
    )
    parser.add_argument(
        "--full-refresh", action="store_true", help="discard all that earlier builds kept"
    )


def run(arguments: argparse.Namespace) -> None:
    run_build(arguments, arguments.select, arguments.full_refresh)


def run_build(
    arguments: argparse.Namespace, selection: Sequence[str] = (), is_full_refresh: bool = False
) -> None:
    from gridscore.cli.terminal import summary
    from gridscore.cli.terminal.build_progress import run_with_progress
    from gridscore.engine.job import Job

    settings = options.parse_settings(arguments)
    job = Job(settings=settings, selection=selection, is_full_refresh=is_full_refresh)
    with run_with_progress(job, arguments.verbose) as result:
        if result.path is None:
            raise UsageError("No mart was built, so nothing was published. Try +forecast_metrics.")
        if result.is_unchanged:
            print("Nothing has changed since the last build.\n")
        print(summary.format_build(result.path))
