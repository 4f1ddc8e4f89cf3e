"""Log the published aggregates to MLflow."""

import argparse

from gridscore.cli.commands import options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_out(parser)
    parser.add_argument(
        "--tracking-uri",
        metavar="URI",
        help="an MLflow server or database (default: the SQLite file OUT/mlflow.db)",
    )


def run(arguments: argparse.Namespace) -> None:
    from gridscore.api.marts import Marts
    from gridscore.engine.workspace import Workspace
    from gridscore.tracking import migration, plan, store, sync

    marts = Marts(arguments.out)
    marts.read_rows("build_info")
    target = store.Store.from_uri(arguments.tracking_uri, arguments.out)
    # The lock excludes a build, which would replace the marts, and a concurrent `mlflow` command.
    with Workspace(arguments.out.resolve()).lock():
        experiments = plan.read_plan(marts)
        [build] = marts.read_rows("build_info", "epoch_id, legacy_epoch_id")
        with target.open_client() as client:
            if build["legacy_epoch_id"]:
                migration.migrate_epoch(client, build["legacy_epoch_id"], build["epoch_id"])
            result = sync.log_experiments(client, experiments, target.artifact_directory)

    counts = result.run_counts
    print(f"Logged {len(experiments)} experiment(s) to {target.label}")
    print(
        f"Runs: {counts['new']} new, {counts['updated']} updated, {counts['unchanged']} unchanged."
    )
    for name, keys in result.conflicts.items():
        print(f"{name}: kept the values that others set for {', '.join(sorted(keys))}.")
    for experiment in experiments:
        if not experiment.parent.metrics:
            print(
                f"{experiment.name} has no score on an eligible series of a leaderboard fold, "
                "so its parent run has none."
            )
