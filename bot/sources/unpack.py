"""From bytes to text, archive members and XML elements, within limits on size and nesting."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from xml.etree.ElementTree import Element, ParseError, iterparse

import charset_normalizer
from defusedxml import DefusedXmlException, ElementTree

from bot.sources.reading import SourceError

MEGABYTE = 2**20
MAX_BYTES = 16 * MEGABYTE
MAX_UNPACKED = 32 * MEGABYTE
MAX_ARCHIVED_FILES = 5_000
MAX_DEPTH = 32
MAX_VALUES = 2_000_000
"""Cells of a table, or values in XML or JSON."""

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_PIECE = MEGABYTE // 2
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError),
    *(RuntimeError, ValueError, OverflowError),  # a password, a method or an offset in a zip
)


def opened(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        raise SourceError(f"Cannot open {path}: {error.strerror}.") from None


def load(path: Path, limit: int = MAX_BYTES) -> bytes:
    """Read a file on the host, but no more of it than the limit allows."""
    with opened(path) as file:
        return within(limit, file.read(limit + 1))


def within(limit: int, data: bytes) -> bytes:
    check_size(limit, len(data))
    return data


def check_size(limit: int, size: int) -> None:
    if size > limit:
        raise SourceError(f"This file is larger than {limit // MEGABYTE} MB, which is the limit.")


def check_values(count: int) -> None:
    if count > MAX_VALUES:
        raise SourceError(
            f"This file spans more than {MAX_VALUES:,} cells or values. "
            "Copy just the titles and ratings to a new file."
        )


def decode(data: bytes) -> str:
    # Left to rank the encodings by their looks, the library misreads short files.
    possible = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False
    )
    found = min(possible, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if found is None or "\0" in (text := str(found)):
        raise SourceError("This file is not text that I can read. Save it as UTF-8 CSV or as xlsx.")
    return text


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise SourceError(
            "This archive is damaged or has a password. Download it again, or send it unpacked."
        ) from None


def _check_unpacked(size: int, limit: int) -> None:
    if size > limit:
        raise SourceError(f"This file unpacks to more than {limit // MEGABYTE} MB, the limit.")


def gunzip(data: bytes) -> bytes:
    with _unpacking(), gzip.open(io.BytesIO(data)) as file:
        unpacked = file.read(MAX_UNPACKED + 1)
    _check_unpacked(len(unpacked), MAX_UNPACKED)
    return unpacked


class Archive:
    """A zip whose files are unpacked in memory, and only when asked for."""

    def __init__(self, data: bytes, limit: int = MAX_UNPACKED) -> None:
        if data.count(b"PK\x01\x02") > MAX_ARCHIVED_FILES:  # the mark of a directory entry
            raise SourceError(f"This archive holds more than {MAX_ARCHIVED_FILES:,} files.")
        with _unpacking():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        files = self._zip.infolist()
        _check_unpacked(sum(file.file_size for file in files), limit)
        # zipfile bounds its memory only for these two methods.
        if any(f.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED} for f in files):
            raise SourceError("This archive is packed in an unusual way. Send it unpacked.")
        names = dict.fromkeys(self._zip.namelist())
        self.names = [n for n in names if not n.endswith("/") and not n.startswith("__MACOSX/")]

    def read(self, name: str) -> bytes:
        with _unpacking(), self._zip.open(name) as file:
            return file.read(self._zip.getinfo(name).file_size)

    def beside(self, *file_names: str) -> dict[str, str]:
        """Find these files in the topmost folder that has any, and return their full names."""
        found = [
            (name, *name.casefold().rpartition("/")[::2])
            for name in sorted(self.names, key=lambda name: name.count("/"))
            if name.casefold().rpartition("/")[2] in file_names
        ]
        return {file: name for name, folder, file in found if folder == found[0][1]}


def xml_events(text: str) -> Iterator[tuple[str, Element]]:
    """Yield the "start" and "end" of each element. Children are dropped as they end."""
    text = text.strip()
    check_values((text.count("<") + text.count("=")) // 2)
    # A tag is parsed whole, so each of the file's pieces must hold the start of one.
    if any(text.find("<", at, at + _PIECE) < 0 for at in range(0, len(text) - _PIECE, _PIECE)):
        raise SourceError("This XML has an overlong tag or text. Export it again.")
    open_elements: list[Element] = []
    try:
        # Entities are declared before the root, so the faster parser is safe from there on.
        next(ElementTree.iterparse(io.StringIO(text), ["start"], forbid_dtd=True))
        for event, element in iterparse(io.StringIO(text), ["start", "end"]):
            if event == "start":
                open_elements.append(element)
                if len(open_elements) > MAX_DEPTH:
                    raise SourceError(f"This XML is nested more than {MAX_DEPTH} deep.")
            else:
                open_elements.pop()
                if open_elements:
                    del open_elements[-1][:]
            yield event, element
    except DefusedXmlException:
        raise SourceError("This file declares a DTD or entities, which no export does.") from None
    except ParseError as error:
        raise SourceError(f"This XML is broken ({error}). Export it again.") from None
