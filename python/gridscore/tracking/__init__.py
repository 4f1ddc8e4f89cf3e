"""Log published marts to MLflow: `plan` reads them, `store` connects and `sync` writes."""

import os

# MLflow reads these when it is imported.
os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
os.environ.setdefault("MLFLOW_LOGGING_LEVEL", "ERROR")
# Its links to each run would show a password in the tracking URI.
os.environ["MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT"] = "true"
