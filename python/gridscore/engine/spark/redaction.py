"""Find the parts of `spark_config` that must appear in no log or error message."""

import re
from collections.abc import Mapping

# The default of spark.redaction.regex.
SENSITIVE_KEY = re.compile(r"(?i)secret|password|token|access[.]?key")
# Redacting a shorter value, such as `2` or `true`, would garble the log.
_MIN_SECRET_LENGTH = 6


def list_secrets(spark_config: Mapping[str, str]) -> set[str]:
    """Return each value and its tokens, since any property can hold a secret, as in a JDBC URL."""
    secrets = set()
    for key, value in spark_config.items():
        is_sensitive = bool(SENSITIVE_KEY.search(key))
        for part in (value, *re.split(r"[\s,;:=&@]+", value)):
            if is_sensitive or len(part) >= _MIN_SECRET_LENGTH:
                secrets.add(part)
    return secrets
