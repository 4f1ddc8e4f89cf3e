"""List every problem in a data directory, without scoring it."""

import argparse
import tempfile

from gridscore.cli.commands import options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_data(parser)
    options.add_dbt(parser)


def run(arguments: argparse.Namespace) -> None:
    from gridscore.cli.terminal import summary
    from gridscore.cli.terminal.build_progress import run_with_progress
    from gridscore.engine.job import Job

    with tempfile.TemporaryDirectory(prefix="gridscore-check-") as temp_directory:
        job = Job.for_check(options.parse_settings(arguments) | {"out_dir": temp_directory})
        with run_with_progress(job, arguments.verbose) as result:
            print("No problems found.")
            if result.issues:
                print(f"\n{summary.format_issues(result.issues)}")
