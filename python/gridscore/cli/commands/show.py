"""Print a leaderboard, any one metric, or the costs."""

import argparse

from gridscore import RANKED_METRICS
from gridscore.cli.commands import options
from gridscore.errors import UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_out(parser)
    options.add_board(parser)
    parser.add_argument("--population", default="all", help="a population (default: all)")
    table = parser.add_mutually_exclusive_group()
    table.add_argument(
        "--rank-by", choices=RANKED_METRICS, help="the order (default: the build's rank_by)"
    )
    table.add_argument("--metric", help="a metric, such as rmse, in place of the leaderboard")
    table.add_argument("--costs", action="store_true", help="costs and savings, in pounds")
    parser.add_argument("--format", choices=["table", "csv", "json", "markdown"], default="table")


def run(arguments: argparse.Namespace) -> None:
    from gridscore.api.marts import Marts
    from gridscore.cli.terminal import costs, leaderboard, metric
    from gridscore.cli.terminal.selection import BoardSelection

    selection = BoardSelection(
        arguments.board, arguments.fold, arguments.horizon, arguments.population
    )
    marts = Marts(arguments.out)
    if arguments.costs:
        if selection != BoardSelection(fold_id=arguments.fold):
            raise UsageError(
                "--costs takes no --board, --horizon or --population: costs are for all series, "
                "in the first decision window."
            )
        print(costs.render_costs(marts, arguments.fold, arguments.format))
    elif arguments.metric is None:
        print(leaderboard.render_leaderboard(marts, selection, arguments.format, arguments.rank_by))
    else:
        print(metric.render_metric(marts, arguments.metric, selection, arguments.format))
