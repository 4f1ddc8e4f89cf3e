"""Score one champion on the reserved window, and record that it was read."""

import argparse
import os
from pathlib import Path

from gridscore.cli.commands import options
from gridscore.errors import UsageError

# Azure Pipelines and older Jenkins releases do not set CI.
_CI_VARIABLES = ("CI", "TF_BUILD", "JENKINS_URL")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("experiment", metavar="EXPERIMENT", help="the champion")
    options.add_data(parser)
    parser.add_argument(
        "--against",
        metavar="REFERENCE",
        help="an experiment or baseline against which to check the sign and shrinkage of its gain",
    )
    parser.add_argument(
        "--record",
        type=Path,
        metavar="PATH",
        help="the file that records every read; required under CI (default: one per user)",
    )
    options.add_out(parser)
    options.add_dbt(parser)


def _validate_record_path(path: Path | None) -> None:
    if path and path.is_dir():
        raise UsageError(f"--record takes a file, and {path} is a directory.")
    for name in _CI_VARIABLES:
        if not path and os.environ.get(name, "").lower() not in ("", "0", "false"):
            raise UsageError(
                f"--record PATH is required under CI ({name} is set), where the home directory "
                "does not outlast the job. Name a file that you commit or store between jobs."
            )


def run(arguments: argparse.Namespace) -> None:
    from gridscore.api.marts import Marts
    from gridscore.cli.terminal import final_test
    from gridscore.cli.terminal.build_progress import run_with_progress
    from gridscore.cli.terminal.escaping import escape_controls
    from gridscore.cli.terminal.selection import read_experiment_notices
    from gridscore.engine.job import Job

    _validate_record_path(arguments.record)
    settings = options.parse_settings(arguments)
    job = Job.for_final_test(settings, arguments.experiment, arguments.against, arguments.record)
    with run_with_progress(job, arguments.verbose) as result:
        assert result.history and result.path
        print(final_test.render(result.history))
        if arguments.against is not None:
            checks = Marts(result.path).read_rows("holdout_checks")
            print(f"\n{final_test.render_holdout_checks(checks)}")
        for notice in read_experiment_notices(Marts(result.path)):
            print(f"\n{escape_controls(notice)}")
        print(f"\nEvery metric of this read: {result.path}")
