"""Build the Evidence project in reports/ into a static site, and serve it."""

from gridscore import PROJECT_DIR

REPORTS_DIR = PROJECT_DIR / "reports"
