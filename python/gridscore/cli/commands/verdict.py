"""Print the adoption write-up of a pre-registered contrast, as Markdown."""

import argparse

from gridscore.cli.commands import options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="a contrast (default: each one)")
    options.add_out(parser)


def run(arguments: argparse.Namespace) -> None:
    from gridscore.api.marts import Marts
    from gridscore.cli.terminal import verdict

    print(verdict.render_verdicts(Marts(arguments.out), arguments.name))
