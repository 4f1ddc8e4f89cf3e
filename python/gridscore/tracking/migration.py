"""Move the runs that release 0.2.0 logged to the current id of their epoch."""

from mlflow import MlflowClient

from gridscore.tracking.ownership import SIGNATURES_TAG, StoredValues, compute_tag_signature
from gridscore.tracking.search import READ_ONLY_STATUSES, iterate_pages


def migrate_epoch(client: MlflowClient, legacy_epoch_id: str, epoch_id: str) -> None:
    """Retag gridscore's runs in every experiment, including those that are no longer scored."""
    for experiment in iterate_pages(client.search_experiments):
        query = ([experiment.experiment_id], f"tags.epoch_id = '{legacy_epoch_id}'")
        # Retagging removes a run from the results, which would shift the later pages.
        for run in list(iterate_pages(client.search_runs, *query)):
            tags, run_id = run.data.tags, run.info.run_id
            is_owned = "epoch_id" in StoredValues(tags).get_owned_tags()
            if not is_owned or run.info.status in READ_ONLY_STATUSES:
                continue
            if SIGNATURES_TAG in tags:
                signature = compute_tag_signature("epoch_id", epoch_id)
                signatures = f"{tags[SIGNATURES_TAG]},{signature}"
                client.set_tag(run_id, SIGNATURES_TAG, signatures, synchronous=True)
            client.set_tag(run_id, "epoch_id", epoch_id, synchronous=True)
