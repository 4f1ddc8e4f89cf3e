"""Say what is wrong with each forecast, and whether inflation could repair it."""

import argparse

from gridscore.cli.commands import options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "experiment",
        metavar="EXPERIMENT",
        nargs="?",
        help="show this one at every horizon and on every board (default: list them all)",
    )
    options.add_out(parser)
    options.add_board(parser)


def run(arguments: argparse.Namespace) -> None:
    from gridscore.api.marts import Marts
    from gridscore.cli.terminal import diagnosis
    from gridscore.cli.terminal.selection import BoardSelection

    selection = BoardSelection(arguments.board, arguments.fold, arguments.horizon)
    print(diagnosis.render_diagnoses(Marts(arguments.out), arguments.experiment, selection))
