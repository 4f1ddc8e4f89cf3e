"""Write small input files, and read them into the schema `raw` without dbt."""

import gzip
import io
import tempfile
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter

from gridscore import settings
from gridscore.engine.cache import Cache
from gridscore.engine.workspace import Workspace
from gridscore.ingest.sources import Sources

OBSERVATION_HEADER = "time_series_id,time,power\n"
KEYS = "time_series_id,power_fcst_init_time,valid_time"
POINT = "7,2025-01-13 00:00,2025-01-13 00:30"

parse_time = datetime.fromisoformat


def write_files(directory, files):
    for name, content in files.items():
        path = directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, pa.Table):
            pq.write_table(content, path)
        else:
            data = content.encode() if isinstance(content, str) else content
            path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    return directory


@dataclass
class RawSchema:
    connection: duckdb.DuckDBPyConnection

    def query(self, sql, *parameters):
        return self.connection.execute(sql, parameters).fetchall()

    def read_forecast_rows(self, experiment, columns):
        paths = self.query(
            "select distinct read_path from raw.forecast_files where experiment_name = $1",
            experiment,
        )
        tables = [pq.ParquetFile(path).read(columns).to_pylist() for (path,) in paths]
        return sorted(tuple(row.values()) for table in tables for row in table)

    def score_medians(self, by_series=False):
        """Return the number of observed points and their MAE, by experiment or by series too."""
        index = self.query("select distinct experiment_name, read_path from raw.forecast_files")
        experiments = {path: experiment for experiment, path in index}
        sql = """
            with forecast_rows as (
                from read_parquet(
                    $1, union_by_name = true, hive_partitioning = false, filename = 'read_path'
                )
                union all by name
                select null::double as quantile_level where false
            ),
            medians as (
                select
                    $2[list_position($1, read_path)] as experiment_name,
                    time_series_id::varchar as time_series_id,
                    power_fcst_init_time,
                    make_timestamp(epoch_us(valid_time)) as time,
                    median(power_fcst) as median
                from forecast_rows
                where coalesce(quantile_level, 0.5) = 0.5 and power_fcst is not null
                group by all
            )
            select
                experiment_name || if($3, '/' || time_series_id, ''),
                count(*),
                avg(abs(median - power))
            from medians
            inner join raw.observations using (time_series_id, time)
            group by all
        """
        rows = self.query(sql, list(experiments), list(experiments.values()), by_series)
        return {key: (point_count, mae) for key, point_count, mae in rows}


def open_sources(data_directory, output_directory=None, **overrides):
    """List and hash the inputs, as a build does when it starts."""
    output_directory = output_directory or Path(tempfile.mkdtemp(dir=data_directory.parent))
    workspace = Workspace(output_directory)
    workspace.root.mkdir(parents=True, exist_ok=True)
    workspace.clear_scratch()
    resolved = settings.resolve(
        {"data_dir": data_directory, "out_dir": output_directory, **overrides}
    )
    sources = Sources(resolved, Cache(workspace), workspace.scratch)
    sources.compute_digest()
    return sources


def read_sources(sources):
    connection = duckdb.connect()
    sources.create_views(connection)
    return RawSchema(connection)


def ingest(data_directory, output_directory=None, **overrides):
    return read_sources(open_sources(data_directory, output_directory, **overrides))


def make_ensemble_table(power, ids=(7, 7), **columns):
    """Return one row for each member, in the types that Open Climate Fix writes."""

    def repeat_time(text):
        return pa.array([parse_time(text).replace(tzinfo=UTC)] * len(ids))

    return pa.table(
        {
            "nwp_init_time": repeat_time("2025-01-12"),
            "time_series_id": pa.array(ids, pa.int32()),
            "power_fcst_init_time": repeat_time("2025-01-13"),
            "valid_time": repeat_time("2025-01-13 00:30"),
            "ensemble_member": pa.array(range(len(ids)), pa.int8()),
            "power_fcst": pa.array(power, pa.float32()),
            **{name: [value] * len(ids) for name, value in columns.items()},
        }
    )


def make_workbook(**sheets):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as workbook:
        patterns = {datetime: "d/m/yy h:mm", date: "d/m/yy", time: "h:mm", timedelta: "[h]:mm"}
        formats = {kind: workbook.add_format({"num_format": p}) for kind, p in patterns.items()}
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for row_index, row in enumerate(rows):
                for index, cell in enumerate(row):
                    if cell == "#DIV/0!":
                        sheet.write_formula(row_index, index, "=1/0", None, cell)
                    else:
                        sheet.write(row_index, index, cell, formats.get(type(cell)))
    return buffer.getvalue()
