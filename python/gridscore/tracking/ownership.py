"""Tell the tags and metrics that gridscore wrote from those that others wrote.

One tag of each run and experiment lists the signatures of gridscore's values: a digest for a tag,
and the timestamp for a metric. A value that someone else sets, even under our key, has neither.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from mlflow.entities import Metric
from mlflow.utils.mlflow_tags import MLFLOW_SOURCE_NAME

from gridscore.tracking.plan import DENOMINATOR_PREFIX

SIGNATURES_TAG = "gridscore.signatures"
SOURCE_NAME = "gridscore"
# Release 0.2.0 recorded names only. A metric's key is a token, `__` and a scope.
_LEGACY_TAGS = ("gridscore.tags", "gridscore.tokens", "gridscore.scopes")


def compute_tag_signature(name: str, value: str) -> str:
    return hashlib.sha256(json.dumps([name, value]).encode()).hexdigest()[:8]


@dataclass(frozen=True)
class StoredValues:
    """The current tags and metrics of a run, or the tags of an experiment."""

    tags: Mapping[str, str]
    metrics: Mapping[str, Metric] = field(default_factory=dict)

    @property
    def is_managed(self) -> bool:
        """Whether gridscore has written here."""
        has_record = SIGNATURES_TAG in self.tags or _LEGACY_TAGS[0] in self.tags
        return has_record or self.tags.get(MLFLOW_SOURCE_NAME) == SOURCE_NAME

    def get_owned_tags(self) -> dict[str, str]:
        """Return the signature of each tag that gridscore wrote."""
        signatures = {name: compute_tag_signature(name, value) for name, value in self.tags.items()}
        if SIGNATURES_TAG in self.tags:
            return self._filter_recorded(signatures)
        names = set(self._split_tag(_LEGACY_TAGS[0])).difference(_LEGACY_TAGS)
        return {name: signatures[name] for name in names & signatures.keys()}

    def get_owned_metrics(self) -> dict[str, str]:
        """Return the signature of each metric that gridscore wrote."""
        signatures = {key: str(metric.timestamp) for key, metric in self.metrics.items()}
        if SIGNATURES_TAG in self.tags:
            return self._filter_recorded(signatures)
        tokens, scopes = map(self._split_tag, _LEGACY_TAGS[1:])
        owned = {}
        for key, signature in signatures.items():
            token, _, scope = key.removeprefix(DENOMINATOR_PREFIX).partition("__")
            if token in tokens and scope in scopes:
                owned[key] = signature
        return owned

    def _split_tag(self, name: str) -> list[str]:
        return self.tags[name].split(",") if self.tags.get(name) else []

    def _filter_recorded(self, signatures: dict[str, str]) -> dict[str, str]:
        recorded = set(self._split_tag(SIGNATURES_TAG))
        return {key: signature for key, signature in signatures.items() if signature in recorded}
