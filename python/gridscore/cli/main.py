"""The `gridscore` command. Each subcommand imports what is slow only when it runs."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module

from gridscore import __version__
from gridscore.cli.terminal.escaping import EscapingStream, escape_multiline
from gridscore.errors import GridscoreError

# Each names a module of gridscore.cli.commands with `configure(parser)` and `run(arguments)`.
COMMANDS = [
    "build",
    "demo",
    "check",
    "show",
    "diagnose",
    "compare",
    "verdict",
    "final-test",
    "site",
    "mlflow",
    "export",
]

_INTERRUPTED = 130
# dbt makes millions of long-lived objects, which Python's default of 700 keeps rescanning.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000


def _create_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gridscore", description="Score probabilistic power forecasts and rank them."
    )
    parser.add_argument("--version", action="version", version=f"gridscore {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in COMMANDS:
        command = import_module(f"gridscore.cli.commands.{name.replace('-', '_')}")
        subparser = subparsers.add_parser(name, help=command.__doc__, description=command.__doc__)
        command.configure(subparser)
        subparser.set_defaults(run=command.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _create_parser().parse_args(argv)
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        with redirect_stdout(EscapingStream(sys.stdout)):
            arguments.run(arguments)
    except GridscoreError as error:
        print(escape_multiline(str(error)), file=sys.stderr)
        return error.exit_status
    except BrokenPipeError:
        # The reader, such as `head`, has closed the pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(escape_multiline(f"gridscore: {error}"), file=sys.stderr)
        return GridscoreError.exit_status
    except KeyboardInterrupt:
        print("Interrupted. The last published results are unchanged.", file=sys.stderr)
        return _INTERRUPTED
    return 0


def run() -> None:
    status = main()
    # Collecting dbt's objects on the way out would take two seconds.
    gc.freeze()
    sys.exit(status)
