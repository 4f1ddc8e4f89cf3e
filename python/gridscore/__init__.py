"""Score probabilistic power forecasts and rank them."""

from pathlib import Path

__version__ = "0.4.0"

# Rises when a published database can no longer be read as the docs describe.
FORMAT_VERSION = 1

# Each metric that gets a rank, and its name in columns such as `rank_crps` and `crps_skill`.
RANKED_METRICS = {"nmae": "nmae", "ncrps": "crps", "ntwcrps": "twcrps", "npinball": "pinball"}

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries the dbt project inside the package; a clone has it at the root.
PROJECT_DIR = (
    PACKAGE_DIR / "project" if (PACKAGE_DIR / "project").is_dir() else PACKAGE_DIR.parents[1]
)


def list_project_files() -> list[Path]:
    """Return the files of the dbt project."""
    directories = [PROJECT_DIR / name for name in ("macros", "models", "seeds", "tests")]
    paths = [path for directory in directories for path in directory.rglob("*.*")]
    # Installers compile the Python models.
    sources = sorted(path for path in paths if path.suffix != ".pyc")
    return [PROJECT_DIR / "dbt_project.yml", PROJECT_DIR / "profiles.yml", *sources]
