import contextlib
import csv
import gzip
import io
import json
import subprocess
import sys

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.sources.files import read_file
from bot.sources.reading import MAX_ROWS, SourceError
from bot.sources.unpack import MAX_BYTES, MAX_UNPACKED
from tests.sources import made_up

UNDER_A_MEMORY_CAP = """
import json, pathlib, resource, sys
from bot.sources.files import read_file
from bot.sources.reading import SourceError

pages = int(pathlib.Path("/proc/self/statm").read_text().split()[0])
resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + 300 * 2**20,) * 2)
answers = {}
for path in pathlib.Path(sys.argv[1]).iterdir():
    try:
        answers[path.name] = read_file(path.name, path.read_bytes()).source
    except SourceError as error:
        answers[path.name] = str(error)
print(json.dumps(answers))
"""


def oversized():
    """Return files past each limit, each with words that its refusal must hold."""
    huge = b"a" * (MAX_UNPACKED + 1)
    honest = made_up.zipped({"ratings.csv": huge})
    corners = '<row r="1"><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>'
    unnumbered = f'<row>{"<c/>" * 9000}<c><v>1</v></c></row><row r="999999"><c><v>1</v></c></row>'
    echoes = '<row><c t="s"><v>0</v></c></row>' * 2000
    counted = made_up.workbook_parts("")
    counted["xl/sharedStrings.xml"] = '<sst uniqueCount="99999999999"/>'
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    entities = f'<!DOCTYPE x [<!ENTITY e0 "ha">{laughs}]><myanimelist>&e10;</myanimelist>'
    attributes = "".join(f' a{n}=""' for n in range(200_000))
    return {
        "large.csv": (huge[: MAX_BYTES + 1], "larger than 16 MB"),
        "bomb.gz": (gzip.compress(huge) * 40, "unpacks to more than 32 MB"),
        "bomb.zip": (honest, "unpacks to more than 32 MB"),
        "lying.zip": (honest.replace(len(huge).to_bytes(4, "little"), b"\x10\0\0\0"), "damaged"),
        "crowded.zip": (made_up.zipped(dict.fromkeys(map(str, range(5001)), "")), "5,000 files"),
        "nested.zip": (
            made_up.zipped({"inner.zip": made_up.zipped({"a.csv": ""})}),
            "inside an archive",
        ),
        "rows.csv": (b"Title,Rating\n" + b"a,4\n" * MAX_ROWS, "200,000 entries"),
        "lines.gz": (gzip.compress(b"ab\n" * 10_000_000, 1), "2,000,000 cells"),
        "commas.csv": (b"a,b\nc,d\n" + b"," * 15_000_000, "2,000,000 cells"),
        "ragged.csv": (b"Title,Ana" + b"," * 2000 + b"\na,4" * 9000, "2,000,000 cells"),
        "columns.csv": (b"a," * 900_000, "2,500 columns"),
        "marks.txt": (("a" + "\u0301\u0316" * 60_000).encode(), "500 characters"),
        "cell.csv": (b"Title,Rating\n" + b"a" * 200_000 + b",4", "overlong cell"),
        "name.csv": (b"Title,Rating\n" + b"a" * 501 + b",4", "500 characters"),
        "sparse.xlsx": (made_up.workbook(corners), "2,000,000 cells"),
        "unnumbered.xlsx": (made_up.workbook(unnumbered), "2,000,000 cells"),
        "echoes.xlsx": (made_up.workbook(echoes, strings=["a" * 500_000]), "unpacks to more"),
        "counted.xlsx": (made_up.zipped(counted), "2,000,000 cells"),
        "sheets.xlsx": (made_up.workbook(*[""] * 21), "20 sheets"),
        "entities.xml": (entities.encode(), "entities"),
        "deep.xml": (b"<myanimelist>" + b"<a>" * 100_000, "nested more than 32"),
        "attributes.xml": (f"<myanimelist{attributes}/>".encode(), "overlong tag"),
        "deep.json": (b'{"a":' + b"[" * 100_000, "recursion limit"),
        "values.json": (b'{"a":[' + b"[]," * 4_000_000, "2,000,000 cells"),
    }


def test_files_past_a_limit_are_refused_in_little_memory_and_time(tmp_path):
    files = oversized()
    for name, (data, _) in files.items():
        (tmp_path / name).write_bytes(data)
    command = [sys.executable, "-c", UNDER_A_MEMORY_CAP, tmp_path]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert result.returncode == 0, result.stderr
    answers = json.loads(result.stdout)
    assert {name: answers[name] for name in files if files[name][1] not in answers[name]} == {}


SCRAPS = [b"", b",", b";", b'"', b"\n", b"\r", b"\0", b"\xff", b"<", b"-", b"0", b"9" * 30]
SCRAPS += [b"1e99", b"nan", b"/0", b"%", b"Title", b"Member", b"Rating", "²½٣İ".encode()]
EDITS = st.lists(
    st.tuples(st.integers(0, 999), st.integers(0, 12), st.sampled_from(SCRAPS) | st.binary()),
    max_size=5,
)
PARTS = made_up.workbook_parts(made_up.sheet_data(csv.reader(io.StringIO(made_up.TABLE))))
SEEDS = [text.encode() for text in made_up.FILES.values()]
SEEDS += [gzip.compress(made_up.MAL.encode(), mtime=0), made_up.zipped(PARTS)]
SEEDS += [made_up.zipped({"ratings.csv": made_up.LETTERBOXD, "watchlist.csv": made_up.WATCHLIST})]


def damaged(data, edits):
    for place, length, scrap in edits:
        at = place * len(data) // 1000
        data = data[:at] + scrap + data[at + length :]
    return data


def assert_sound_or_refused(data):
    with contextlib.suppress(SourceError):
        for rating in read_file("file.csv", data).rated:
            assert rating.title.name
            assert 1 <= rating.stars <= 5


@settings(max_examples=300)
@given(st.sampled_from(SEEDS), EDITS)
def test_a_damaged_file_is_read_soundly_or_refused(seed, edits):
    assert_sound_or_refused(damaged(seed, edits))


@settings(max_examples=100)
@given(st.sampled_from(sorted(PARTS)), EDITS)
def test_a_damaged_workbook_is_read_soundly_or_refused(part, edits):
    assert_sound_or_refused(made_up.zipped(PARTS | {part: damaged(PARTS[part].encode(), edits)}))


CELLS = st.sampled_from(["", "Title", "Name", "Who", "Rating", "Year", "Total", "Ana", "4", "7/10"])


@settings(max_examples=200)
@given(st.lists(st.lists(CELLS, max_size=4), max_size=5))
def test_any_grid_is_read_soundly_or_refused(rows):
    assert_sound_or_refused("\n".join(map(",".join, rows)).encode())
