"""Small made-up files in the shape of each source's export."""

import io
import json
import zipfile
from xml.sax.saxutils import escape

LETTERBOXD = """\
Date,Name,Year,Letterboxd URI,Rating
2025-03-01,Solaris,1972,https://boxd.it/aa1,4.5
2025-03-02,Solaris,2002,https://boxd.it/aa2,0.5
2025-03-03,"Paris, Texas",1984,https://boxd.it/aa3,3
2025-03-04,Rashōmon,1950,https://boxd.it/aa4,5
"""
WATCHLIST = "Date,Name,Year,Letterboxd URI\n2025-04-01,Stalker,1979,https://boxd.it/bb1\n"
IMDB = """\
Const,Your Rating,Title,Original Title,Title Type,Runtime (mins),Year,Genres
tt0000011,8,Der weiße Hai,Jaws,Film,124,1975,"Thriller, Sci_Fi"
tt0000012,9,Dark: Geheimnisse,Dark: Secrets,Fernsehepisode,51,2017,Drama
tt0000013,10,Myst,Myst,Videospiel,,1993,
"""
BGG = """\
objectname,objectid,rating,own,wishlist,originalname,minplayers,maxplayers,playingtime,yearpublished,itemtype
Flügelschlag,101,7.5,1,0,Wingspan,1,5,70,2019,standalone
Flügelschlag,101,0,1,0,Wingspan,1,5,70,2019,standalone
Werewolf,102,0,1,0,Werewolf,8,0,0,0,standalone
Hive,103,0,0,1,Hive,2,2,20,2001,standalone
Hive: The Mosquito,104,9,1,0,Hive: The Mosquito,2,2,20,2007,expansion
"""
GOODREADS = '''\
Book Id,Title,ISBN13,My Rating,Year Published,Original Publication Year,Exclusive Shelf
201,"Mort  (Discworld, #4)","=""9780000000019""",4,2004,1987,read
202,Emma,"=""""",0,2003,,to-read
203,Ulysses,"=""""",0,1990,1922,currently-reading
'''
TABLE = """\
Title,Ana,Renée,Bo
Heat (1995),9,7.5,
"Paris, Texas",6,10,8
1917,,0,4
"""
PALAVER = json.dumps(
    {
        "palaver": 1,
        "style": {"competing": 1},
        "ratings": [
            {"kind": "film", "title": "Dune", "year": 1984, "stars": 2, "aliases": [["a", "1"]]},
            {"kind": "book", "title": "Dune", "year": None, "stars": 4.5, "aliases": []},
            {"kind": "restaurant", "title": "Dune", "year": None, "stars": 3, "aliases": []},
        ],
    }
)


def anime_list(*shows):
    entries = "".join(
        f"<anime><series_animedb_id>{number}</series_animedb_id>"
        f"<series_title><![CDATA[{title}]]></series_title>"
        f"<my_score>{score}</my_score><my_status>{status}</my_status></anime>\n"
        for number, (title, score, status) in enumerate(shows, 301)
    )
    return f'<?xml version="1.0" encoding="UTF-8" ?>\n<myanimelist>\n{entries}</myanimelist>'


MAL = anime_list(("Mushishi", 9, "Completed"), ("K-On!", 0, "Plan to Watch"))
TABLES = {"letterboxd": LETTERBOXD, "imdb": IMDB, "bgg": BGG, "goodreads": GOODREADS}
TABLES["table"] = TABLE
FILES = TABLES | {"mal": MAL, "palaver": PALAVER, "options": "- Heat\n- Alien (1979)\n"}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def sheet_data(rows):
    """Return rows of a worksheet, with numbers stored as numbers, as a spreadsheet would."""

    def cell(text):
        if text.replace(".", "", 1).isdecimal():
            return f"<c><v>{text}</v></c>"
        return f'<c t="inlineStr"><is><t>{escape(text)}</t></is></c>' if text else "<c/>"

    return "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)


def workbook_parts(*sheets, strings=()):
    schemas = "http://schemas.openxmlformats.org"
    main = f'xmlns="{schemas}/spreadsheetml/2006/main"'
    office = f"{schemas}/officeDocument/2006/relationships"
    numbers = range(1, len(sheets) + 1)

    def links(kind, targets):
        each = (
            f'<Relationship Id="rId{n}" Type="{office}/{kind}" Target="{target}"/>'
            for n, target in enumerate(targets, 1)
        )
        namespace = f"{schemas}/package/2006/relationships"
        return f'<Relationships xmlns="{namespace}">{"".join(each)}</Relationships>'

    tabs = "".join(f'<sheet name="Tab {n}" sheetId="{n}" r:id="rId{n}"/>' for n in numbers)
    tabs = f"<sheets>{tabs}</sheets>"
    shared = "".join(f"<si><t>{text}</t></si>" for text in strings)
    return {
        "_rels/.rels": links("officeDocument", ["xl/workbook.xml"]),
        "xl/workbook.xml": f'<workbook {main} xmlns:r="{office}">{tabs}</workbook>',
        "xl/_rels/workbook.xml.rels": links("worksheet", [f"worksheets/s{n}.xml" for n in numbers]),
        "xl/sharedStrings.xml": f"<sst {main}>{shared}</sst>",
    } | {
        f"xl/worksheets/s{n}.xml": f"<worksheet {main}><sheetData>{data}</sheetData></worksheet>"
        for n, data in enumerate(sheets, 1)
    }


def workbook(*sheets, strings=()):
    return zipped(workbook_parts(*sheets, strings=strings))
