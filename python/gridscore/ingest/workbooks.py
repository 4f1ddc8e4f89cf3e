"""Write one sheet of an .xlsx workbook as CSV, so that the rules for text files apply to it."""

import csv
from datetime import date, datetime, time, timedelta
from pathlib import Path
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from gridscore.ingest.limits import MAX_WORKBOOK_BYTES, check_expansion
from gridscore.ingest.problems import UnusableFileError

_HALF_SECOND = timedelta(seconds=0.5)
# The serial number 1, which a cell formatted as a clock time shows as the midnight that ends a day.
_END_OF_DAY = date(1900, 1, 1)


def write_sheet(path: Path, target: Path, sheet_name: str | None, decimal_mark: str | None) -> None:
    _check_size(path)
    with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
        name = _choose_sheet(workbook, sheet_name)
        rows = workbook.get_sheet_by_name(name, load_merged_cells=False).iter_rows()
    mark = decimal_mark or "."
    with target.open("w", encoding="utf-8", newline="") as text:
        csv.writer(text).writerows(
            [
                # A whole number may be an id, which must not gain a `.0`.
                repr(cell).removesuffix(".0").replace(".", mark)
                if type(cell) is float
                else _format_cell(cell)
                for cell in row
            ]
            for row in rows
        )


def _check_size(path: Path) -> None:
    with ZipFile(path) as archive:
        sizes = [member.file_size for member in archive.infolist()]
    check_expansion(path.stat().st_size, sum(sizes))
    if max(sizes, default=0) > MAX_WORKBOOK_BYTES:
        raise UnusableFileError(
            "over_limit",
            f"a sheet is over the limit of {MAX_WORKBOOK_BYTES // 10**9} GB uncompressed.",
            f"It has {max(sizes):,} bytes.",
            "Save it as CSV, or split it into several workbooks.",
        )


def _choose_sheet(workbook: CalamineWorkbook, sheet_name: str | None) -> str:
    sheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    # Sheet names are unique without regard to case.
    chosen = [each.name for each in sheets if each.name.lower() == (sheet_name or "").lower()]
    if chosen or (sheet_name is None and len(visible) == 1):
        return (chosen or visible)[0]
    problem = f"no sheet `{sheet_name}`" if sheet_name else f"{len(visible)} sheets"
    raise UnusableFileError(
        "unknown_sheet",
        f"the workbook has {problem}.",
        f"Its sheets are {', '.join(f'`{name}`' for name in visible)}.",
        "Set `sheet_name` to the one that holds the table.",
        settings={"sheet_name": visible[0]} if visible else None,
    )


def _format_cell(cell: object) -> str:
    """Times are rounded to the second, since a workbook holds them as fractions of a day."""
    match cell:
        case str():
            return cell.replace("\r", " ").replace("\n", " ")
        case datetime():
            return (cell + _HALF_SECOND).isoformat(" ", "seconds")
        case time():
            return _format_cell(datetime.combine(date.min, cell) - datetime.min)
        case timedelta():
            minutes, seconds = divmod(round(cell.total_seconds()), 60)
            return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
        case _:
            return "24:00" if cell == _END_OF_DAY else str(cell)
