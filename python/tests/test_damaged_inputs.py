"""Input faults that only appear after the files have been indexed."""

import pandas as pd
import pyarrow.parquet as pq

from harness import write_tables


def test_unreadable_parquet_page_error_names_file(command, tmp_path):
    times = pd.date_range("2025-01-01", periods=48, freq="h")
    keys = {"time_series_id": 1, "power_fcst_init_time": times[0], "valid_time": times}
    write_tables(
        tmp_path,
        observations={"time_series_id": 1, "time": times, "power": 1.0},
        forecasts=keys | {"power_fcst": 2.0},
    )
    path = tmp_path / "forecasts.parquet"
    values = pq.read_metadata(path).row_group(0).column(3)
    with path.open("r+b") as file:
        file.seek(values.dictionary_page_offset)
        file.write(bytes(values.total_compressed_size))

    result = command("check", tmp_path)
    assert result.status == 1
    assert "forecasts.parquet: the file cannot be read." in result.err
