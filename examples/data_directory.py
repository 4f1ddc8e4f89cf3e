"""What the converters share: their two arguments, finding source files and writing a directory."""

import argparse
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

import pandas as pd
import yaml

# Small tables are written as CSV, so that they are easy to read and edit.
_CSV_TABLES = ("series", "folds")

# The holiday calendar is a new input, known years ahead. No controls were run, so none is attested.
HOLIDAY_CONTRAST = pd.DataFrame(
    {
        "contrast_name": ["holiday_alignment"],
        "treatment": "manual_heuristic_holiday_aligned",
        "reference": "manual_heuristic",
        "tier": "fitted_step",
        "controls_passed": None,
        "serving_ok": True,
    }
)


def find_files(source: Path, pattern: str) -> list[Path]:
    """Return the files that match at any depth, in order of name."""
    paths = sorted(source.rglob(pattern))
    if not paths:
        raise FileNotFoundError(f"{source} has no {pattern}. examples/README.md lists the files.")
    return paths


def make_folds(**windows: tuple[str, str]) -> pd.DataFrame:
    """Return a folds table from each role's first and last day."""
    return pd.DataFrame(
        {"fold_id": role, "role": role, "val_start": first_day, "val_end": last_day}
        for role, (first_day, last_day) in windows.items()
    )


def write_tables(destination: Path, settings: Mapping[str, object], **tables: pd.DataFrame) -> None:
    if destination.exists() and any(destination.iterdir()):
        raise FileExistsError(f"{destination} is not empty. Choose a new directory.")
    destination.mkdir(parents=True, exist_ok=True)
    (destination / "gridscore.yml").write_text(yaml.safe_dump(dict(settings)), encoding="utf-8")
    for name, table in tables.items():
        if name in _CSV_TABLES:
            table.to_csv(destination / f"{name}.csv", index=False)
        else:
            table.to_parquet(destination / f"{name}.parquet", index=False)


def copy_files(source: Path, pattern: str, directory: Path) -> None:
    """Copy the files that match as they were published."""
    directory.mkdir(parents=True)
    for path in find_files(source, pattern):
        shutil.copyfile(path, directory / path.name)


def run_converter(convert: Callable[[Path, Path], None]) -> None:
    parser = argparse.ArgumentParser(description=convert.__doc__)
    parser.add_argument("source", type=Path, help="the directory that holds the published files")
    parser.add_argument("destination", type=Path, help="a new or empty directory")
    arguments = parser.parse_args()
    try:
        convert(arguments.source, arguments.destination)
    except OSError as error:
        parser.exit(1, f"{error}\n")
    print(f"Wrote {arguments.destination}")
