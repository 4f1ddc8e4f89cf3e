"""Write an experiment or its calibrated variant as Parquet, at the 13 delivery levels."""

import argparse

from gridscore.cli.commands import options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("experiment", metavar="EXPERIMENT", help="such as NAME or NAME+inflated")
    options.add_data(parser)
    options.add_out(parser)
    options.add_dbt(parser)


def run(arguments: argparse.Namespace) -> None:
    from gridscore.cli.terminal.build_progress import run_with_progress
    from gridscore.engine.job import Job

    job = Job.for_export(options.parse_settings(arguments), arguments.experiment)
    with run_with_progress(job, arguments.verbose) as result:
        print(f"Wrote {result.exported_row_count:,} forecasts to {result.path}")
