"""Say whether one experiment is better than another, and where each wins."""

import argparse

from gridscore import RANKED_METRICS
from gridscore.cli.commands import options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("experiment", metavar="A", help="an experiment or a baseline")
    parser.add_argument("reference", metavar="B", help="the one to compare it with")
    options.add_out(parser)
    options.add_board(parser, with_fold=False)
    parser.add_argument(
        "--metric",
        choices=RANKED_METRICS,
        help="the score to compare (default: the build's rank_by)",
    )


def run(arguments: argparse.Namespace) -> None:
    from gridscore.api.head_to_head import Pair
    from gridscore.api.marts import Marts
    from gridscore.api.ranking import resolve_rank_metric
    from gridscore.cli.terminal import comparison

    marts = Marts(arguments.out)
    pair = Pair(
        experiment_name=arguments.experiment,
        reference_name=arguments.reference,
        board=arguments.board,
        horizon_slice=arguments.horizon,
        metric_name=resolve_rank_metric(marts, arguments.metric),
    )
    print(comparison.render_comparison(marts, pair))
