"""Store a release's outputs and public interface, for test_compatibility.py.

Run it with the interpreter of a checkout of that release, in which gridscore is installed:

    CHECKOUT/.venv/bin/python python/tests/compatibility/generate_fixture.py CHECKOUT

It writes the directory VERSION beside this file. The tests find every such directory.
"""

import argparse
import contextlib
import json
import re
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import yaml

# It replaces the temporary directory in the MLflow store's artifact URIs.
PLACEHOLDER_URI = "file:///gridscore"
# The docs name these only to say that users do not set them.
INTERNAL_VARS = ["definitions", "check_only", "final_test_experiments"]


def write_data_directory(directory):
    """Simulate one series, an ensemble and a quantile forecast, and a fold of each main role."""
    random = np.random.default_rng(0)
    times = pd.date_range("2024-01-01", "2025-08-10", freq="6h")
    mean = pd.Series(20 + times.hour / 3, times)
    power = (mean + random.normal(0, 1, len(times))).round(1)
    origins = {
        "leaderboard": pd.date_range("2024-12-01", "2025-06-25", freq="7D"),
        "reserved": pd.date_range("2025-07-01", "2025-07-25", freq="7D"),
        "live": pd.date_range("2025-08-08", "2025-08-09"),
    }
    points = pd.DataFrame(
        {"fold_id": fold_id, "power_fcst_init_time": origin, "valid_time": valid_time}
        for fold_id, fold_origins in origins.items()
        for origin in fold_origins
        for valid_time in pd.date_range(origin, periods=5, freq="6h")[1:]
    )
    center = mean[points["valid_time"]].to_numpy()
    members = (
        points.assign(
            ensemble_member=member,
            power_fcst=(center + random.normal(0, 0.5, len(points))).round(1),
        )
        for member in range(5)
    )
    # Only releases since 0.4.0 reserve this period, which would give them another epoch.
    power = power.drop(pd.Timestamp("2025-08-01"))
    tables = {
        "observations": {"time": power.index, "power": power},
        "forecasts/ensemble": pd.concat(members),
        "forecasts/vendor": points.assign(p10=center - 1, p50=center + 0.5, p90=center + 2),
        "series": {"time_series_name": ["Town"], "time_series_type": ["demand"]},
    }
    (directory / "forecasts").mkdir(parents=True)
    for name, table in tables.items():
        frame = pd.DataFrame(table).assign(time_series_id="town")
        frame.to_csv(directory / f"{name}.csv", index=False)
    texts = {
        "folds.csv": "fold_id,role,val_start,val_end\n"
        "leaderboard,leaderboard,2025-01-01,2025-06-30\n"
        "reserved,final_test,2025-07-01,2025-07-31\n",
        "experiments.csv": "experiment_name,model_family\nensemble,physical\nvendor,statistical\n",
        "contrasts.csv": "contrast_name,treatment,reference,tier,controls_passed,serving_ok\n"
        "replace_manual,ensemble,manual_heuristic,fitted_step,true,true\n",
        "gridscore.yml": "is_simulated: true\nbaselines: [manual_heuristic]\n"
        "inflate: [ensemble]\nmin_training_points: 5\nmonitoring_history_days: 2\n",
    }
    for name, text in texts.items():
        (directory / name).write_text(text)


def run_gridscore(*arguments, cwd=None):
    command = [sys.executable, "-m", "gridscore", *arguments]
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def remove_local_paths(store_path, directory):
    with contextlib.closing(sqlite3.connect(store_path, autocommit=True)) as store:
        for table, column in [("experiments", "artifact_location"), ("runs", "artifact_uri")]:
            for local_prefix in (directory.as_uri(), str(directory)):
                store.execute(
                    f"update {table} set {column} = replace({column}, ?, ?)",
                    [local_prefix, PLACEHOLDER_URI],
                )
        # Free pages still hold the old values.
        store.execute("vacuum")


def write_archive(directory, archive_path):
    """Archive the data and the published files. OUT/.work is a private cache, and is omitted."""
    with tarfile.open(archive_path, "w:xz", preset=9) as archive:
        for path in sorted(directory.rglob("*")):
            if path.is_file() and ".work" not in path.parts:
                if bytes(directory) in path.read_bytes():
                    raise ValueError(f"{path} contains the local path {directory}.")
                member = tarfile.TarInfo(path.relative_to(directory).as_posix())
                member.size = path.stat().st_size
                with path.open("rb") as file:
                    archive.addfile(member, file)


def list_documented_queries(checkout):
    pages = sorted([*checkout.glob("docs/**/*.md"), *checkout.glob("README.md")])
    return [
        {"page": page.relative_to(checkout).as_posix(), "sql": sql.strip()}
        for page in pages
        # An indented block, or one with Jinja, is a fragment and not a query.
        for block in re.findall(r"^```sql\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
        for sql in block.split(";")
        if sql.strip() and "{{" not in sql
    ]


def list_command_options():
    commands = re.findall(r"^ {4}([a-z-]+)\s", run_gridscore("--help"), re.MULTILINE)
    return {
        command: re.findall(r"^ {2}(--[a-z-]+)", run_gridscore(command, "--help"), re.MULTILINE)
        for command in commands
    }


def list_documented_settings(checkout):
    """Return the default of each setting that a page names."""
    text = "".join(page.read_text() for page in checkout.glob("docs/**/*.md"))
    defaults = yaml.safe_load((checkout / "dbt_project.yml").read_text())["vars"]
    for name in INTERNAL_VARS:
        defaults.pop(name, None)
    return {name: value for name, value in defaults.items() if re.search(rf"\b{name}\b", text)}


def count_mart_rows(output_directory):
    return {
        path.stem: len(duckdb.read_parquet(str(path)))
        for path in sorted(output_directory.glob("marts/*.parquet"))
    }


def generate_fixture(checkout):
    destination = Path(__file__).parent / run_gridscore("--version").split()[-1]
    destination.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name).resolve()
        write_data_directory(directory / "data")
        final_test = ["final-test", "ensemble", "data", "--against", "manual_heuristic"]
        for arguments in (final_test, ["build", "data"], ["mlflow"]):
            run_gridscore(*arguments, "--out", "out", cwd=directory)
        remove_local_paths(directory / "out/mlflow.db", directory)
        write_archive(directory, destination / "outputs.tar.xz")
        interface = {
            "settings": list_documented_settings(checkout),
            "commands": list_command_options(),
            "queries": list_documented_queries(checkout),
            "row_counts": count_mart_rows(directory / "out"),
        }
    (destination / "interface.json").write_text(json.dumps(interface, indent=2) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of the release")
    generate_fixture(parser.parse_args().checkout)
