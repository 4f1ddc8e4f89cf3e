"""Control characters in users' names reach the terminal only as text."""

import json

import duckdb
import pytest

SUFFIX = "\x1b[2J\x9b\r\u202e"
ESCAPED_SUFFIX = r"\x1b[2J\x9b\r\u202e"
NAME_COLUMNS = (
    *("experiment_name", "reference_name", "arm_name", "other_name", "treatment", "reference"),
    *("contrast_name", "time_series_id", "worst_series_id", "reason", "data_credit"),
)


@pytest.fixture(scope="module")
def out_dir(demo, tmp_path_factory):
    directory = tmp_path_factory.mktemp("escaping")
    (directory / "marts").mkdir()
    for path in (demo.out_dir / "marts").iterdir():
        mart = duckdb.read_parquet(str(path))
        expressions = [
            f"\"{name}\" || '{SUFFIX}' as {name}"
            if name in NAME_COLUMNS and column_type == "VARCHAR"
            else f'"{name}"'
            for name, column_type in zip(mart.columns, mart.types, strict=True)
        ]
        mart.select(", ".join(expressions)).write_parquet(str(directory / "marts" / path.name))
    return directory


@pytest.mark.parametrize(
    ("arguments", "expected_status"),
    [
        *((("show", "--format", name), 0) for name in ("table", "csv", "markdown")),
        *((("show", "--metric", "mae", "--format", name), 0) for name in ("table", "csv")),
        (("diagnose",), 0),
        (("compare", f"calibrated{SUFFIX}", f"biased{SUFFIX}"), 0),
        (("verdict",), 0),
        (("compare", "calibrated", "biased"), 2),
        (("verdict", "sharpen"), 2),
        (("show", "--board", SUFFIX), 2),
        (("diagnose", "absent"), 2),
    ],
)
def test_output_has_no_control_character(command, out_dir, arguments, expected_status):
    result = command(*arguments, "--out", out_dir)
    output = result.out + result.err
    assert result.status == expected_status, result.err
    assert not set("\x1b\x9b\r\u202e") & set(output)
    is_markdown = expected_status == 0 and {"markdown", "verdict"} & set(arguments)
    assert (r"\\x1b\[2J" if is_markdown else ESCAPED_SUFFIX) in output


def test_json_escapes_control_characters_losslessly(command, out_dir):
    output = command("show", "--format", "json", "--out", out_dir).out
    assert not set("\x1b\x9b\r\u202e") & set(output)
    assert f"calibrated{SUFFIX}" in [row["experiment_name"] for row in json.loads(output)]


def test_error_escapes_path(command, tmp_path):
    result = command("build", tmp_path / f"absent{SUFFIX}", "--out", tmp_path / "out")
    assert f"absent{ESCAPED_SUFFIX}" in result.err
