"""The table in an xlsx workbook.

Calamine lays a sheet out densely and copies each shared string, so a tiny file could ask it for
gigabytes. It is handed only the parts that have been measured here.
"""

import io
import re
import zipfile
from typing import TYPE_CHECKING

from bot.sources.grid import Row, to_rows, to_whole
from bot.sources.reading import SourceError, listed
from bot.sources.unpack import MAX_UNPACKED, MEGABYTE, Archive, check_values, xml_events

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

MAX_SHEETS = 20
WORKBOOK = "xl/workbook.xml"
_STRINGS = "xl/sharedStrings.xml"
_PARTS = re.compile(
    r"_rels/\.rels|xl/_rels/workbook\.xml\.rels|xl/(workbook|styles|worksheets/[^/]+)\.xml"
)
_REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")
_DAMAGED = "This workbook is damaged. Save it again, or save its sheet as CSV."


def workbook_rows(archive: Archive) -> list[Row]:
    """Return the rows of the workbook's one visible table."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        sheet = _table(CalamineWorkbook.from_filelike(_measured(archive)))
        lines = sheet.to_python(skip_empty_area=False) if sheet else []
    except (CalamineError, ValueError, OverflowError):
        raise SourceError(_DAMAGED) from None
    except BaseException as error:
        # An impossible date makes Rust panic, with an exception that cannot be imported.
        if type(error).__name__ == "PanicException":
            raise SourceError(_DAMAGED) from None
        raise
    return to_rows(map(_as_text, line) for line in lines)


def _table(book: "CalamineWorkbook") -> "CalamineSheet | None":
    """Find the visible sheet that has rows and columns or, failing that, anything at all."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    if len(book.sheet_names) > MAX_SHEETS:
        raise SourceError(f"This workbook has more than {MAX_SHEETS} sheets. Save one as CSV.")
    sheets = (
        book.get_sheet_by_name(sheet.name, load_merged_cells=False)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    )
    filled = [sheet for sheet in sheets if sheet.start]
    tables = [sheet for sheet in filled if min(sheet.height, sheet.width) > 1] or filled
    if len(tables) > 1:
        names = listed(sheet.name for sheet in tables)
        raise SourceError(f"This workbook has several tables: {names}. Save one as CSV.")
    return tables[0] if tables else None


def _as_text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _measured(archive: Archive) -> io.BytesIO:
    """Repack the parts that hold the cells, refusing any that would take too much memory."""
    names = [name for name in archive.names if name == _STRINGS or _PARTS.fullmatch(name)]
    parts = {name: archive.read(name).decode("utf-8-sig") for name in names}
    lengths = _string_lengths(parts[_STRINGS]) if _STRINGS in parts else []
    sizes = [_size(text, lengths) for text in parts.values()]
    check_values(sum(cells for cells, _ in sizes))
    if sum(characters for _, characters in sizes) > MAX_UNPACKED:
        raise SourceError(f"This workbook unpacks to more than {MAX_UNPACKED // MEGABYTE} MB.")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as repacked:
        for name, text in parts.items():
            # Calamine would give an error such as #REF! as an empty cell.
            repacked.writestr(name, text.replace(' t="e"', ' t="str"'))
    packed.seek(0)
    return packed


def _string_lengths(text: str) -> list[int]:
    lengths: list[int] = []
    for event, element in xml_events(text):
        if event == "start":
            if element.tag.rpartition("}")[2] == "si":
                lengths.append(0)
            check_values(int(element.get("uniqueCount", 0)))
        elif lengths:
            lengths[-1] += len(element.text or "")
    return lengths


def _size(text: str, lengths: list[int]) -> tuple[int, int]:
    """Return how many cells a sheet spans, and how many characters its shared strings come to."""
    row = column = height = width = characters = 0
    shared = False
    for event, element in xml_events(text):
        match event, element.tag.rpartition("}")[2]:
            case "start", "row":
                row, column = int(element.get("r", row + 1)), 0
            case "start", "c":
                reference = element.get("r")
                row, column = _position(reference) if reference else (row, column + 1)
                shared = element.get("t") == "s"
            case "end", "v" | "is" | "f":
                height, width = max(height, row, 1), max(width, column, 1)
                at = to_whole(element.text or "") or 0
                characters += lengths[at] if shared and 0 <= at < len(lengths) else 0
    return height * width, characters


def _position(reference: str) -> tuple[int, int]:
    found = _REFERENCE.fullmatch(reference)
    if not found:
        raise SourceError(_DAMAGED)
    column = 0
    for letter in found[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(found[2]), column
