"""Options that several subcommands share."""

import argparse
from pathlib import Path
from typing import Any


def _parse_local_path(text: str) -> Path:
    if "://" in text:
        raise argparse.ArgumentTypeError("it must be a local path, not a URL")
    return Path(text)


def add_out(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=_parse_local_path,
        default=Path("gridscore-out"),
        help="the directory of results (default: %(default)s)",
    )


def add_data(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help="the data directory, or its s3:// URL")


def add_dbt(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--vars", default="{}", metavar="YAML", help="settings that override DATA/gridscore.yml"
    )
    parser.add_argument(
        "--engine", choices=["duckdb", "spark"], help="what reads the forecasts (default: duckdb)"
    )
    parser.add_argument("--verbose", action="store_true", help="show dbt's own log")


def add_board(parser: argparse.ArgumentParser, *, with_fold: bool = True) -> None:
    parser.add_argument("--board", default="all", help="a series type (default: all)")
    if with_fold:
        parser.add_argument("--fold", help="a fold id (default: all the leaderboard folds)")
    parser.add_argument(
        "--horizon", default="all", help="a horizon slice or a decision window (default: all)"
    )


def parse_settings(arguments: argparse.Namespace) -> dict[str, Any]:
    """Return the settings of --vars, with the directories that the command line names."""
    from gridscore.ingest.settings_file import parse_settings_yaml

    given = parse_settings_yaml(arguments.vars, "--vars")
    for option, setting in (("data", "data_dir"), ("out", "out_dir")):
        if option in arguments:
            given[setting] = str(getattr(arguments, option))
    if arguments.engine:
        given["engine"] = arguments.engine
    return given
